"""/damage, /heal and /effect."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.model import requests
from cogs.host import submit
from cogs.options import Modifier, Name, Names, options


class Health(commands.Cog):
    effect = app_commands.Group(name="effect", description="Effects on combatants")

    @app_commands.command(name="damage", description="Deal damage outside an attack")
    @options(
        amount="Such as 6P, 4S or 8S(e)",
        soak="Roll to resist it; otherwise it all lands",
        modifier="Extra dice for the soak roll, or fewer",
    )
    async def damage(
        self,
        interaction: discord.Interaction,
        target: Names,
        amount: Name,
        ap: Modifier = 0,
        soak: bool = False,
        modifier: Modifier = 0,
        edge: bool = False,
    ) -> None:
        await submit(
            interaction,
            requests.Damage(target=target, amount=amount, ap=ap, soak=soak, modifier=modifier, edge=edge),
        )

    @app_commands.command(name="heal", description="Remove damage")
    @options(amount="Such as 3P, 2S or all")
    async def heal(self, interaction: discord.Interaction, target: Names, amount: Name) -> None:
        await submit(interaction, requests.Heal(target=target, amount=amount))

    @effect.command(name="add", description="Put an effect on someone: one of the rules', or your own")
    @options(
        completes="name scope duration",
        name="An effect or toxin, or any name",
        modifier="Dice gained or lost",
        scope="The rolls that it changes; actions by default",
        duration="Such as 2 rounds, next action or 1 minute; by default until removed",
    )
    async def add(
        self,
        interaction: discord.Interaction,
        target: Names,
        name: Name,
        modifier: Modifier | None = None,
        scope: Name | None = None,
        duration: Name | None = None,
    ) -> None:
        await submit(
            interaction,
            requests.AddEffect(target=target, name=name, modifier=modifier, scope=scope, duration=duration),
        )

    @effect.command(name="remove", description="End an effect")
    @options(completes="name", name="The effect")
    async def remove(self, interaction: discord.Interaction, target: Names, name: Name) -> None:
        await submit(interaction, requests.RemoveEffect(target=target, name=name))
