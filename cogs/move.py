"""/move."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.model import requests
from cogs.host import submit
from cogs.options import Name, Names, options


class Moving(commands.Cog):
    @app_commands.command(name="move", description="Move on the map, by the shortest way")
    @options(
        completes="to toward away through",
        to="A square, such as C4",
        toward="A combatant: up to them, or as far as you can go",
        away="A combatant to walk away from",
        through="The square of a door to open and go through",
    )
    async def move(
        self,
        interaction: discord.Interaction,
        to: Name | None = None,
        toward: Name | None = None,
        away: Name | None = None,
        through: Name | None = None,
        as_: Names | None = None,
        force: bool = False,
    ) -> None:
        await submit(
            interaction,
            requests.Move(to=to, toward=toward, away=away, through=through, actor=as_, force=force),
        )
