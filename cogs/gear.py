"""/gear: a user's own weapons."""

import discord
from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.model import gear as requests
from cogs.host import submit
from cogs.options import GAMES, Name, options


class Gear(commands.Cog):
    gear = app_commands.Group(name="gear", description="Your own weapons, beside the catalogue's")

    @gear.command(name="save", description="Add a weapon to your catalogue")
    @options(
        name="What to call it",
        stats="Such as class=heavy-pistol damage=9P ap=-1 accuracy=5 modes=SA ammo=8(c)",
        rules="Its game; by default that of this channel's fight, or Shadowrun 5",
    )
    @app_commands.choices(rules=GAMES)
    async def save(
        self,
        interaction: discord.Interaction,
        name: Name,
        stats: Range[str, 1, 500],
        rules: str | None = None,
    ) -> None:
        await submit(interaction, requests.SaveGear(name=name, stats=stats, rules=rules))

    @gear.command(name="list", description="List your own weapons")
    async def list_gear(self, interaction: discord.Interaction) -> None:
        await submit(interaction, requests.ListGear())

    @gear.command(name="delete", description="Delete one of your own weapons")
    @options(completes="name", name="The weapon")
    async def delete(self, interaction: discord.Interaction, name: Name) -> None:
        await submit(interaction, requests.DeleteGear(name=name))
