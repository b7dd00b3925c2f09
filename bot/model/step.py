"""What goes into resolving one step, and what comes out."""

from typing import Generic, TypeVar

from msgspec import Struct

from bot.dice.source import Dice
from bot.errors import Refusal, Stale
from bot.model.gear import Gear
from bot.model.imposed import Situate
from bot.model.people import Caller
from bot.model.record import Form, Offer, Report, Roll
from bot.model.requests import Press, Request
from bot.model.stored import pack

S_co = TypeVar("S_co", covariant=True)


class Ids:
    """A channel's counter. It lies outside what undo restores, so an id is never given twice."""

    def __init__(self, last: int = 0) -> None:
        self.last = last

    def next(self) -> int:
        self.last += 1
        return self.last


class Memo(Struct, frozen=True, kw_only=True, omit_defaults=True, tag=True):
    """What a button outside any encounter needs, kept as an expiring row under its step's id."""

    id: int


class Retry(Memo, frozen=True, kw_only=True):
    """Packed requests, one of which a button will make, once, as if the presser had typed it."""

    requests: tuple[bytes, ...]


def retry_offers(step: int, labelled: dict[str, Request]) -> tuple[Retry, tuple[Offer, ...]]:
    memo = Retry(id=step, requests=tuple(pack(request) for request in labelled.values()))
    offers = (Offer(label, Press("memo", "retry", step, str(n))) for n, label in enumerate(labelled))
    return memo, tuple(offers)


class RefusalWithButtons(Refusal):
    def __init__(self, text: str, offers: tuple[Offer, ...]) -> None:
        super().__init__(text)
        self.offers = offers


class OutOfOrder(RefusalWithButtons, Stale):
    """An answer that must wait for an earlier one, whose buttons come with the refusal."""


class RefusalWithWayOut(Refusal):
    """A refusal whose card has a button that makes another request instead."""

    def __init__(self, text: str, label: str, request: Request) -> None:
        super().__init__(text)
        self.label = label
        self.request = request


class Context(Struct, frozen=True):
    """All that the rules may know of the world."""

    caller: Caller
    dice: Dice
    ids: Ids
    step: int = 0
    now: float = 0
    memo: Memo | None = None  # the one that a pressed button names
    # For the Edge… page: the memos of the latest free rolls, newest first.
    free_rolls: tuple[Memo, ...] = ()
    # What a chase imposes on an attack. None when there is no chase.
    situate: Situate | None = None
    # The caller's own weapons. They are loaded only for a request that may name one.
    gear: Gear = ()
    # Whether a card needs only the offers that it draws. A script may also press those of its panels.
    drawn_offers_only: bool = False


class Outcome(Struct, Generic[S_co], frozen=True):
    """The new state and the record."""

    state: S_co
    reports: tuple[Report, ...] = ()
    rolls: tuple[Roll, ...] = ()  # those that this step made or changed
    memo: Memo | None = None
    form: Form | None = None

    def with_state(self, state: "T") -> "Outcome[T]":
        return Outcome(state, self.reports, self.rolls, self.memo, self.form)


T = TypeVar("T")
