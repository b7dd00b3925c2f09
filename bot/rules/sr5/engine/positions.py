"""Where things are: the only way in which a rule learns a range, or who is in a blast, a zone or a melee."""

from typing import Literal, Protocol

from bot.rules.sr5.engine.typed_positions import TypedPositions
from bot.rules.sr5.state.combatant import Combatant, Distance
from bot.rules.sr5.state.encounter import Encounter, Grenade, Zone


class Positions(Protocol):
    """Combatants are given by id. The methods that move something return it moved, for the rule to store."""

    def distance(self, one: int, other: int) -> Distance: ...

    def in_melee(self, combatant_id: int) -> bool:
        """Whether they are in close combat, leaving aside any hold."""

    def within_reach(self, combatant_id: int, before: int | None = None) -> set[int]:
        """Who is likeliest to be able to strike them. `before` is an exchange whose start is asked about."""

    def in_spread(self, attacker_id: int, named: list[int]) -> list[int]:
        """Whom a shotgun's spread covers, when it is fired at those named."""

    def inside(self, zone: Zone) -> tuple[int, ...]: ...

    def beside(self, zone: Zone) -> tuple[int, ...]: ...

    def from_blast(self, grenade: Grenade) -> dict[int, int]:
        """Everyone near it, with their metres from it."""

    def with_distance(self, one: int, other: int, distance: Distance) -> Combatant:
        """`one`, once the range to the other has been given."""

    def with_place(
        self, zone: Zone, combatant_id: int, place: Literal["inside", "beside", "clear"]
    ) -> Zone: ...

    def with_metres(self, grenade: Grenade, metres: dict[int, int]) -> Grenade:
        """The grenade, with these combatants now so far from it and the others where they were."""

    def moved_to(self, grenade: Grenade, metres: dict[int, int]) -> Grenade:
        """The grenade at another spot, which is so far from these combatants."""

    def scattered(self, grenade: Grenade, metres_off: int) -> Grenade: ...


def positions_in(encounter: Encounter) -> Positions:
    return TypedPositions(encounter)
