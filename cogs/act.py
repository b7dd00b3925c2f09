"""/act, /summon, /defend and /edge."""

from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.model import requests
from cogs.host import submit
from cogs.options import Modifier, Name, Names, options


class Actions(commands.Cog):
    @app_commands.command(
        name="act", description="Any action that is not an attack: aim, cover, run, stand, …"
    )
    @options(
        completes="value",
        action="What to do",
        value="Metres, a mode, a weapon: whatever the action takes",
        reagents="Drams spent on dispelling or banishing; they replace the limit",
    )
    async def act(
        self,
        interaction: discord.Interaction,
        action: Name,
        target: Names | None = None,
        value: Name | None = None,
        as_: Names | None = None,
        modifier: Modifier = 0,
        edge: bool = False,
        force: bool = False,
        with_: Names | None = None,
        reagents: app_commands.Range[int, 1, 99] | None = None,
    ) -> None:
        await submit(
            interaction,
            requests.Act(
                action=action,
                target=target,
                value=value,
                reagents=reagents,
                actor=as_,
                modifier=modifier,
                edge=edge,
                force=force,
                switches=with_,
            ),
        )

    @app_commands.command(name="summon", description="Summon a spirit, and resist the Drain")
    @options(
        completes="spirit powers",
        spirit="Air, beasts, earth, fire, man or water",
        spirit_force="Its Force, up to twice your Magic",
        name="What to call it",
        reagents="Drams spent, which replace the limit",
        powers="Its optional powers, with commas: one for every 3 Force",
    )
    async def summon(
        self,
        interaction: discord.Interaction,
        spirit: Name,
        spirit_force: Range[int, 1, 30],
        name: Name | None = None,
        reagents: Range[int, 1, 99] | None = None,
        powers: Names | None = None,
        as_: Names | None = None,
        modifier: Modifier = 0,
        edge: bool = False,
        force: bool = False,
        with_: Names | None = None,
    ) -> None:
        await submit(
            interaction,
            requests.Summon(
                spirit=spirit,
                spirit_force=spirit_force,
                name=name,
                reagents=reagents,
                powers=powers,
                actor=as_,
                modifier=modifier,
                edge=edge,
                force=force,
                switches=with_,
            ),
        )

    @app_commands.command(name="defend", description="Set the standing order that answers attacks for you")
    @options(completes="order", order="ask, plain or the name of a defense")
    async def defend(self, interaction: discord.Interaction, order: Name, as_: Names | None = None) -> None:
        await submit(interaction, requests.SetOrder(order=order, actor=as_))

    @app_commands.command(name="edge", description="Spend or burn Edge")
    @options(
        completes="use",
        use="What to spend it on",
        target="The teammate to help, or whose Edge it is",
        roll="Which roll it is for; by default your last, or your next",
    )
    async def edge(
        self,
        interaction: discord.Interaction,
        use: Name,
        target: Names | None = None,
        roll: Literal["attack", "defense", "soak", "resist", "test", "drain"] | None = None,
        as_: Names | None = None,
        force: bool = False,
    ) -> None:
        await submit(
            interaction, requests.SpendEdge(use=use, target=target, roll=roll, actor=as_, force=force)
        )
