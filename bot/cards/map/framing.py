"""What both drawings of a map agree on: the part that is shown, and what each token is called."""

import math
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import chain, count
from typing import NamedTuple

from bot.geometry.squares import Square
from bot.geometry.terrain import FloorPlan
from bot.model.map_view import MOST_COLUMNS, MOST_ROWS, Area, MapView, Token

MARGIN = 2
LEAST_COLUMNS, LEAST_ROWS = 13, 7


class Window(NamedTuple):
    columns: range
    rows: range

    @property
    def squares(self) -> list[Square]:
        return [Square(column, row) for row in self.rows for column in self.columns]

    def shows(self, square: Square) -> bool:
        return square.column in self.columns and square.row in self.rows


def window_of(view: MapView) -> Window:
    """Around everyone and everything. If that is too much, it stays near whoever acts."""
    terrain = view.terrain
    if view.framing == "whole":
        return Window(range(terrain.columns), range(terrain.rows))
    wanted = [view.focus] if view.focus else list(_action(view))
    wanted = wanted or [Square(terrain.columns // 2, terrain.rows // 2)]
    focus = view.focus or next((token.at for token in view.tokens if token.is_acting), wanted[0])
    least = (MOST_COLUMNS, MOST_ROWS) if view.framing == "wide" else (LEAST_COLUMNS, LEAST_ROWS)
    columns, rows = zip(*wanted, strict=True)
    return Window(
        _span(columns, focus.column, least[0], MOST_COLUMNS, terrain.columns),
        _span(rows, focus.row, least[1], MOST_ROWS, terrain.rows),
    )


def dark_squares(view: MapView, plan: FloorPlan) -> set[Square]:
    """Those in the window that the players' side cannot see. A wall shows if it borders a lit square."""
    if not view.is_dark:
        return set()
    # Shapely is slow to load.
    from bot.geometry.ground import ground_of

    ground, dark = ground_of(view.terrain, plan), set(window_of(view).squares)
    for eye in view.eyes or ():
        dark -= {eye, *ground.in_the_open(eye, list(dark))}
    lit = set(window_of(view).squares) - dark
    walls = {each for each in dark if not ground.has_room(each) and lit.intersection(each.neighbours)}
    return dark - walls - {token.at for token in view.tokens}


def shielded_squares(view: MapView, plan: FloorPlan, area: Area) -> set[Square]:
    """Those in the window that a wall shields from the area's apex or middle."""
    from bot.geometry.ground import ground_of

    source, squares = Square.under(area.points[0]), window_of(view).squares
    return set(squares) - {source, *ground_of(view.terrain, plan).in_the_open(source, squares)}


def initials(tokens: Sequence[Token]) -> dict[str, str]:
    """Two or three characters for each name, no two alike: G1, G12, Gh."""
    taken: dict[str, str] = {}
    for token in tokens:
        taken[token.name] = next(each for each in _short_forms(token.name) if each not in taken.values())
    return taken


def _short_forms(name: str) -> Iterator[str]:
    # The picture's font has only Latin letters.
    plain = "".join(each for each in unicodedata.normalize("NFKD", name) if each.isascii() and each.isalnum())
    letters, first = plain.rstrip("0123456789"), plain[:1].upper()
    if letters and letters != plain:
        number = plain[len(letters) :][-2:]
        forms = [first + number, (first + letters[1:2].lower() + number)[:3]]
    else:
        forms = [first + each.lower() for each in plain[1:]] or [first]
    return chain(filter(None, forms), map(str, count(1)))


def _action(view: MapView) -> Iterator[Square]:
    yield from (each.at for each in view.tokens)
    yield from (each.at for each in view.items)
    yield from (Square.under(point) for area in view.areas for point in area.points)


def _span(wanted: Sequence[int], focus: int, least: int, most: int, side: int) -> range:
    low, high = max(min(wanted) - MARGIN, 0), min(max(wanted) + MARGIN + 1, side)
    length = min(max(high - low, least), most, side)
    start = math.floor((low + high - length) / 2)
    start = min(max(start, focus + MARGIN + 1 - length), focus - MARGIN)
    start = min(max(start, 0), side - length)
    return range(start, start + length)
