"""The working copy on which one step is resolved.

Everything on it is frozen and replaced whole, so a refusal halfway leaves the real state alone.
"""

from typing import Any, Generic, Self, TypeVar

from msgspec.structs import replace

from bot.dice.source import RandomDice
from bot.errors import Refusal
from bot.model.encounter import BaseCombatant, BaseEncounter, C
from bot.model.people import REFEREE, Caller
from bot.model.record import Entry, Form, Note, Report, Roll, Tone, Verdict
from bot.model.step import Context, Ids, Outcome

E = TypeVar("E", bound=BaseEncounter[Any])


class WorkingCopy(Generic[E, C]):
    def __init__(self, encounter: E, context: Context) -> None:
        self.encounter = encounter
        self.context = context
        self.caller = context.caller
        self.entries: list[Entry] = []
        self.rolls: list[Roll] = []
        self.reports: list[Report] = []
        self.form: Form | None = None
        self.force = False

    @classmethod
    def looking_at(cls, encounter: E, caller: Caller = REFEREE) -> Self:
        """A working copy for a question that changes nothing. Its dice and ids count for nothing."""
        return cls(encounter, Context(caller, RandomDice(0), Ids()))

    def forbid(self, reason: str, *, secret: str = "", about: BaseCombatant | None = None) -> None:
        """What the rules do not allow is refused, unless the GM forces it in public view.

        `secret` is for the GM alone, unless it is `about` someone who is no hidden NPC.
        """
        if about and not self.encounter.hides(about):
            reason, secret = f"{reason} {secret}", ""
        if not self.force:
            raise Refusal(reason, secret=secret)
        self.note(f"GM override: {reason}", tone="warning")

    def __getitem__(self, combatant_id: int) -> C:
        combatant: C = self.encounter.combatants[combatant_id]
        return combatant

    def __contains__(self, combatant_id: object) -> bool:
        return combatant_id in self.encounter.combatants

    @property
    def everyone(self) -> list[C]:
        return list(self.encounter.combatants.values())

    def hides_from_caller(self, who: C) -> bool:
        """Whether their numbers are a secret from whoever is asking."""
        return not self.caller.is_gm and self.encounter.hides(who)

    def update(self, **fields: Any) -> None:
        self.encounter = replace(self.encounter, **fields)

    def put(self, combatant: C) -> C:
        combatants = {**self.encounter.combatants, combatant.id: combatant}
        self.encounter = replace(self.encounter, combatants=combatants)
        return combatant

    def change(self, combatant_id: int, /, **fields: Any) -> C:
        return self.put(replace(self[combatant_id], **fields))

    def flush_out(self, combatant_id: int) -> None:
        """Show an unseen NPC that something has caught, such as a blast."""
        self.encounter = self.encounter.showing([combatant_id])
        self.note(f"Now in sight: {self[combatant_id].name}.", tone="warning")

    def note(
        self,
        text: str = "",
        *,
        secret: str = "",
        about: BaseCombatant | None = None,
        tone: Tone = "plain",
        detail: bool = False,
        folded: bool = False,
    ) -> None:
        """Add a sentence. `secret` follows it for everyone, unless `about` is a hidden NPC."""
        if secret and not (about and self.encounter.hides(about)):
            text, secret = f"{text} {secret}".strip(), ""
        self.entries.append(Note(text, secret, tone, detail, folded))

    def working(self, text: str = "", *, secret: str = "", about: BaseCombatant | None = None) -> None:
        """Add a sum or a piece of bookkeeping, which only Details shows."""
        self.note(text, secret=secret, about=about, detail=True, folded=True)

    def remark(self, text: str) -> None:
        """A warning that blocks nothing, said once on a card."""
        if (warning := Note(text, tone="warning", detail=True)) not in self.entries:
            self.entries.append(warning)

    def verdict(self, text: str, tone: Tone = "plain") -> None:
        self.entries.append(Verdict(text, tone))

    def record(self, roll: Roll) -> Roll:
        """Put a roll on the card, veiled if a hidden NPC made it."""
        if not roll.veiled and roll.who in self and self.encounter.hides(self[roll.who or 0]):
            roll = replace(roll, veiled=True)
        self.entries.append(roll)
        self.rolls.append(roll)
        return roll

    def report(self, title: str, **fields: Any) -> None:
        """Close a card over the entries made since the last one."""
        self.reports.append(Report(title=title, entries=tuple(self.entries), **fields))
        self.entries = []

    def outcome(self) -> Outcome[E]:
        return Outcome(self.encounter, tuple(self.reports), tuple(self.rolls), form=self.form)
