"""A chase between vehicles of the fight. All but their ranges is the fight's own."""

from msgspec import Struct, field

from bot.rules.sr5.rows.chases import ENVIRONMENTS, RANGES, Environment
from bot.rules.sr5.state.ride import DIFFICULTIES, Terrain

SHORT, MEDIUM, LONG, EXTREME, LOST = range(5)


class Chase(Struct, frozen=True, kw_only=True, omit_defaults=True):
    environment: Environment = "speed"
    # The GM's, for an action that names none. Terrain is added to either.
    threshold: int = DIFFICULTIES["average"]
    # None leaves each vehicle its own.
    terrain: Terrain | None = None
    # The id of the vehicle that is being chased.
    quarry: int | None = None
    # Each pursuer's range from the quarry, by the vehicle's id.
    ranges: dict[int, int] = field(default_factory=dict)
    # Where a new pursuer starts.
    opening_range: int = MEDIUM

    @property
    def pursuers(self) -> list[int]:
        """Those still on the trail."""
        return [each for each, behind in self.ranges.items() if behind != LOST]

    @property
    def on_the_road(self) -> list[int]:
        return [self.quarry, *self.pursuers] if self.quarry else self.pursuers

    @property
    def is_over(self) -> bool:
        return self.quarry is not None and bool(self.ranges) and not self.pursuers

    def has(self, vehicle_id: int) -> bool:
        """Whether it is on the road in a chase that goes on."""
        return not self.is_over and vehicle_id in self.on_the_road

    def names(self, vehicle_id: int) -> bool:
        return vehicle_id == self.quarry or vehicle_id in self.ranges

    def range_between(self, one: int, other: int) -> int:
        """Two pursuers are as far apart as their ranges differ."""
        behind = self.ranges.get(one, SHORT), self.ranges.get(other, SHORT)
        return LOST if LOST in behind else abs(behind[0] - behind[1])

    def metres(self, band: int) -> int:
        return ENVIRONMENTS[self.environment].metres[band]


def range_name(band: int) -> str:
    return "lost" if band == LOST else RANGES[band]
