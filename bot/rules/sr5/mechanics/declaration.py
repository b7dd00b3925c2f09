"""What every action declares: a request's words, read once into ids and numbers."""

from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from bot.model.imposed import Imposed
from bot.rules.sr5.mechanics.distances import read_distance
from bot.rules.sr5.mechanics.switches import read_switches
from bot.rules.sr5.state.scene import Distance

FROM_VEHICLE, AT_VEHICLE = "moving-vehicle", "target-in-vehicle"


class Declaration(Struct, frozen=True, kw_only=True):
    # The ids of the switches that apply: those typed, then those of a chase.
    switches: tuple[str, ...] = ()
    modifier: int = 0
    # Whether Edge is spent on Push the Limit before the roll.
    pushes: bool = False

    def including(self, switch: str) -> Self:
        return self if switch in self.switches else replace(self, switches=(*self.switches, switch))


def declared_switches(typed: str | None, imposed: Imposed) -> tuple[str, ...]:
    return tuple(dict.fromkeys((*read_switches(typed), *imposed_switches(imposed))))


def imposed_switches(imposed: Imposed) -> list[str]:
    switches = {FROM_VEHICLE: imposed.from_vehicle, AT_VEHICLE: imposed.at_vehicle}
    return [switch for switch, applies in switches.items() if applies]


def declared_distance(typed: str | None, imposed: Imposed) -> Distance | None:
    """None leaves the range as it was last known."""
    if typed:
        return read_distance(typed)
    if imposed.band is None:
        return None
    return Distance(band=imposed.band) if imposed.metres is None else Distance(imposed.metres)
