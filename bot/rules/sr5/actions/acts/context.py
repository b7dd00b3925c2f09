"""One /act under way."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from msgspec import field

from bot.errors import Refusal
from bot.model.names import find
from bot.model.record import Roll
from bot.model.terms import Pool
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.budget import take_action, take_interrupt
from bot.rules.sr5.mechanics.declaration import Declaration
from bot.rules.sr5.mechanics.pools import action_test
from bot.rules.sr5.rows.actions import ActRow
from bot.rules.sr5.rows.base import Cost
from bot.rules.sr5.rows.effects import Scope
from bot.rules.sr5.state.combatant import Combatant


class ActDeclaration(Declaration, frozen=True, kw_only=True):
    row: ActRow
    # Each target's id, with its metres from a grenade: 0 unless `gives_metres`.
    targets: dict[int, int] = field(default_factory=dict)
    gives_metres: bool = False
    # Left as typed, since each act has its own kind: metres, a weapon, a firing mode.
    value: str | None = None
    reagents: int | None = None


@dataclass
class ActContext:
    """Its row's cost is paid when it is done, unless its procedure has paid already.

    `tending` is set by a First Aid test, the one action that does not make a wound bleed.
    """

    fight: Fight
    declared: ActDeclaration
    actor_id: int
    targets: list[Combatant]
    paid: bool = False
    tending: bool = False

    @property
    def row(self) -> ActRow:
        return self.declared.row

    @property
    def actor(self) -> Combatant:
        return self.fight[self.actor_id]

    @property
    def subject(self) -> Combatant:
        """Whom it is done to: the target, or else the actor."""
        return self.fight[self.targets[0].id] if self.targets else self.actor

    def pay(self, cost: Cost | None = None, *, aiming: bool = False) -> None:
        if self.paid:
            return
        self.paid = True
        if self.row.cost == "interrupt":
            take_interrupt(self.fight, self.actor_id, self.row.name, self.row.initiative)
        else:
            take_action(
                self.fight,
                self.actor_id,
                cost or self.row.cost,
                aiming=aiming,
                tending=self.tending,
            )

    def did(self, what: str, *, well: bool | None = None) -> None:
        self.fight.verdict(
            f"{self.actor.name} {what}", "plain" if well is None else "good" if well else "warning"
        )

    def value_among(self, values: Iterable[str], default: str | None = None) -> str:
        values = list(values)
        if not self.declared.value and default is None:
            raise Refusal(f"{self.row.name} needs a value: {self.row.value}, as in value:{values[0]}.")
        return find(
            self.declared.value or default or "",
            [(each, each) for each in values],
            f"value of {self.row.name}",
        )

    def metres(self) -> int | None:
        if not self.declared.value:
            return None
        if not (
            match := re.fullmatch(r"\s*([0-9]{1,4})\s*(?:m|met(?:er|re)s?)?\s*", self.declared.value.lower())
        ):
            raise Refusal(f"{self.row.name} takes whole metres, as in value:8.")
        return int(match[1])

    def test(
        self,
        pool: Pool,
        limit: int | None,
        threshold: int | None = None,
        *,
        scopes: Collection[Scope] = (),
        ignoring: Collection[str] = (),
    ) -> Roll:
        key = f"{self.row.id} {self.actor_id}"
        return action_test(
            self.fight,
            key,
            self.actor_id,
            pool,
            self.declared,
            limit=limit,
            threshold=threshold,
            scopes=scopes,
            ignoring=ignoring,
            against=self.targets[0].id if self.targets else None,
            label=self.row.name,
        )
