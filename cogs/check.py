"""/check."""

import discord
from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.model.checks import CallCheck
from cogs.host import submit
from cogs.options import Name, Names, options


class Checks(commands.Cog):
    @app_commands.command(name="check", description="GM: call for a test from several people, on one card")
    @options(
        completes="test who vs vs_test",
        test="A skill or a test, such as perception, composure or sneaking-2",
        who="Names with commas, a group, or party",
        threshold="The hits that each needs",
        vs="The other side: names, a group, party, a template, or a pool such as 8",
        vs_test="What the other side rolls; by default what usually opposes the test",
        secret="Roll for everyone, and tell only you",
    )
    async def check(
        self,
        interaction: discord.Interaction,
        test: Name,
        who: Names,
        threshold: Range[int, 0, 1000] | None = None,
        vs: Names | None = None,
        vs_test: Name | None = None,
        secret: bool = False,
    ) -> None:
        request = CallCheck(test=test, who=who, threshold=threshold, vs=vs, vs_test=vs_test, secret=secret)
        await submit(interaction, request)
