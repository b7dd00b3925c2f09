"""/matrix."""

import discord
from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.model import requests
from cogs.host import submit
from cogs.options import Modifier, Name, Names, options


class Matrix(commands.Cog):
    @app_commands.command(name="matrix", description="A Matrix action: hack, spike, reconfigure, jack out, …")
    @options(
        completes="value",
        action="What to do",
        target="A combatant, or a device of theirs; two with Fork",
        marks="How many at once: 2 cost 4 dice, and 3 cost 10",
        level="A Level or a rating, if the action takes one",
        value="A mode, a program, a file: whatever the action takes",
        range="How far the target is, such as 400 m or 5 km; remembered",
        with_="Switches, with commas: cable, public grid, …",
    )
    async def matrix(
        self,
        interaction: discord.Interaction,
        action: Name,
        target: Names | None = None,
        marks: Range[int, 1, 3] | None = None,
        level: Range[int, 1, 99] | None = None,
        value: Name | None = None,
        range: Name | None = None,
        as_: Names | None = None,
        modifier: Modifier = 0,
        edge: bool = False,
        force: bool = False,
        with_: Names | None = None,
    ) -> None:
        await submit(
            interaction,
            requests.MatrixAction(
                action=action,
                target=target,
                marks=marks,
                level=level,
                value=value,
                range=range,
                actor=as_,
                modifier=modifier,
                edge=edge,
                force=force,
                switches=with_,
            ),
        )
