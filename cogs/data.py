"""/data: what the bot stores about a user."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.model.character_requests import AskAboutData
from cogs.host import submit


class Data(commands.Cog):
    data = app_commands.Group(name="data", description="What the bot stores about you")

    @data.command(name="export", description="Get your characters, macros and logged steps as a file")
    async def export(self, interaction: discord.Interaction) -> None:
        await submit(interaction, AskAboutData("export"))

    @data.command(
        name="delete", description="Delete your characters and macros, and your name in every fight"
    )
    async def delete(self, interaction: discord.Interaction) -> None:
        await submit(interaction, AskAboutData("delete"))
