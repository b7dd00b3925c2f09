"""/rule and /help."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.model import requests
from bot.resolver.help_pages import PAGES
from cogs.host import submit
from cogs.options import Name, options


class Rules(commands.Cog):
    @app_commands.command(name="rule", description="Look up an action, shot, ammo type or effect")
    @options(completes="name", name="Its name")
    async def rule(self, interaction: discord.Interaction, name: Name) -> None:
        await submit(interaction, requests.ShowRule(name=name))

    @app_commands.command(name="help", description="Get started, as a player or as the GM")
    @app_commands.choices(topic=[app_commands.Choice(name=each, value=each) for each in PAGES])
    @options(topic="By default, a player's first steps")
    async def help(self, interaction: discord.Interaction, topic: str | None = None) -> None:
        await submit(interaction, requests.ShowHelp(topic=topic))
