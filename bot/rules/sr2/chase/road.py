"""The working copy of a chase: driving tests, and moving along the road."""

from typing import Any

from bot.errors import NotYours, Refusal
from bot.model.encounter import BaseEncounter
from bot.model.names import find, split_list
from bot.model.step import Context
from bot.model.terms import Pool, Term
from bot.rules.common.chase import ChaseStep, Crash, Dent
from bot.rules.common.roster import find_actors, groups, require_control
from bot.rules.sr2.chase.state import CLOSE, LOST, Chase, Vehicle
from bot.rules.sr2.rows import TERRAINS
from bot.rules.sr2.working_copy import PhasedWorkingCopy

ADD_EXAMPLE = "Add one with /chase add name:Runner side:quarry vehicle:Westwind."


class Road(PhasedWorkingCopy[Chase, Vehicle]):
    scope = "chase"
    next_command = "/chase next"

    def __init__(self, chase: Chase, context: Context, fight: BaseEncounter[Any] | None = None) -> None:
        super().__init__(chase, context)
        # The channel's Shadowrun fight, from which riders come.
        self.fight = fight
        self.crashes: list[Crash] = []
        self.dents: list[Dent] = []
        self.maneuvered: list[int] = []

    def step(self) -> ChaseStep[Chase]:
        return ChaseStep(self.outcome(), self.crashes, self.dents, self.maneuvered)

    def require_both_sides(self) -> Vehicle:
        """Returns the quarry."""
        quarry = self.encounter.quarry
        if quarry is None or not self.encounter.pursuers:
            raise Refusal(f"A chase needs a quarry and a pursuer. {ADD_EXAMPLE}")
        return quarry

    def named(self, typed: str) -> list[Vehicle]:
        known: list[tuple[str, tuple[int, ...]]] = [(each.name, (each.id,)) for each in self.everyone]
        known += [
            (name, tuple(each.id for each in members)) for name, members in groups(self.encounter).items()
        ]
        hint = "" if known else ADD_EXAMPLE
        ids = [each for item in split_list(typed) or [typed] for each in find(item, known, "vehicle", hint)]
        return [self[each] for each in dict.fromkeys(ids)]

    def controlled(self, typed: str) -> list[Vehicle]:
        vehicles = self.named(typed)
        for vehicle in vehicles:
            require_control(self.caller, vehicle)
        return vehicles

    def drivers(self, typed: str | None) -> list[Vehicle]:
        """Who acts: those named, else the caller's vehicle, or for the GM the one whose phase it is."""
        if typed:
            return self.controlled(typed)
        if not any(self.caller.controls(each.player) for each in self.everyone):
            raise NotYours(f"You have no vehicle in this chase. {ADD_EXAMPLE}")
        return find_actors(self.encounter, None, self.caller)

    def driving_tn(self, vehicle: Vehicle, terrain_tn: int | None = None) -> Pool:
        terrain = TERRAINS[self.encounter.terrain]
        return Pool((Term("Handling", vehicle.stat("handling")),)).plus(
            Term(f"{terrain.id} terrain", terrain.maneuver if terrain_tn is None else terrain_tn),
            Term("speed", vehicle.speeding),
            *vehicle.wound_terms,
        )

    def place(self, pursuer_id: int, stage: int) -> None:
        """Put a pursuer at a range, and say so."""
        before = self[pursuer_id]
        now = self.change(pursuer_id, range=max(CLOSE, min(stage, LOST)))
        if now.range != CLOSE:
            self.change(pursuer_id, in_front=False)
        if now.range == LOST:
            self.change(pursuer_id, wrong_way=None, jink=0)
            self.verdict(f"{now.name} is out of the chase")
        elif now.range == before.range:
            self.verdict(f"{now.name} stays at {now.stage} range")
        else:
            self.verdict(
                f"{now.name} {'closes' if now.range < before.range else 'falls back'} to {now.stage} range"
            )

    def shift(self, pursuer_id: int, stages: int) -> None:
        self.place(pursuer_id, self[pursuer_id].range + stages)
