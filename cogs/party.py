"""/party: the channel's standing group."""

import discord
from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.model import party_requests as requests
from cogs.host import submit
from cogs.options import Name, Names, options


class Party(commands.Cog):
    party = app_commands.Group(name="party", description="The characters who play together in this channel")

    @party.command(name="start", description="Start this channel's party, as its GM")
    async def start(self, interaction: discord.Interaction) -> None:
        await submit(interaction, requests.StartParty())

    @party.command(name="join", description="Join the party, and let its GM run your character")
    @options(completes="character", character="A saved character; by default your active one")
    async def join(self, interaction: discord.Interaction, character: Name | None = None) -> None:
        await submit(interaction, requests.JoinParty(character))

    @party.command(name="leave", description="Leave the party")
    @options(completes="character", character="By default all of yours; the GM may name anyone")
    async def leave(self, interaction: discord.Interaction, character: Name | None = None) -> None:
        await submit(interaction, requests.LeaveParty(character))

    @party.command(name="show", description="Everyone's health and Edge, with buttons for care and rest")
    async def show(self, interaction: discord.Interaction) -> None:
        await submit(interaction, requests.ShowParty())

    @party.command(name="fight", description="GM: bring the party into the fight here, or start one")
    async def fight(self, interaction: discord.Interaction) -> None:
        await submit(interaction, requests.BringParty())

    @party.command(name="refresh", description="GM: give back all Edge, and reload every weapon")
    @options(
        completes="who",
        who="Names with commas; by default everyone",
        points="Give back only this much Edge, as a reward",
    )
    async def refresh(
        self,
        interaction: discord.Interaction,
        who: Names | None = None,
        points: Range[int, 1, 20] | None = None,
    ) -> None:
        await submit(interaction, requests.Refresh(who, points))

    @party.command(name="rest", description="Roll natural recovery")
    @options(
        completes="time who",
        time="Such as 2h or 3d, up to 30 days",
        who="Names with commas; by default your own, or for the GM everyone",
    )
    async def rest(self, interaction: discord.Interaction, time: Name, who: Names | None = None) -> None:
        await submit(interaction, requests.Rest(time, who))

    @party.command(name="end", description="GM: disband the party. The characters stay saved")
    async def end(self, interaction: discord.Interaction) -> None:
        await submit(interaction, requests.EndParty())
