"""What /chase and /hitlocation ask for."""

from bot.model.people import Player
from bot.model.requests import Acting, Request


class RollHitLocation(Request, frozen=True):
    command = "/hitlocation"


class ChaseRequest(Request, frozen=True):
    """The base of all that /chase asks but a maneuver."""


class StartChase(ChaseRequest, frozen=True, kw_only=True):
    command = "/chase start"
    gm_only = True

    terrain: str = "normal"
    range: str = "medium"
    bids: bool = False
    # The id of the game whose chase it is. None is the default's.
    rules: str | None = None
    environment: str | None = None


class AddVehicle(ChaseRequest, frozen=True, kw_only=True):
    command = "/chase add"

    name: str
    side: str | None = None
    vehicle: str | None = None
    stats: str | None = None
    player: Player | None = None
    riders: str | None = None
    range: str | None = None
    count: int = 1


class SetChase(ChaseRequest, frozen=True, kw_only=True):
    command = "/chase set"

    name: str | None = None
    stats: str | None = None
    player: Player | None = None
    riders: str | None = None
    range: str | None = None
    terrain: str | None = None
    bids: bool | None = None
    environment: str | None = None
    threshold: int | None = None


class RemoveVehicle(ChaseRequest, frozen=True):
    command = "/chase remove"

    name: str


class Bid(ChaseRequest, frozen=True, kw_only=True):
    command = "/chase bid"

    speed: int
    actor: str | None = None


class NextChasePhase(ChaseRequest, frozen=True):
    command = "/chase next"


class ShowChase(ChaseRequest, frozen=True):
    command = "/chase status"


class EndChase(ChaseRequest, frozen=True):
    command = "/chase end"
    gm_only = True


class MakeManeuver(Acting, frozen=True, kw_only=True):
    command = "/chase maneuver"

    maneuver: str
    target: str | None = None
    pool_dice: int = 0
    stages: int | None = None
    threshold: int | None = None
    mishap_modifier: int = 0
