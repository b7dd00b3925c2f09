"""Where someone sits, and how a vehicle is going."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

Terrain = Literal["open", "light", "restricted", "tight"]
# What each adds to the threshold of a Vehicle Test.
TERRAINS: dict[Terrain, int] = {"open": 0, "light": 1, "restricted": 2, "tight": 4}
# The threshold of a Vehicle Test, before its terrain.
DIFFICULTIES = {"easy": 1, "average": 2, "hard": 3, "extreme": 4}


class Ride(Struct, frozen=True, kw_only=True, omit_defaults=True):
    # A person's
    vehicle: int | None = None  # the one that they are in
    as_driver: bool = False  # they are in it only because they were made its driver

    # A vehicle's
    under_way: bool = False
    metres: int = 0  # a round; 0 is its walking rate
    by_token: bool = False  # it is under way only while its token keeps moving
    driven: int = 0  # the last round whose Complex Action went on driving it
    terrain: Terrain = "open"


NO_RIDE = Ride()


def carried_over(ride: Ride, ids: Mapping[int, int]) -> Ride | None:
    """Into another fight, where everyone has a new id and rounds count anew."""
    if ride.vehicle is None:
        return replace(ride, driven=0)
    return replace(ride, vehicle=ids[ride.vehicle]) if ride.vehicle in ids else None
