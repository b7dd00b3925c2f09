"""Where things are: the only way in which a rule learns a range, or who is in a blast, a zone or a melee."""

from functools import cache
from typing import Literal, Protocol

from bot.geometry.squares import Point, Square
from bot.rules.sr5.engine.typed_positions import TypedPositions
from bot.rules.sr5.state.combatant import Combatant, Cover
from bot.rules.sr5.state.encounter import Encounter
from bot.rules.sr5.state.field import Cloud, Grenade, Zone
from bot.rules.sr5.state.scene import Distance


class Positions(Protocol):
    """Combatants are given by id. The methods that move something return it moved, for the rule to store."""

    def distance(self, one: int, other: int) -> Distance: ...

    def distance_to(self, combatant_id: int, square: Square) -> Distance: ...

    def sees(self, viewer: int, target: int) -> bool: ...

    def cover(self, attacker: int, target: int) -> Cover:
        """What the place gives the target, leaving aside any that they have taken."""

    def in_melee(self, combatant_id: int) -> bool:
        """Whether they are in close combat, leaving aside any hold."""

    def within_reach(self, combatant_id: int, before: int | None = None) -> set[int]:
        """Who is likeliest to be able to strike them. `before` is an exchange whose start is asked about."""

    def in_spread(self, attacker_id: int, named: list[int], width: float) -> list[int]:
        """Whom a shotgun's spread covers, when it is fired at those named."""

    def behind(self, attacker_id: int, front_id: int) -> int | None:
        """Who is next in the line of fire, if that is known."""

    def cone(self, firer_id: int, far_end: Square, width: int) -> tuple[Point, ...]: ...

    def is_under_fire(self, zone: Zone, square: Square, *, or_beside: bool = False) -> bool: ...

    def inside(self, zone: Zone) -> tuple[int, ...]: ...

    def beside(self, zone: Zone) -> tuple[int, ...]: ...

    def from_blast(self, grenade: Grenade) -> dict[int, int]:
        """Everyone near it, with their metres from it."""

    def in_cloud(self, cloud: Cloud) -> tuple[int, ...]: ...

    def with_cloud_place(self, cloud: Cloud, combatant_id: int, *, inside: bool) -> Cloud:
        """The cloud, once they are said to be in it or not. Where the map puts them in it, they stay so."""

    def is_clouded(self, cloud: Cloud, square: Square) -> bool: ...

    def looks_through(self, cloud: Cloud, viewer: int, target: int | Square | None) -> bool:
        """Whether the cloud is at either end of the line of sight, or anywhere along it."""

    def with_distance(self, one: int, other: int, distance: Distance) -> Combatant:
        """`one`, once the range to the other has been given."""

    def with_place(
        self, zone: Zone, combatant_id: int, place: Literal["inside", "beside", "clear"]
    ) -> Zone: ...

    def with_metres(self, grenade: Grenade, metres: dict[int, int]) -> Grenade:
        """The grenade, with these combatants now so far from it and the others where they were."""

    def left_by(self, grenade: Grenade, combatant_id: int) -> Grenade:
        """The grenade, without what was known of someone who has moved."""

    def moved_to(self, grenade: Grenade, metres: dict[int, int]) -> Grenade:
        """The grenade at another spot, which is so far from these combatants."""

    def scattered(self, grenade: Grenade, metres_off: int, degrees: int) -> Grenade:
        """`degrees` are clockwise from its line of flight."""


def positions_in(encounter: Encounter) -> Positions:
    return TypedPositions(encounter) if encounter.map is None else _map_positions()(encounter)


@cache
def _map_positions() -> type[TypedPositions]:
    # Here, so that a table without a map never loads shapely.
    from bot.rules.sr5.engine.map_positions import MapPositions

    return MapPositions
