"""What a game must provide for its chases to be played here."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Generic, Protocol

from bot.model.choices import Choice, Typing
from bot.model.encounter import BaseEncounter
from bot.model.people import Caller
from bot.model.record import Report
from bot.model.requests import Press, Request
from bot.model.step import Context, Outcome
from bot.rules.common.panels.pages import Chosen
from bot.rules.common.working_copy import E


@dataclass(frozen=True)
class Crash:
    """What a vehicle did not absorb, for the fight to deal to its riders."""

    # Their ids in the fight.
    riders: tuple[int, ...]
    # Its force as a bare number, for a fight in another game.
    power: int
    # Its damage code in the chase's own game, or "" for no damage.
    code: str


@dataclass(frozen=True)
class Dent:
    """Damage to a vehicle, for a fight that has the same vehicle."""

    # Its id in the chase.
    vehicle: int
    boxes: int


@dataclass(frozen=True)
class ChaseStep(Generic[E]):
    outcome: Outcome[E]
    crashes: Sequence[Crash] = ()
    dents: Sequence[Dent] = ()
    # The fight's ids of the drivers who made a maneuver.
    drivers: Sequence[int] = ()


class ChaseRules(Protocol[E]):
    """A chase runs alone, or beside the channel's `fight`, from which its riders come."""

    @property
    def name(self) -> str:
        """At the foot of its cards."""

    def start(self) -> E:
        """An empty chase, whose tag is these rules' id."""

    def resolve(
        self, chase: E, fight: BaseEncounter[Any] | None, request: Request, context: Context
    ) -> ChaseStep[E]:
        """Play one request, or raise a Refusal. Ending and showing the chase never get here."""

    def is_over(self, chase: E) -> bool:
        """Whether it has ended by itself."""

    def last_card(self, chase: E) -> Report:
        """How it ended."""

    def choices(
        self, chase: E, fight: BaseEncounter[Any] | None, typing: Typing, caller: Caller
    ) -> list[Choice]:
        """Every legal value of the /chase option being typed."""

    def panel(self, chase: E, press: Press, context: Context) -> Report | Chosen:
        """Answer a press on a private panel, as a ruleset that has panels does."""

    def tracker(self, chase: E) -> Report:
        """The road, and the order of play."""

    def waiting(self, chase: E) -> list[Report]:
        """The cards that have open prompts, to show again after an undo."""

    def snapshot(self, chase: E, *, alone: bool) -> dict[str, Any]:
        """Its keys of the terminal table's JSON. When it is `alone`, they include a fight's."""
