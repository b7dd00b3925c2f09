"""A square of the grid, and the names that people type for squares and sizes."""

import math
import re
from string import ascii_uppercase as LETTERS
from typing import NamedTuple, Self

from bot.errors import Refusal

MAX_SIDE = 200

# In squares from the top left corner, with y downward.
Point = tuple[float, float]
Segment = tuple[Point, Point]


class Square(NamedTuple):
    """Counted from 0, so A1 is (0, 0)."""

    column: int
    row: int

    def __str__(self) -> str:
        return f"{column_name(self.column)}{self.row + 1}"

    @classmethod
    def under(cls, point: Point) -> Self:
        return cls(math.floor(point[0]), math.floor(point[1]))

    @property
    def centre(self) -> Point:
        return self.column + 0.5, self.row + 0.5

    @property
    def neighbours(self) -> list["Square"]:
        """The four beside it, then the four at its corners."""
        return [Square(self.column + across, self.row + down) for across, down in _STEPS]

    def touches(self, other: "Square") -> bool:
        return max(abs(self.column - other.column), abs(self.row - other.row)) <= 1


_STEPS = ((1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1))


def column_name(column: int) -> str:
    laps, letter = divmod(column, len(LETTERS))
    return (column_name(laps - 1) if laps else "") + LETTERS[letter]


def read_square(typed: str) -> Square:
    """It may lie off any particular map."""
    match = re.fullmatch(r"([A-Z]{1,2})[ -]?([1-9][0-9]{0,3})", typed.strip().upper())
    if not match:
        raise Refusal(f"“{typed.strip()[:40]}” is not a square. Give its column and then its row, as in C4.")
    number = 0
    for letter in match[1]:
        number = number * len(LETTERS) + LETTERS.index(letter) + 1
    return Square(number - 1, int(match[2]) - 1)


def read_size(typed: str) -> tuple[int, int]:
    """Columns and rows."""
    match = re.fullmatch(r"([0-9]{1,6})(?:x|×|\*|by)([0-9]{1,6})", "".join(typed.lower().split()))
    if not match:
        raise Refusal(f"“{typed.strip()[:40]}” is not a size. Give columns by rows, as in size:30x20.")
    return checked_size(int(match[1]), int(match[2]))


def checked_size(columns: int, rows: int) -> tuple[int, int]:
    if not (1 <= columns <= MAX_SIDE and 1 <= rows <= MAX_SIDE):
        raise Refusal(f"A map is 1 to {MAX_SIDE} squares each way, and that is {columns} × {rows}.")
    return columns, rows


def line_of(start: Square, end: Square) -> list[Square]:
    """The squares on a straight line, both ends included. Each touches the one before."""
    steps = max(abs(end.column - start.column), abs(end.row - start.row))
    if not steps:
        return [start]
    return [Square.under(along(start.centre, end.centre, step / steps)) for step in range(steps + 1)]


def along(start: Point, end: Point, share: float) -> Point:
    """A share above 1 lies past the end, and one below 0 behind the start."""
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def turned(start: Point, end: Point, degrees: float) -> Point:
    """Where the end would be with the line swung clockwise about its start."""
    angle, across, down = math.radians(degrees), end[0] - start[0], end[1] - start[1]
    return (
        start[0] + across * math.cos(angle) - down * math.sin(angle),
        start[1] + across * math.sin(angle) + down * math.cos(angle),
    )
