"""The shortest way around walls."""

from __future__ import annotations

import heapq
import math
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import TYPE_CHECKING

from msgspec import Struct

from bot.geometry.squares import Square, line_of

if TYPE_CHECKING:
    from bot.geometry.ground import Ground


class Path(Struct, frozen=True):
    # The start, each square where it turns, and the end. It runs straight between them.
    turns: tuple[Square, ...]
    metres: float

    @property
    def end(self) -> Square:
        return self.turns[-1]

    @property
    def squares(self) -> list[Square]:
        """Every square that it passes over, from the start."""
        legs = (line_of(start, end)[1:] for start, end in pairwise(self.turns))
        return [self.turns[0], *(square for leg in legs for square in leg)]


def shortest_path(ground: Ground, start: Square, goal: Square) -> Path | None:
    if start == goal or ground.straight_ways(start, [goal]):
        return _straightened(ground, [start, goal])
    if not ground.has_room(goal):
        return None
    came_from: dict[Square, Square] = {}
    for square, _ in _spread(ground, start, came_from, lambda each: math.dist(each, goal)):
        if square == goal:
            return _straightened(ground, _traced(came_from, goal))
    return None


def nearby(ground: Ground, start: Square, most_metres: float = math.inf) -> Iterator[Square]:
    """The squares that can be walked to, the nearest first."""
    for square, squares_walked in _spread(ground, start, {}):
        if squares_walked * ground.terrain.scale > most_metres:
            return
        yield square


def cut_short(ground: Ground, path: Path, metres: float, may_stop: Callable[[Square], bool]) -> Path:
    """As much of the path as these metres pay for, ending where one may stop, or else at its start."""
    best = Path(path.turns[:1], 0)
    for count, (start, end) in enumerate(pairwise(path.turns), 1):
        for square in ground.straight_ways(start, line_of(start, end)[1:]):
            part = _measured(ground, (*path.turns[:count], square))
            if part.metres > metres:
                return best
            if may_stop(square):
                best = part
    return best


def _spread(
    ground: Ground,
    start: Square,
    came_from: dict[Square, Square],
    least_left: Callable[[Square], float] = lambda square: 0,
) -> Iterator[tuple[Square, float]]:
    """A*: each square that can be reached with the squares walked to it, filling in `came_from`."""
    walked, frontier, done = {start: 0.0}, [(0.0, start)], set()
    while frontier:
        _, square = heapq.heappop(frontier)
        if square in done:
            continue
        done.add(square)
        yield square, walked[square]
        for neighbour in ground.steps_from(square):
            further = walked[square] + math.dist(square, neighbour)
            if further < walked.get(neighbour, math.inf):
                walked[neighbour], came_from[neighbour] = further, square
                heapq.heappush(frontier, (further + least_left(neighbour), neighbour))


def _traced(came_from: dict[Square, Square], end: Square) -> list[Square]:
    way = [end]
    while way[-1] in came_from:
        way.append(came_from[way[-1]])
    return way[::-1]


def _straightened(ground: Ground, way: list[Square]) -> Path:
    """People do not walk along a grid, so each leg runs to the farthest square that it can."""
    turns = [way[0]]
    while turns[-1] != way[-1]:
        ahead = way[way.index(turns[-1]) + 1 :]
        turns.append((ground.straight_ways(turns[-1], ahead) or ahead[:1])[-1])
    return _measured(ground, tuple(turns))


def _measured(ground: Ground, turns: tuple[Square, ...]) -> Path:
    return Path(turns, round(sum(ground.terrain.metres(*leg) for leg in pairwise(turns)), 6))
