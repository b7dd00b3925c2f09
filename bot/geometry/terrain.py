"""What a map is made of, as it is stored. Nothing here needs a geometry library."""

import math

from msgspec import Struct

from bot.geometry.squares import Segment, Square, along

# From one square to its neighbour, the lesser square first.
Step = tuple[Square, Square]


class FloorPlan(Struct, frozen=True, kw_only=True, omit_defaults=True, eq=False):
    """The thin walls of an imported file. It is large and never changes, so it is stored once."""

    walls: tuple[Segment, ...] = ()
    # Sight passes through them, and nobody does.
    windows: tuple[Segment, ...] = ()
    # These two follow from the walls and windows, and are slow to work out.
    barred_steps: frozenset[Step] = frozenset()
    filled: frozenset[Square] = frozenset()


NO_FLOOR_PLAN = FloorPlan()


class Door(Struct, frozen=True, omit_defaults=True):
    # The square by which it is named.
    at: Square
    is_open: bool = False
    # An imported door is a line across a gap. Without one, a door fills its square.
    gap: Segment | None = None

    @property
    def middle(self) -> tuple[float, float]:
        return along(*self.gap, 0.5) if self.gap else self.at.centre


class Cover(Struct, frozen=True, array_like=True):
    """Something low that fills a square. It hides part of whoever is next to it."""

    at: Square
    # The ruleset's word for it.
    kind: str


class Terrain(Struct, frozen=True, kw_only=True, omit_defaults=True, cache_hash=True):
    """The part of a map that play changes, and undo restores."""

    columns: int
    rows: int
    # Metres a square.
    scale: float = 1
    # The id of its stored picture and floor plan, if it came from a file.
    backdrop: str = ""
    walls: frozenset[Square] = frozenset()
    cover: tuple[Cover, ...] = ()
    doors: tuple[Door, ...] = ()
    # Where the players start, and then the opposition, if the map says.
    starts: tuple[Square, ...] = ()

    def __contains__(self, square: Square) -> bool:
        return 0 <= square.column < self.columns and 0 <= square.row < self.rows

    @property
    def open_doors(self) -> tuple[Square, ...]:
        return tuple(door.at for door in self.doors if door.is_open)

    def metres(self, start: Square, end: Square) -> float:
        # Rounded, so that 3 squares of 0.1 m are no more than 0.3 m.
        return round(math.dist(start, end) * self.scale, 6)

    def nearest_on_map(self, square: Square) -> Square:
        return Square(min(max(square.column, 0), self.columns - 1), min(max(square.row, 0), self.rows - 1))
