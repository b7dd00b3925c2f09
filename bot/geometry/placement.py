"""Where everyone and everything is on a map, as it is stored."""

from typing import Self

from msgspec import Struct, field
from msgspec.structs import replace

from bot.geometry.squares import Square


class Dropped(Struct, frozen=True, array_like=True):
    """A weapon on the floor."""

    # The id of the combatant whose it is.
    owner: int
    name: str
    at: Square


class Placement(Struct, frozen=True, kw_only=True, omit_defaults=True):
    # By combatant id. Whoever is missing is off the map, and plays as if there were none.
    squares: dict[int, Square] = field(default_factory=dict)
    dropped: tuple[Dropped, ...] = ()

    def moving(self, combatant_id: int, square: Square) -> Self:
        return replace(self, squares={**self.squares, combatant_id: square})

    def without(self, combatant_id: int) -> Self:
        return replace(self, squares={key: at for key, at in self.squares.items() if key != combatant_id})

    def dropping(self, owner: int, name: str, square: Square) -> Self:
        return replace(self, dropped=(*self.picking_up(owner, name).dropped, Dropped(owner, name, square)))

    def picking_up(self, owner: int, name: str) -> Self:
        left = (each for each in self.dropped if (each.owner, each.name) != (owner, name))
        return replace(self, dropped=tuple(left))


NOBODY_PLACED = Placement()
