"""Where things are, from the map. What was typed wins, and whoever is off the map is as without one."""

import math
from functools import lru_cache

from msgspec.structs import replace

from bot.geometry import areas
from bot.geometry.ground import Ground
from bot.geometry.squares import Point, Square, along, turned
from bot.rules.common.on_the_map.sight import (
    LINES_KEPT,
    is_in_the_open,
    line_between,
    reaches,
    sightline,
    tokens,
)
from bot.rules.sr5.engine.typed_positions import TypedPositions, reach_of
from bot.rules.sr5.state.combatant import Combatant, Cover
from bot.rules.sr5.state.field import Cloud, Grenade, Zone
from bot.rules.sr5.state.scene import Distance

BESIDE_METRES = 1
# How far behind its first target a bullet finds a second.
BEHIND_METRES = 10


class MapPositions(TypedPositions):
    def distance(self, one: int, other: int) -> Distance:
        """A typed range holds until either of them moves."""
        line = line_between(self.encounter, one, other)
        if line is None:
            return super().distance(one, other)
        everyone, squares = self.encounter.combatants, self.encounter.placement.squares
        if not (everyone[one].distances or everyone[other].distances):
            return Distance(line.metres)
        typed = [
            known
            for first, second in ((one, other), (other, one))
            if (known := everyone[first].distances.get(_key(second, squares[first], squares[second])))
        ]
        return max(typed, key=lambda each: each.serial) if typed else Distance(line.metres)

    def distance_to(self, combatant_id: int, square: Square) -> Distance:
        if start := self.encounter.square_of(combatant_id):
            return Distance(sightline(self.encounter.ground, start, square).metres)
        return super().distance_to(combatant_id, square)

    def sees(self, viewer: int, target: int) -> bool:
        line = line_between(self.encounter, viewer, target)
        return line is None or line.is_clear

    def cover(self, attacker: int, target: int) -> Cover:
        line = line_between(self.encounter, attacker, target)
        return line.cover if line else "none"

    def in_melee(self, combatant_id: int) -> bool:
        """A foe has them within reach of a melee weapon."""
        who, square = self.encounter.combatants[combatant_id], self.encounter.square_of(combatant_id)
        if square is None or "in-melee" in who.stats:
            return super().in_melee(combatant_id)
        ground = self.encounter.ground
        return any(
            each.team != who.team
            and each.melee_weapon
            and each.is_up
            and reaches(ground, at, square, reach_of(each))
            for each, at in tokens(self.encounter)
        )

    def within_reach(self, combatant_id: int, before: int | None = None) -> set[int]:
        square, ground = self.encounter.square_of(combatant_id), self.encounter.ground
        if square is None:
            return super().within_reach(combatant_id, before)
        return {each.id for each, at in tokens(self.encounter) if reaches(ground, at, square, reach_of(each))}

    def in_spread(self, attacker_id: int, named: list[int], width: float) -> list[int]:
        """With one target named: they, then those within half its width of them, the nearest first."""
        middle, ground = self.encounter.square_of(named[0]), self.encounter.ground
        if len(named) > 1 or middle is None or not self.encounter.square_of(attacker_id):
            return named
        near = sorted(
            (ground.terrain.metres(middle, at), each.id)
            for each, at in tokens(self.encounter)
            if each.id not in (attacker_id, *named) and each.is_up
        )
        return [*named, *(key for metres, key in near if metres <= width / 2 and self.sees(attacker_id, key))]

    def behind(self, attacker_id: int, front_id: int) -> int | None:
        start, front = self.encounter.square_of(attacker_id), self.encounter.square_of(front_id)
        if not start or not front or start == front:
            return None
        ground = self.encounter.ground
        lane = areas.lane(ground.terrain, start, front, BEHIND_METRES, ground.terrain.scale)
        in_line = [
            (math.dist(front, at), each.id)
            for each, at in tokens(self.encounter)
            if at != front
            and each.status != "dead"
            and not areas.metres_outside(ground.terrain, lane, at)
            and is_in_the_open(ground, front, at)
        ]
        return min(in_line)[1] if in_line else None

    def cone(self, firer_id: int, far_end: Square, width: int) -> tuple[Point, ...]:
        apex = self.encounter.square_of(firer_id)
        return areas.cone(self.encounter.ground.terrain, apex, far_end, width) if apex else ()

    def inside(self, zone: Zone) -> tuple[int, ...]:
        return (*zone.typed_inside, *(key for key, gap in self._gaps(zone).items() if not gap))

    def beside(self, zone: Zone) -> tuple[int, ...]:
        near = (key for key, gap in self._gaps(zone).items() if 0 < gap <= BESIDE_METRES)
        return (*zone.typed_beside, *near)

    def is_under_fire(self, zone: Zone, square: Square, *, or_beside: bool = False) -> bool:
        most = BESIDE_METRES if or_beside else 0
        return bool(zone.cone) and _gap(self.encounter.ground, zone.cone, square) <= most

    def from_blast(self, grenade: Grenade) -> dict[int, int]:
        """The nearest first. Those whom it cannot hurt are left out, unless they were named."""
        if grenade.at is None:
            return grenade.typed_metres
        ground = self.encounter.ground
        near = sorted(
            (metres, each.id)
            for each, at in tokens(self.encounter)
            if (metres := math.ceil(ground.terrain.metres(grenade.at, at))) <= grenade.farthest
            and is_in_the_open(ground, grenade.at, at)
        )
        return {key: metres for metres, key in near} | grenade.typed_metres

    def in_cloud(self, cloud: Cloud) -> tuple[int, ...]:
        placed = (each.id for each, at in tokens(self.encounter) if self.is_clouded(cloud, at))
        return tuple(dict.fromkeys((*super().in_cloud(cloud), *placed)))

    def is_clouded(self, cloud: Cloud, square: Square) -> bool:
        """Walls hold a cloud back, as they do a blast."""
        ground = self.encounter.ground
        return (
            cloud.at is not None
            and math.ceil(ground.terrain.metres(cloud.at, square)) <= cloud.radius
            and is_in_the_open(ground, cloud.at, square)
        )

    def looks_through(self, cloud: Cloud, viewer: int, target: int | Square | None) -> bool:
        ends = (
            self.encounter.square_of(each) if isinstance(each, int) else each for each in (viewer, target)
        )
        line = [each for each in ends if each]
        if len(line) == 2 and (steps := math.ceil(math.dist(*line))):
            start, end = (each.centre for each in line)
            line += [Square.under(along(start, end, step / steps)) for step in range(1, steps)]
        return super().looks_through(cloud, viewer, target) or any(self.is_clouded(cloud, at) for at in line)

    def with_distance(self, one: int, other: int, distance: Distance) -> Combatant:
        start, end = self.encounter.square_of(one), self.encounter.square_of(other)
        if not start or not end:
            return super().with_distance(one, other, distance)
        who = self.encounter.combatants[one]
        typed = replace(distance, serial=self.next_serial())
        others = {key: known for key, known in who.distances.items() if not key.startswith(f"{other} ")}
        return replace(who, distances={**others, _key(other, start, end): typed})

    def moved_to(self, grenade: Grenade, metres: dict[int, int]) -> Grenade:
        if list(metres.values()) == [0] and (square := self.encounter.square_of(next(iter(metres)))):
            return replace(grenade, typed_metres={}, at=square, came_from=grenade.at)
        return super().moved_to(grenade, metres)

    def scattered(self, grenade: Grenade, metres_off: int, degrees: int) -> Grenade:
        """It stops short of a wall."""
        grenade = super().scattered(grenade, metres_off, degrees)
        if grenade.at is None:
            return grenade
        ground, aim = self.encounter.ground, grenade.at.centre
        # One that came from nowhere on the map is taken to have flown up it.
        start = grenade.came_from if grenade.came_from not in (None, grenade.at) else None
        onward = along(start.centre if start else (aim[0], aim[1] + 1), aim, 2)
        share = metres_off / ground.terrain.scale / math.dist(aim, onward)
        return replace(
            grenade, at=ground.thrown_toward(grenade.at, along(aim, turned(aim, onward, degrees), share))
        )

    def _gaps(self, zone: Zone) -> dict[int, float]:
        """How far outside its cone each is, of those about whom nothing was typed."""
        if not zone.cone:
            return {}
        ground = self.encounter.ground
        left_out = {zone.firer, zone.gunner, *zone.typed_inside, *zone.typed_beside}
        firer = self.encounter.combatants.get(zone.firer)
        ridden = (firer and firer.ride and firer.ride.vehicle) or zone.firer
        left_out |= {ridden, *(key for key, carrier in self.encounter.carriers.items() if carrier == ridden)}
        return {
            each.id: _gap(ground, zone.cone, at)
            for each, at in tokens(self.encounter)
            if each.id not in left_out
        }


def _key(other_id: int, start: Square, end: Square) -> str:
    return f"{other_id} from {start} to {end}"


@lru_cache(maxsize=LINES_KEPT)
def _gap(ground: Ground, cone: tuple[Point, ...], square: Square) -> float:
    """Fire does not reach where the firer cannot see."""
    gap = areas.metres_outside(ground.terrain, cone, square)
    return (
        gap
        if gap <= BESIDE_METRES and sightline(ground, Square.under(cone[0]), square).is_clear
        else math.inf
    )
