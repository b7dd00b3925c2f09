"""A map as a card shows it. Like every entry of a report, it is plain data that both hosts draw."""

from typing import Literal

from msgspec import Struct

from bot.geometry.squares import Point, Square
from bot.geometry.terrain import Terrain


class Token(Struct, frozen=True, kw_only=True, omit_defaults=True):
    name: str
    at: Square
    # 0 for the players' side, 1 for the opposition, and on from there.
    side: int = 0
    # The public word for its health, and the same as a number: from 0, unhurt, to 3.
    health: str = ""
    wounds: int = 0
    is_down: bool = False
    is_acting: bool = False
    # Only the GM is shown it.
    veiled: bool = False


class Area(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A cone has corners. A blast or a cloud has one point, its middle, and a radius."""

    kind: Literal["cone", "blast", "cloud"]
    name: str
    points: tuple[Point, ...]
    # In metres.
    radius: float = 0


class Item(Struct, frozen=True, array_like=True):
    """Something on the floor, such as a dropped weapon."""

    name: str
    at: Square


class MapView(Struct, frozen=True, kw_only=True, omit_defaults=True, tag="map"):
    terrain: Terrain
    tokens: tuple[Token, ...] = ()
    areas: tuple[Area, ...] = ()
    items: tuple[Item, ...] = ()
    # The turns of the way that someone has just moved.
    trail: tuple[Square, ...] = ()
    # Otherwise it is cropped to the action.
    whole: bool = False
