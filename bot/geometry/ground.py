"""A map made ready for questions: where one can stand, step and see."""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from bot.geometry.obstacles import Obstacles, steps_across
from bot.geometry.squares import Point, Segment, Square, along, line_of, turned
from bot.geometry.terrain import NO_FLOOR_PLAN, Cover, FloorPlan, Terrain

# Where a body is looked for, in squares to either side of its square's centre.
BODY = (-0.4, -0.2, 0, 0.2, 0.4)
MAPS_KEPT_READY = 32


class Ground:
    def __init__(self, terrain: Terrain, plan: FloorPlan) -> None:
        self.terrain = terrain
        self.plan = plan
        shut = [door for door in terrain.doors if not door.is_open]
        gaps = [door.gap for door in shut if door.gap]
        solid = terrain.walls | {door.at for door in shut if not door.gap}
        walls, windows = _indexed(plan)
        self._opaque = (walls, Obstacles(gaps, solid))
        self._impassable = (*self._opaque, windows)
        self._solid = solid
        self._barred_by_doors = {step for gap in gaps for step in steps_across(gap)}
        self._cover = {each.at: each for each in terrain.cover}

    def has_room(self, square: Square) -> bool:
        """Whether anyone could stand there."""
        return square in self.terrain and square not in self._solid and square not in self.plan.filled

    def steps_from(self, square: Square) -> Iterator[Square]:
        """Nobody cuts the corner of a wall."""
        for neighbour in square.neighbours:
            step = (square, neighbour) if square < neighbour else (neighbour, square)
            if (
                self.has_room(neighbour)
                and step not in self.plan.barred_steps
                and step not in self._barred_by_doors
                and (square.column, neighbour.row) not in self._solid
                and (neighbour.column, square.row) not in self._solid
            ):
                yield neighbour

    def straight_ways(self, start: Square, ends: Sequence[Square]) -> list[Square]:
        """Those of the ends that can be walked to in one straight line."""
        barred = _crossing(self._impassable, [(start.centre, end.centre) for end in ends])
        return [end for place, end in enumerate(ends) if place not in barred and self.has_room(end)]

    def in_the_open(self, start: Square, ends: Sequence[Square]) -> list[Square]:
        """Those of the ends whose centres no wall or shut door shields from the start's."""
        shielded = _crossing(self._opaque, [(start.centre, end.centre) for end in ends])
        return [end for place, end in enumerate(ends) if place not in shielded]

    def hidden_share(self, viewer: Square, target: Square) -> float:
        """How much of someone's width the walls hide from the viewer, from 0 to 1."""
        if viewer == target:
            return 0
        body = _across(viewer.centre, target.centre)
        # No part of a body is on the far side of a thin wall that runs through its square.
        lines = [(end, point) for end in (viewer.centre, target.centre) for point in body]
        return len({place % len(body) for place in _crossing(self._opaque, lines)}) / len(body)

    def can_see(self, one: Square, other: Square) -> bool:
        """It holds both ways, since whoever leans out to look can be seen."""
        return self.hidden_share(one, other) < 1 or self.hidden_share(other, one) < 1

    def cover_against(self, attacker: Square, target: Square) -> list[Cover]:
        """The low things in the target's square, and in the next on the way to the attacker."""
        near = [square for square in line_of(target, attacker)[:2] if square != attacker]
        return [self._cover[square] for square in near if square in self._cover]

    def thrown_toward(self, start: Square, point: Point) -> Square:
        """Where something that flies or is pushed in a straight line stops: there, or short of a wall."""
        way = line_of(start, Square.under(point))[1:]
        open_ways, stop = self.straight_ways(start, way), start
        for square in way:
            if square in open_ways:
                stop = square
            elif not self.has_room(square) or square not in self.steps_from(stop):
                break
        return stop

    def nearest_with_room(self, square: Square, taken: Iterable[Square] = ()) -> Square | None:
        """As the crow flies, for a square that is off the map, in a wall or taken."""
        anchor, unwanted = self.terrain.nearest_on_map(square), set(taken)
        for ring in range(max(self.terrain.columns, self.terrain.rows)):
            free = [each for each in _ring(anchor, ring) if self.has_room(each) and each not in unwanted]
            if free:
                return min(free, key=lambda each: (math.dist(each, anchor), each))
        return None


@lru_cache(maxsize=MAPS_KEPT_READY)
def ground_of(terrain: Terrain, plan: FloorPlan = NO_FLOOR_PLAN) -> Ground:
    return Ground(terrain, plan)


@lru_cache(maxsize=MAPS_KEPT_READY)
def _indexed(plan: FloorPlan) -> tuple[Obstacles, Obstacles]:
    """Kept apart from the terrain's, so that opening a door does not index every wall again."""
    return Obstacles(plan.walls), Obstacles(plan.windows)


def _crossing(layers: Iterable[Obstacles], lines: Sequence[Segment]) -> set[int]:
    return {place for layer in layers for place in layer.crossing(lines)}


def _across(viewer: Point, target: Point) -> list[Point]:
    aside, distance = turned(target, viewer, 90), math.dist(viewer, target)
    return [along(target, aside, offset / distance) for offset in BODY]


def _ring(centre: Square, radius: int) -> set[Square]:
    span, rims = range(-radius, radius + 1), (-radius, radius)
    offsets = [(rim, each) for rim in rims for each in span] + [(each, rim) for rim in rims for each in span]
    return {Square(centre.column + across, centre.row + down) for across, down in offsets}
