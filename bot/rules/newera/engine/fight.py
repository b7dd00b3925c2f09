"""The working copy of a NewEra encounter."""

from typing import Any

from msgspec.structs import replace

from bot.model.record import Note, Roll, RollKind
from bot.model.terms import Pool, Term
from bot.rules.common.working_copy import WorkingCopy
from bot.rules.newera.state.combatant import Combatant
from bot.rules.newera.state.encounter import Action, DeclaredAct, Encounter, Strike
from bot.rules.newera.state.formula import Formula


class Fight(WorkingCopy[Encounter, Combatant]):
    # The action whose button was pressed, so that its next card is drawn over that one.
    pressed: int | None = None

    def require_able(self, who: Combatant) -> None:
        if state := who.barred_from("actions"):
            self.forbid(f"{who.name} is {state} and cannot act.")

    def take_notes(self) -> tuple[Note, ...]:
        notes = tuple(entry for entry in self.entries if isinstance(entry, Note))
        self.entries = []
        return notes

    def action(self, action_id: int) -> Strike | DeclaredAct | None:
        return next((each for each in self.encounter.actions if each.id == action_id), None)

    def revise(self, action: Action, **fields: Any) -> None:
        actions = self.encounter.actions
        self.update(
            actions=tuple(replace(each, **fields) if each.id == action.id else each for each in actions)
        )

    def close_prompts(self, action: Action) -> None:
        self.update(prompts=tuple(each for each in self.encounter.prompts if each.action != action.id))

    def forget(self, action: Action) -> None:
        self.close_prompts(action)
        self.update(actions=tuple(each for each in self.encounter.actions if each.id != action.id))

    def amount(self, who: Combatant, formula: Formula, kind: RollKind, label: str, *bonuses: Term) -> int:
        """Add up a formula, on the card unless it is a bare number."""
        faces = self.context.dice.draw(formula.number, formula.sides)
        pool = Pool().plus(Term("flat", formula.flat), *bonuses)
        total = max(sum(faces) + pool.total, 0)
        if faces or bonuses:
            self.record(
                Roll(
                    kind=kind,
                    by=who.name,
                    who=who.id,
                    label=label,
                    pool=pool,
                    size=len(faces),
                    faces=faces,
                    total=total,
                    formula=formula.dice,
                )
            )
        return total
