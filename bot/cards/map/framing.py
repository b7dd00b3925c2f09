"""What both drawings of a map agree on: the part that is shown, and what each token is called."""

import math
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import chain, count
from typing import NamedTuple

from bot.geometry.squares import Square
from bot.model.map_view import MapView, Token

MARGIN = 2
LEAST_COLUMNS, LEAST_ROWS = 13, 7
# Past these a token would be too small to read on a phone.
MOST_COLUMNS, MOST_ROWS = 26, 20


class Window(NamedTuple):
    columns: range
    rows: range

    def shows(self, square: Square) -> bool:
        return square.column in self.columns and square.row in self.rows


def window_of(view: MapView) -> Window:
    """Around everyone and everything. If that is too much, it stays near whoever acts."""
    terrain, wanted = view.terrain, list(_action(view))
    if view.whole or not view.tokens:
        return Window(range(terrain.columns), range(terrain.rows))
    focus = next((token for token in view.tokens if token.is_acting), view.tokens[0]).at
    columns, rows = zip(*wanted, strict=True)
    return Window(
        _span(columns, focus.column, LEAST_COLUMNS, MOST_COLUMNS, terrain.columns),
        _span(rows, focus.row, LEAST_ROWS, MOST_ROWS, terrain.rows),
    )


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
    yield from view.trail
    yield from (Square.under(point) for area in view.areas for point in area.points)


def _span(wanted: Sequence[int], focus: int, least: int, most: int, side: int) -> range:
    low, high = max(min(wanted) - MARGIN, 0), min(max(wanted) + MARGIN + 1, side)
    length = min(max(high - low, least), most, side)
    start = math.floor((low + high - length) / 2)
    start = min(max(start, focus + MARGIN + 1 - length), focus - MARGIN)
    start = min(max(start, 0), side - length)
    return range(start, start + length)
