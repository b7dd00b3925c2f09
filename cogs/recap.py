"""/recap."""

import discord
from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.model.recap_requests import ShowRecap
from cogs.host import submit
from cogs.options import options


class Recap(commands.Cog):
    @app_commands.command(name="recap", description="Show the last card again, with its buttons")
    @options(steps="How many of the last steps to show")
    async def recap(self, interaction: discord.Interaction, steps: Range[int, 1, 3] = 1) -> None:
        await submit(interaction, ShowRecap(steps=steps))
