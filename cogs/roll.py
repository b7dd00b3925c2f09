"""/roll."""

import discord
from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.model import requests
from cogs.host import submit
from cogs.options import Modifier, Name, Names, Rating, options


class Rolling(commands.Cog):
    @app_commands.command(name="roll", description="Roll a pool or any dice")
    @options(
        completes="dice",
        dice="12, 12 - 2 wounds [5], perception, agility+pistols, 2d6+3, 4d6kh3 or 1d20 adv, then any label",
        threshold="The hits needed",
        edge="Push the Limit with this Edge rating",
        tn="SR2: the target number",
        private="Only you see the result",
        opposed="The other side's pool, such as 8",
        extended="Roll on, one die fewer each time, until the threshold is reached",
        teamwork="The helpers' pools, such as 6,8",
        skill="Teamwork: your skill rating, the most dice that helpers can add",
        buy="Buy one hit for every four dice instead of rolling",
    )
    async def roll(
        self,
        interaction: discord.Interaction,
        dice: Range[str, 1, 300],
        limit: Range[int, 1, 1000] | None = None,
        threshold: Range[int, 0, 1000] | None = None,
        edge: Range[int, 1, 20] | None = None,
        tn: Range[int, -20, 99] | None = None,
        private: bool = False,
        as_: Names | None = None,
        modifier: Modifier = 0,
        opposed: Name | None = None,
        extended: bool = False,
        teamwork: Name | None = None,
        skill: Rating | None = None,
        buy: bool = False,
    ) -> None:
        await submit(
            interaction,
            requests.RollDice(
                dice=dice,
                limit=limit,
                threshold=threshold,
                edge=edge,
                tn=tn,
                private=private,
                actor=as_,
                modifier=modifier,
                opposed=opposed,
                extended=extended,
                teamwork=teamwork,
                skill=skill,
                buy=buy,
            ),
        )
