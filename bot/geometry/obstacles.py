"""Walls as shapely sees them. Only a channel with a map loads this."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise

import numpy
import shapely

from bot.geometry.squares import Segment, Square, along
from bot.geometry.terrain import FloorPlan, Step

# Nobody stands on a square whose centre is this near a wall.
ELBOW_ROOM = 0.05
LONGEST_PIECE = 4
_FORWARD_STEPS = ((1, 0), (0, 1), (1, 1), (1, -1))


class Obstacles:
    """Thin lines and whole squares. Touching one counts, so nothing slips between two corners."""

    def __init__(self, lines: Sequence[Segment] = (), squares: Iterable[Square] = ()) -> None:
        boxes = [shapely.box(column, row, column + 1, row + 1) for column, row in squares]
        self._tree = shapely.STRtree([*_shapes(lines), *boxes])

    def crossing(self, lines: Sequence[Segment]) -> set[int]:
        """The places in this list of the lines that meet an obstacle."""
        if not (len(self._tree) and lines):
            return set()
        return set(self._tree.query(_shapes(lines), predicate="intersects")[0].tolist())

    def crowding(self, squares: Sequence[Square]) -> frozenset[Square]:
        if not (len(self._tree) and squares):
            return frozenset()
        centres = shapely.points([square.centre for square in squares])
        found = self._tree.query(centres, predicate="dwithin", distance=ELBOW_ROOM)[0]
        return frozenset(squares[place] for place in found.tolist())

    def barring(self, squares: Iterable[Square]) -> frozenset[Step]:
        """The steps out of these squares, rightward or downward, that meet an obstacle."""
        steps = [
            (square, Square(square.column + across, square.row + down))
            for square in squares
            for across, down in _FORWARD_STEPS
        ]
        crossed = self.crossing([(start.centre, end.centre) for start, end in steps])
        return frozenset(steps[place] for place in crossed)


def floor_plan(columns: int, rows: int, walls: Sequence[Segment], windows: Sequence[Segment]) -> FloorPlan:
    solid = Obstacles([piece for line in (*walls, *windows) for piece in _pieces(line)])
    squares = [Square(column, row) for column in range(columns) for row in range(rows)]
    return FloorPlan(
        walls=tuple(walls),
        windows=tuple(windows),
        barred_steps=solid.barring(squares),
        filled=solid.crowding(squares),
    )


@lru_cache(maxsize=2048)
def steps_across(line: Segment) -> frozenset[Step]:
    """Those that one short line, such as a door, bars."""
    first, last = Square.under(line[0]), Square.under(line[1])
    columns = range(min(first.column, last.column) - 1, max(first.column, last.column) + 2)
    rows = range(min(first.row, last.row) - 1, max(first.row, last.row) + 2)
    return Obstacles([line]).barring(Square(column, row) for column in columns for row in rows)


def _pieces(line: Segment) -> Iterable[Segment]:
    """The index knows a line by its bounding box, which for a long slanting one takes in every step."""
    count = math.ceil(math.dist(*line) / LONGEST_PIECE)
    return pairwise([line[0], *(along(*line, cut / count) for cut in range(1, count)), line[1]])


def _shapes(lines: Sequence[Segment]) -> "numpy.typing.NDArray[numpy.object_]":
    return numpy.asarray(shapely.linestrings(numpy.array(lines, dtype=float).reshape(-1, 2, 2)))
