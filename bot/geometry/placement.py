"""Where everyone and everything is on a map, as it is stored."""

from collections.abc import Container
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
    # Those who still stand where the bot put them. They make way for anyone whom the GM places there.
    suggested: tuple[int, ...] = ()

    def moving(self, combatant_id: int, square: Square) -> Self:
        suggested = tuple(each for each in self.suggested if each != combatant_id)
        return replace(self, squares={**self.squares, combatant_id: square}, suggested=suggested)

    def suggesting(self, combatant_id: int, square: Square) -> Self:
        moved = self.moving(combatant_id, square)
        return replace(moved, suggested=(*moved.suggested, combatant_id))

    def of_only(self, ids: Container[int]) -> Self:
        return replace(
            self,
            squares={key: at for key, at in self.squares.items() if key in ids},
            dropped=tuple(each for each in self.dropped if each.owner in ids),
            suggested=tuple(each for each in self.suggested if each in ids),
        )

    def without(self, *ids: int) -> Self:
        return replace(self, squares={key: at for key, at in self.squares.items() if key not in ids})

    def dropping(self, owner: int, name: str, square: Square) -> Self:
        return replace(self, dropped=(*self.picking_up(owner, name).dropped, Dropped(owner, name, square)))

    def picking_up(self, owner: int, name: str) -> Self:
        left = (each for each in self.dropped if (each.owner, each.name) != (owner, name))
        return replace(self, dropped=tuple(left))


NOBODY_PLACED = Placement()
