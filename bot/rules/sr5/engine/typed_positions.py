"""Where things are, from what the table has typed: `range:12`, `G1@4`, a zone's targets, `in-melee`."""

import math
from collections.abc import Container
from dataclasses import dataclass
from typing import Literal

from msgspec.structs import replace

from bot.geometry.squares import Point, Square
from bot.rules.sr5.state.combatant import Combatant, Cover
from bot.rules.sr5.state.encounter import Encounter
from bot.rules.sr5.state.field import Cloud, Grenade, Zone
from bot.rules.sr5.state.scene import Distance

IN_A_CLOUD = "in-a-cloud"


@dataclass
class TypedPositions:
    encounter: Encounter

    def distance(self, one: int, other: int) -> Distance:
        """The newest range that was given between them, or else the scene's."""
        first, second = self.encounter.combatants[one], self.encounter.combatants[other]
        remembered = (first.distances.get(_key(second)), second.distances.get(_key(first)))
        if known := [distance for distance in remembered if distance]:
            return max(known, key=lambda distance: distance.serial)
        return self.encounter.scene.distance or Distance()

    def distance_to(self, combatant_id: int, square: Square) -> Distance:
        return self.encounter.scene.distance or Distance()

    def sees(self, viewer: int, target: int) -> bool:
        return True

    def cover(self, attacker: int, target: int) -> Cover:
        return "none"

    def in_melee(self, combatant_id: int) -> bool:
        return bool(self.encounter.combatants[combatant_id].stat("in-melee"))

    def within_reach(self, combatant_id: int, before: int | None = None) -> set[int]:
        """Those who have lately traded blows with them."""
        return {
            side
            for exchange in self.encounter.exchanges
            if before is None or exchange.id < before
            for strike in exchange.defended
            if strike.kind == "melee" and combatant_id in (strike.attacker, strike.target)
            for side in (strike.attacker, strike.target)
        }

    def in_spread(self, attacker_id: int, named: list[int], width: float) -> list[int]:
        return named

    def behind(self, attacker_id: int, front_id: int) -> int | None:
        return None

    def cone(self, firer_id: int, far_end: Square, width: int) -> tuple[Point, ...]:
        return ()

    def is_under_fire(self, zone: Zone, square: Square, *, or_beside: bool = False) -> bool:
        return False

    def inside(self, zone: Zone) -> tuple[int, ...]:
        return zone.typed_inside

    def beside(self, zone: Zone) -> tuple[int, ...]:
        return zone.typed_beside

    def from_blast(self, grenade: Grenade) -> dict[int, int]:
        return grenade.typed_metres

    def in_cloud(self, cloud: Cloud) -> tuple[int, ...]:
        everyone = self.encounter.combatants
        lurking = (who.id for who in everyone.values() if lurks_in(who, cloud))
        return tuple(dict.fromkeys(each for each in (*cloud.typed_inside, *lurking) if each in everyone))

    def with_cloud_place(self, cloud: Cloud, combatant_id: int, *, inside: bool) -> Cloud:
        if inside and combatant_id in self.in_cloud(cloud):
            return cloud
        others = tuple(each for each in cloud.typed_inside if each != combatant_id)
        return replace(cloud, typed_inside=(*others, combatant_id) if inside else others)

    def is_clouded(self, cloud: Cloud, square: Square) -> bool:
        return False

    def looks_through(self, cloud: Cloud, viewer: int, target: int | Square | None) -> bool:
        inside = TypedPositions.in_cloud(self, cloud)
        return viewer in inside or target in inside

    def with_distance(self, one: int, other: int, distance: Distance) -> Combatant:
        """It holds both ways, and for the other's group."""
        everyone = self.encounter.combatants
        newest = replace(distance, serial=self.next_serial())
        return replace(everyone[one], distances={**everyone[one].distances, _key(everyone[other]): newest})

    def next_serial(self) -> int:
        everyone = self.encounter.combatants.values()
        return max((known.serial for each in everyone for known in each.distances.values()), default=0) + 1

    def with_place(self, zone: Zone, combatant_id: int, place: Literal["inside", "beside", "clear"]) -> Zone:
        inside = [each for each in zone.typed_inside if each != combatant_id]
        beside = [each for each in zone.typed_beside if each != combatant_id]
        if place == "inside":
            inside.append(combatant_id)
        elif place == "beside":
            beside.append(combatant_id)
        return replace(zone, typed_inside=tuple(inside), typed_beside=tuple(beside))

    def with_metres(self, grenade: Grenade, metres: dict[int, int]) -> Grenade:
        return replace(grenade, typed_metres=grenade.typed_metres | metres)

    def left_by(self, grenade: Grenade, combatant_id: int) -> Grenade:
        return grenade_among(grenade, self.encounter.combatants.keys() - {combatant_id})

    def moved_to(self, grenade: Grenade, metres: dict[int, int]) -> Grenade:
        return replace(grenade, typed_metres=metres, at=None)

    def scattered(self, grenade: Grenade, metres_off: int, degrees: int) -> Grenade:
        """Everyone is taken to stand at right angles to the scatter."""
        away = {each: round(math.hypot(metres, metres_off)) for each, metres in grenade.typed_metres.items()}
        return replace(grenade, typed_metres=away)


def lurks_in(who: Combatant, cloud: Cloud) -> bool:
    """No cloud may name an unseen NPC, so one that goes into it bears a mark, whose place is its id."""
    return any((each.id, each.place) == (IN_A_CLOUD, cloud.id) for each in who.effects)


def reach_of(who: Combatant) -> int:
    """With what they have in hand."""
    weapon = who.melee_weapon
    return (weapon.reach if weapon else 0) + who.stat("reach")


def zone_among(zone: Zone, present: Container[int]) -> Zone:
    """Without what was typed about those who have left the fight."""
    return replace(
        zone,
        typed_inside=tuple(each for each in zone.typed_inside if each in present),
        typed_beside=tuple(each for each in zone.typed_beside if each in present),
    )


def cloud_among(cloud: Cloud, present: Container[int]) -> Cloud:
    """Without those who have left the fight."""
    return replace(cloud, typed_inside=tuple(each for each in cloud.typed_inside if each in present))


def grenade_among(grenade: Grenade, present: Container[int]) -> Grenade:
    """Without those who have left the fight."""
    return replace(
        grenade,
        typed_metres={each: metres for each, metres in grenade.typed_metres.items() if each in present},
        smothered_by=grenade.smothered_by if grenade.smothered_by in present else None,
    )


def _key(combatant: Combatant) -> str:
    return f"group {combatant.group}" if combatant.group else str(combatant.id)
