"""What a game must provide to be played here."""

from collections.abc import Sequence
from typing import Any, Protocol, runtime_checkable

from bot.model.choices import Choice, Typing
from bot.model.odds_requests import AskOdds, OddsQuestion
from bot.model.people import Caller
from bot.model.record import Entry, Report
from bot.model.requests import Attack, Press, Request, RollDice
from bot.model.step import Context, Memo, Outcome
from bot.rules.common.characters import CharacterRules
from bot.rules.common.preparing import PreparingRules
from bot.rules.common.settings import Setting
from bot.rules.common.setup import Setup
from bot.rules.common.tables import RuleTable
from bot.rules.common.unseen import UnseenRules
from bot.rules.common.working_copy import E


class Ruleset(Protocol[E]):
    @property
    def name(self) -> str:
        """The game's name, at the foot of its cards."""

    @property
    def settings(self) -> Sequence[Setting]:
        """What /combat settings offers."""

    @property
    def tables(self) -> Sequence[RuleTable[Any]]:
        """The rows that /rule and the reference pages show."""

    @property
    def characters(self) -> CharacterRules[E, Any]:
        """Its saved characters and templates."""

    @property
    def setup(self) -> Setup:
        """What the opening card offers."""

    @property
    def unseen(self) -> UnseenRules:
        """How its unseen NPCs keep time."""

    @property
    def preparing(self) -> PreparingRules:
        """How its NPCs go from one fight to another."""

    @property
    def memos(self) -> tuple[type[Memo], ...]:
        """The kinds of memo that its rolls keep, whose buttons come back to `roll`."""

    def start(self) -> E:
        """An empty encounter, whose tag is this ruleset's id."""

    def resolve(self, encounter: E, request: Request, context: Context) -> Outcome[E]:
        """Play one request, or raise a Refusal. Starting, ending, settings and undo never get here."""

    def claims(self, request: RollDice | AskOdds) -> bool:
        """Whether an option makes this roll or plain test the game's own in any channel."""

    def reads(self, request: RollDice | AskOdds) -> bool:
        """Whether the game has a meaning for this roll or plain test, when nobody claims it."""

    def roll(
        self, encounter: E | None, request: RollDice | Attack | Press, context: Context
    ) -> Outcome[E | None]:
        """Play what needs no fight: a /roll, a button of one of `memos`, or a free-form attack.

        Only the default game is given the attack. A state of None leaves the fight as it was.
        """

    def plain_odds(self, encounter: E | None, question: AskOdds, context: Context) -> Report:
        """The chances of one test."""

    def attack_odds(self, encounter: E | None, question: OddsQuestion, context: Context) -> Outcome[None]:
        """/odds with a target, and /advise."""

    def choices(self, encounter: E, typing: Typing, caller: Caller) -> list[Choice]:
        """Every legal value of the option being typed. A Refusal offers none."""

    def tracker(self, encounter: E) -> Report:
        """The order of play, as `Row` entries. Its first offer moves play on."""

    def turn_card(self, encounter: E) -> Report | None:
        """The present turn's card as it would be posted now, without news. None if it is nobody's turn."""

    def waiting(self, encounter: E) -> list[Report]:
        """The cards that have open prompts, to show again after an undo."""

    def snapshot(self, encounter: E) -> dict[str, Any]:
        """The `turn` and `combatants` keys of the terminal table's JSON."""


@runtime_checkable
class HasPrivateView(Protocol):
    def private_view(self, encounter: Any, caller: Caller) -> Sequence[Entry]:
        """What My view adds under the tracker, for this caller alone."""
