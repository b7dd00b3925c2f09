"""A map as a card shows it. Like every entry of a report, it is plain data that both hosts draw."""

from typing import Literal

from msgspec import Struct

from bot.geometry.squares import Point, Square
from bot.geometry.terrain import Terrain

# The most that a cropped picture shows. Past these a token would be too small to read on a phone.
MOST_COLUMNS, MOST_ROWS = 24, 20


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
    # The squares of the move that has just brought it here.
    trail: tuple[Square, ...] = ()
    # Only the GM is shown it: it is unseen, or out of the players' sight.
    veiled: bool = False


class Area(Struct, frozen=True, kw_only=True, omit_defaults=True, tag="area"):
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
    veiled: bool = False


class MapView(Struct, frozen=True, kw_only=True, omit_defaults=True, tag="map"):
    terrain: Terrain
    tokens: tuple[Token, ...] = ()
    areas: tuple[Area, ...] = ()
    items: tuple[Item, ...] = ()
    # Cropped to the action, as much as a phone can show, or all of it.
    framing: Literal["action", "wide", "whole"] = "action"
    # What a cropped picture stays near. By default, whoever acts.
    focus: Square | None = None
    # Where the players look from, if they are shown only what their side can see.
    eyes: tuple[Square, ...] | None = None
    # Whether all that those eyes cannot see is blacked out, as it is for players.
    is_dark: bool = False

    @property
    def alt_text(self) -> str:
        terrain = self.terrain
        parts = [f"A map of {terrain.columns} × {terrain.rows} squares, {terrain.scale:g} m each"]
        parts += (_placed(token) for token in sorted(self.tokens, key=lambda token: not token.is_acting))
        parts += (f"{area.name} at {terrain.nearest_on_map(_aimed_at(area))}" for area in self.areas)
        parts += (f"{item.name} lies at {item.at}" for item in self.items)
        return ". ".join(parts) + "."

    @property
    def lines(self) -> list[str]:
        """For a host that can draw no picture."""
        return [self.alt_text]


def _placed(token: Token) -> str:
    marks = ("acting" if token.is_acting else "", "hidden from the players" if token.veiled else "")
    return ", ".join(filter(None, (f"{token.name} at {token.at}", *marks, token.health)))


def _aimed_at(area: Area) -> Square:
    """A cone's first corner is its apex."""
    far = area.points[1:] or area.points
    return Square.under((sum(x for x, _ in far) / len(far), sum(y for _, y in far) / len(far)))
