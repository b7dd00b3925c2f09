"""/odds and /advise."""

from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.model.odds_requests import Advise, AskOdds
from bot.model.requests import Attack
from cogs.host import submit
from cogs.options import Modifier, Name, Names, PoolSize, Rating, options

DEFENSE = "Suppose that the target picks this defense"


class Chances(commands.Cog):
    @app_commands.command(name="odds", description="Exact chances of an attack or a test, for your eyes only")
    @options(
        completes="at shot location effects defense spell",
        spell="A spell in place of a weapon, with any Force: Manabolt 6",
        target="Who is attacked; leave it out for a plain test",
        action="A firing action, a move, or a Matrix action with any marks or Level: Brute Force 2",
        shot="A called shot, or a body or vehicle location",
        pool="The dice of a plain test, or of a free-form attack",
        threshold="A plain test: the hits needed",
        defense=DEFENSE,
        location="For Up the Ante and That Hit the Spot",
        effects="The effects that the Attack button buys with net hits, or a Matrix action's value",
        edge_rating="A plain test: the Edge rating to compare with; by default your combatant's",
        tn="A plain test in SR2: the target number",
        difficulty="A check in NewEra: what d20 + modifier must reach",
        range="Metres or a band",
    )
    async def odds(
        self,
        interaction: discord.Interaction,
        target: Names | None = None,
        weapon: Name | None = None,
        action: Name | None = None,
        shot: Name | None = None,
        range: Name | None = None,
        pool: PoolSize | None = None,
        limit: Rating | None = None,
        threshold: Range[int, 0, 200] | None = None,
        defense: Name | None = None,
        defense_modifier: Modifier = 0,
        location: Name | None = None,
        effects: Names | None = None,
        damage: Name | None = None,
        ap: Modifier | None = None,
        edge_rating: Range[int, 1, 20] | None = None,
        tn: Range[int, -20, 99] | None = None,
        pool_dice: PoolSize = 0,
        difficulty: Range[int, -20, 99] | None = None,
        as_: Names | None = None,
        modifier: Modifier = 0,
        edge: bool = False,
        force: bool = False,
        with_: Names | None = None,
        at: Name | None = None,
        spell: Name | None = None,
    ) -> None:
        attack = Attack(
            target=target or "",
            at=at,
            actor=as_,
            switches=with_,
            force=force,
            edge=edge,
            modifier=modifier,
            defense_modifier=defense_modifier,
            damage=damage,
            ap=ap,
            limit=limit,
            pool=pool,
            pool_dice=pool_dice,
            action=action,
            weapon=weapon,
            range=range,
            effects=effects,
            location=location,
            shot=shot,
        )
        await submit(
            interaction,
            AskOdds(
                attack=attack,
                defense=defense,
                threshold=threshold,
                tn=tn,
                difficulty=difficulty,
                edge_rating=edge_rating,
                spell=spell,
            ),
        )

    @app_commands.command(name="advise", description="Rank every attack that you can make on a target")
    @options(
        completes="shot defense",
        target="Who is attacked",
        by="What to rank by; expected boxes by default",
        weapon="Only this weapon",
        action="Only this action",
        shot="Only this called shot",
        range="Metres or a band",
        defense=DEFENSE,
    )
    async def advise(
        self,
        interaction: discord.Interaction,
        target: Names,
        by: Literal["boxes", "drop", "hit"] = "boxes",
        weapon: Name | None = None,
        action: Name | None = None,
        shot: Name | None = None,
        range: Name | None = None,
        defense: Name | None = None,
        as_: Names | None = None,
        modifier: Modifier = 0,
        edge: bool = False,
        with_: Names | None = None,
    ) -> None:
        attack = Attack(
            target=target,
            shot=shot,
            weapon=weapon,
            range=range,
            action=action,
            modifier=modifier,
            actor=as_,
            switches=with_,
            edge=edge,
        )
        await submit(interaction, Advise(attack=attack, defense=defense, by=by))
