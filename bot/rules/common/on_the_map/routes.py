"""The ways that one combatant could go. People pass through each other, but do not stop in one square."""

import math
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from bot.geometry import paths
from bot.geometry.paths import Path
from bot.geometry.plans import ground_under
from bot.geometry.squares import Square, along, line_of
from bot.geometry.terrain import Door, Terrain
from bot.model.encounter import BaseEncounter
from bot.rules.common.on_the_map.sight import as_known_to, reaches, sightline, tokens

# A search counts steps along the grid, which are up to this much longer than the straight way.
GRID_DETOUR = 1.09
# No search for somewhere to go looks farther, whatever a vehicle or a sprinter could cover.
FARTHEST_SEARCH = 60
_shortest_path = lru_cache(maxsize=512)(paths.shortest_path)


class Routes:
    def __init__(self, encounter: BaseEncounter[Any], mover_id: int) -> None:
        self.ground = encounter.ground
        self.start = encounter.placement.squares[mover_id]
        # Whoever is down can be stood over.
        self.taken = {
            square: who.name
            for who, square in tokens(as_known_to(encounter, encounter.combatants[mover_id]))
            if who.id != mover_id and who.status == "up"
        }

    @property
    def staying(self) -> Path:
        return Path((self.start,), 0)

    def is_free(self, square: Square) -> bool:
        return square not in self.taken and self.ground.has_room(square)

    def to(self, goal: Square) -> Path | None:
        return _shortest_path(self.ground, self.start, goal)

    def within(self, path: Path, metres: float) -> Path:
        return path if path.metres <= metres else paths.cut_short(self.ground, path, metres, self.is_free)

    def to_nearest(self, will_do: Callable[[Square], bool], metres: float) -> Path | None:
        for square in self._nearby(metres):
            if will_do(square) and (path := self.to(square)) and path.metres <= metres:
                return path
        return None

    def to_best(self, cost: Callable[[Square], float], metres: float) -> Path:
        """To the square of least cost that these metres reach, and of equals the nearest."""
        ways = map(self.to, sorted(self._nearby(metres), key=cost))
        return next((path for path in ways if path and path.metres <= metres), self.staying)

    def up_to(self, target: Square, reach: int = 0) -> Path | None:
        """To the first free square from which the target is in reach, however far that is."""

        def will_do(square: Square) -> bool:
            return self.is_free(square) and reaches(self.ground, square, target, reach)

        if reaches(self.ground, self.start, target, reach):
            return self.staying
        if (way := self.to(target)) is None:
            return None
        on_the_way = next(filter(will_do, way.squares), None)
        ends = filter(will_do, [on_the_way, *on_the_way.neighbours] if on_the_way else target.neighbours)
        return min(filter(None, map(self.to, ends)), key=lambda path: path.metres, default=None)

    def away_from(self, threats: Iterable[Square], metres: float) -> Path:
        squares = list(threats)
        return self.to_best(lambda square: -min(math.dist(square, each) for each in squares), metres)

    def to_cover(self, threat: Square, metres: float) -> Path | None:
        return self.to_nearest(lambda square: sightline(self.ground, threat, square).cover != "none", metres)

    def through(self, door: Door) -> Path | None:
        """To the first free square on its far side, with the door taken to be open."""
        ground = ground_under(opened(self.ground.terrain, door))
        if door.gap:
            beside = [Square.under(door.middle), *Square.under(door.middle).neighbours]
            steps = ((one, other) for one in beside for other in ground.steps_from(one))
            shut = ground_under(opened(self.ground.terrain, door, is_open=False))
            crossings = [(near, far) for near, far in steps if far not in shut.steps_from(near)]
        else:
            sides = door.at.neighbours[:4]
            crossings = [(one, Square.under(along(one.centre, door.at.centre, 2))) for one in sides]
        approaches = [(way, beyond) for near, beyond in crossings if (way := self._approach(near))]
        if not approaches:
            return None
        _, beyond = min(approaches, key=lambda each: each[0].metres + math.dist(each[0].end, each[1]))
        if not ground.has_room(beyond):
            return None
        ends = (each for each in paths.nearby(ground, beyond) if each not in self.taken and each != door.at)
        end = beyond if beyond not in self.taken else next(ends, None)
        return end and _shortest_path(ground, self.start, end)

    def driven(self, toward: tuple[float, float], metres: float) -> Square:
        """Where they stop when they are forced in a straight line: there, or short of a wall or a body."""
        gap = math.dist(self.start.centre, toward) * self.ground.terrain.scale
        end = self.ground.thrown_toward(self.start, along(self.start.centre, toward, metres / gap))
        return next(filter(self.is_free, reversed(line_of(self.start, end))), self.start)

    def _approach(self, square: Square) -> Path | None:
        return self.to(square) if self.ground.has_room(square) else None

    def _nearby(self, metres: float) -> Iterable[Square]:
        squares = paths.nearby(self.ground, self.start, min(metres, FARTHEST_SEARCH) * GRID_DETOUR)
        return (each for each in squares if each == self.start or each not in self.taken)


def opened(terrain: Terrain, door: Door, *, is_open: bool = True) -> Terrain:
    doors = (replace(each, is_open=is_open) if each == door else each for each in terrain.doors)
    return replace(terrain, doors=tuple(doors))
