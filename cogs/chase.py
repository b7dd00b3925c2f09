"""/chase and /hitlocation."""

from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.model import chase_requests
from cogs.host import player_of, submit
from cogs.options import Modifier, Name, Names, PoolSize, StatLine, options

Terrain = Literal["open", "normal", "restricted", "tight", "light"]
Stage = Literal["close", "medium", "long", "extreme", "short"]
Environment = Literal["speed", "handling"]
ENVIRONMENT = "Shadowrun 5: which of a vehicle's ratings limits its maneuvers"
STATS = "Such as handling=4 body=3 speed=60/180 size=car skill=5 reaction=4 control-pool=6"
TERRAIN = "Tighter terrain makes maneuvers harder, and a Quick Turn harder to follow. Light is Shadowrun 5's"
BIDS = "Drivers secretly bid a speed for each round"
RIDERS = "Combatants of this channel's fight who ride in it, with commas; or none"


class Chases(commands.Cog):
    chase = app_commands.Group(name="chase", description="Run a vehicle chase in this channel")

    @chase.command(name="start", description="Start a chase, alone or beside a fight")
    @options(
        terrain=TERRAIN,
        range="How far behind the pursuers start; medium by default",
        bids=BIDS,
        rules="sr2 by default; sr5 runs on the vehicles and initiative of this channel's fight",
        environment=ENVIRONMENT,
    )
    async def start(
        self,
        interaction: discord.Interaction,
        terrain: Terrain = "normal",
        range: Stage = "medium",
        bids: bool = False,
        rules: Literal["sr2", "sr5"] | None = None,
        environment: Environment | None = None,
    ) -> None:
        await submit(
            interaction,
            chase_requests.StartChase(
                terrain=terrain, range=range, bids=bids, rules=rules, environment=environment
            ),
        )

    @chase.command(name="add", description="Add a vehicle and its driver")
    @options(
        completes="name vehicle riders",
        name="What to call it (with count, Cop makes Cop1, Cop2, …); under sr5, a vehicle of the fight",
        side="A chase has one quarry and any number of pursuers",
        vehicle="From the catalogue; stats may change its numbers",
        stats=STATS,
        riders=RIDERS,
        range="How far behind this pursuer is",
        count="How many pursuers",
    )
    async def add(
        self,
        interaction: discord.Interaction,
        name: Name,
        side: Literal["quarry", "pursuer"] | None = None,
        vehicle: Name | None = None,
        stats: StatLine | None = None,
        player: discord.User | None = None,
        riders: Names | None = None,
        range: Stage | None = None,
        count: Range[int, 1, 20] = 1,
    ) -> None:
        await submit(
            interaction,
            chase_requests.AddVehicle(
                name=name,
                side=side,
                vehicle=vehicle,
                stats=stats,
                player=player_of(player),
                riders=riders,
                range=range,
                count=count,
            ),
        )

    @chase.command(name="maneuver", description="Make a maneuver, with any Mishap test and crash")
    @options(
        completes="maneuver",
        maneuver="What to try",
        target="Whom to ram, pass or shake off; several blockers with commas",
        stages="Pursue, Flee, Catch Up and Break Away: move at most this many ranges",
        threshold="The successes that a Trick needs; under sr5, the GM's threshold",
        modifier="Added to the maneuver's target number; under sr5, to its dice",
        mishap_modifier="Added to the target number of the Mishap test, if it fails",
        with_="on foot for a Jink; perception or sensor for a Quick Turn; blockers -1 or +1 for a Pass",
    )
    async def maneuver(
        self,
        interaction: discord.Interaction,
        maneuver: Name,
        target: Names | None = None,
        pool_dice: PoolSize = 0,
        stages: Range[int, 0, 4] | None = None,
        threshold: Range[int, 1, 50] | None = None,
        as_: Names | None = None,
        modifier: Modifier = 0,
        mishap_modifier: Modifier = 0,
        force: bool = False,
        with_: Names | None = None,
        edge: bool = False,
    ) -> None:
        await submit(
            interaction,
            chase_requests.MakeManeuver(
                maneuver=maneuver,
                target=target,
                pool_dice=pool_dice,
                stages=stages,
                threshold=threshold,
                actor=as_,
                modifier=modifier,
                mishap_modifier=mishap_modifier,
                force=force,
                switches=with_,
                edge=edge,
            ),
        )

    @chase.command(name="bid", description="Secretly bid your speed for the next round")
    @options(speed="Metres a round, from 0 to the vehicle's maximum")
    async def bid(
        self, interaction: discord.Interaction, speed: Range[int, 0, 9999], as_: Names | None = None
    ) -> None:
        await submit(interaction, chase_requests.Bid(speed=speed, actor=as_))

    @chase.command(name="next", description="End the current driver's turn; the first one rolls initiative")
    async def next_phase(self, interaction: discord.Interaction) -> None:
        await submit(interaction, chase_requests.NextChasePhase())

    @chase.command(name="set", description="Change the terrain, a range, or a vehicle's numbers and riders")
    @options(
        completes="name riders",
        name="Which vehicle",
        stats=STATS,
        terrain=TERRAIN,
        range="The named pursuer's range, or every pursuer's",
        riders=RIDERS,
        bids=BIDS,
        environment=ENVIRONMENT,
        threshold="Shadowrun 5: the threshold of a Catch Up, Break Away or Stunt; 2 at first",
    )
    async def set_chase(
        self,
        interaction: discord.Interaction,
        name: Names | None = None,
        stats: StatLine | None = None,
        terrain: Terrain | None = None,
        range: Stage | None = None,
        riders: Names | None = None,
        player: discord.User | None = None,
        bids: bool | None = None,
        environment: Environment | None = None,
        threshold: Range[int, 1, 50] | None = None,
    ) -> None:
        await submit(
            interaction,
            chase_requests.SetChase(
                name=name,
                stats=stats,
                terrain=terrain,
                range=range,
                riders=riders,
                player=player_of(player),
                bids=bids,
                environment=environment,
                threshold=threshold,
            ),
        )

    @chase.command(name="remove", description="Take a vehicle out of the chase")
    @options(completes="name", name="Which; several names with commas, or a group")
    async def remove(self, interaction: discord.Interaction, name: Names) -> None:
        await submit(interaction, chase_requests.RemoveVehicle(name=name))

    @chase.command(name="status", description="See the road privately; the GM sees the NPCs' numbers")
    async def status(self, interaction: discord.Interaction) -> None:
        await submit(interaction, chase_requests.ShowChase())

    @chase.command(name="end", description="End the chase")
    async def end(self, interaction: discord.Interaction) -> None:
        await submit(interaction, chase_requests.EndChase())

    @app_commands.command(name="hitlocation", description="Roll 2d6 for where a hit lands")
    async def hit_location(self, interaction: discord.Interaction) -> None:
        await submit(interaction, chase_requests.RollHitLocation())
