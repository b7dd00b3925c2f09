"""/attack, /calledshot, /suppress and /cast."""

from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.model import requests
from cogs.host import submit
from cogs.options import Modifier, Name, Names, PoolSize, Rating, options


class Attacks(commands.Cog):
    @app_commands.command(name="attack", description="One whole attack: roll, defense, soak and damage")
    @options(completes="at")
    async def attack(
        self,
        interaction: discord.Interaction,
        target: Names | None = None,
        weapon: Name | None = None,
        action: Name | None = None,
        range: Name | None = None,
        defense_modifier: Modifier = 0,
        pool_dice: PoolSize = 0,
        pool: PoolSize | None = None,
        limit: Rating | None = None,
        damage: Name | None = None,
        ap: Modifier | None = None,
        as_: Names | None = None,
        modifier: Modifier = 0,
        edge: bool = False,
        force: bool = False,
        with_: Names | None = None,
        at: Name | None = None,
    ) -> None:
        await submit(
            interaction,
            requests.Attack(
                target=target or "",
                at=at,
                weapon=weapon,
                action=action,
                range=range,
                defense_modifier=defense_modifier,
                pool_dice=pool_dice,
                pool=pool,
                limit=limit,
                damage=damage,
                ap=ap,
                actor=as_,
                modifier=modifier,
                edge=edge,
                force=force,
                switches=with_,
            ),
        )

    @app_commands.command(
        name="calledshot", description="An attack at a chosen spot, or for a special effect"
    )
    @options(
        completes="shot location effects",
        shot="The called shot, or a body or vehicle location",
        location="For Up the Ante and That Hit the Spot",
        effects="The effects to buy with net hits, in order of preference",
    )
    async def called_shot(
        self,
        interaction: discord.Interaction,
        target: Names,
        shot: Name,
        location: Name | None = None,
        effects: Names | None = None,
        weapon: Name | None = None,
        action: Name | None = None,
        range: Name | None = None,
        defense_modifier: Modifier = 0,
        pool_dice: PoolSize = 0,
        pool: PoolSize | None = None,
        limit: Rating | None = None,
        damage: Name | None = None,
        ap: Modifier | None = None,
        as_: Names | None = None,
        modifier: Modifier = 0,
        edge: bool = False,
        force: bool = False,
        with_: Names | None = None,
    ) -> None:
        await submit(
            interaction,
            requests.Attack(
                target=target,
                shot=shot,
                location=location,
                effects=effects,
                weapon=weapon,
                action=action,
                range=range,
                defense_modifier=defense_modifier,
                pool_dice=pool_dice,
                pool=pool,
                limit=limit,
                damage=damage,
                ap=ap,
                actor=as_,
                modifier=modifier,
                edge=edge,
                force=force,
                switches=with_,
            ),
        )

    @app_commands.command(name="suppress", description="Lay down suppressive fire")
    @options(
        completes="targets beside at",
        at="On a map: the middle of the cone's far end",
        targets="Everyone in the zone",
        kind="Enhanced and flechette fire cannot be ducked",
        beside="Those next to the zone, who take only its penalty",
    )
    async def suppress(
        self,
        interaction: discord.Interaction,
        targets: Names | None = None,
        kind: Literal["standard", "enhanced", "flechette"] = "standard",
        weapon: Name | None = None,
        range: Name | None = None,
        beside: Names | None = None,
        as_: Names | None = None,
        modifier: Modifier = 0,
        edge: bool = False,
        force: bool = False,
        with_: Names | None = None,
        at: Name | None = None,
    ) -> None:
        await submit(
            interaction,
            requests.Suppress(
                targets=targets or "",
                at=at,
                kind=kind,
                weapon=weapon,
                range=range,
                beside=beside,
                actor=as_,
                modifier=modifier,
                edge=edge,
                force=force,
                switches=with_,
            ),
        )

    @app_commands.command(name="cast", description="Cast a spell, and resist the Drain")
    @options(
        completes="spell at attribute",
        spell="The spell, or several with commas",
        attribute="Which, for Increase or Decrease Attribute",
        reagents="Drams spent; they replace the Force as the limit",
        spell_force="Its Force, up to twice your Magic",
        counterspelling="Spell defense dice for the targets; by default their side's",
        touch_attack="For a touch spell on a foe: roll the touch first",
    )
    async def cast(
        self,
        interaction: discord.Interaction,
        spell: Names,
        spell_force: Range[int, 1, 40],
        target: Names | None = None,
        range: Name | None = None,
        counterspelling: Range[int, 0, 50] | None = None,
        defense_modifier: Modifier = 0,
        as_: Names | None = None,
        modifier: Modifier = 0,
        edge: bool = False,
        force: bool = False,
        with_: Names | None = None,
        at: Name | None = None,
        attribute: Name | None = None,
        reagents: Range[int, 1, 99] | None = None,
        touch_attack: bool = False,
    ) -> None:
        await submit(
            interaction,
            requests.Cast(
                touch_attack=touch_attack,
                attribute=attribute,
                reagents=reagents,
                at=at,
                spell=spell,
                spell_force=spell_force,
                target=target,
                range=range,
                counterspelling=counterspelling,
                defense_modifier=defense_modifier,
                actor=as_,
                modifier=modifier,
                edge=edge,
                force=force,
                switches=with_,
            ),
        )
