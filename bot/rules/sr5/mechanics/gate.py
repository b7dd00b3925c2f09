"""The one place that says whether someone's state lets them do a thing.

An action names its deeds (data/deeds.toml). States (data/states.toml) and effects name those that they ban.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import NamedTuple

from bot.model.record import Note
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.effects import on_both_sides
from bot.rules.sr5.rows.deeds import DEEDS, STATES, Barring, with_broader
from bot.rules.sr5.rows.effects import EFFECTS
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.devices import is_shut_down
from bot.rules.sr5.state.effect import Effect
from bot.rules.sr5.state.encounter import Encounter
from bot.rules.sr5.state.matrix import interface_of

# Who is in each state of states.toml.
IS_IN: dict[str, Callable[[Encounter, Combatant], bool]] = {
    "dead": lambda _, who: who.status == "dead" and not who.has("last-action"),
    "down": lambda _, who: who.status == "down" and not who.has("last-action"),
    "subdued": Encounter.is_subdued,
    "helpless": lambda _, who: who.has("entangled") and not who.rating("agility"),
    "overcome": lambda _, who: bool(who.effects) and who.is_overcome,
    "bodiless": lambda _, who: who.traits.rated,
    "shut-down": lambda _, who: bool(who.effects) and is_shut_down(who),
    "unaware": lambda _, who: who.unaware,
}


class Bar(NamedTuple):
    """One state of one combatant, and the deed that it stands in the way of."""

    who: Combatant
    state: Barring
    deed: str

    @property
    def cause(self) -> str:
        if self.state.id in ("dead", "down") and self.who.traits.conjured:
            return f"{self.who.name} is disrupted"
        wrecked = self.state.id == "dead" and not self.who.traits.alive
        return f"{self.who.name} is {'wrecked' if wrecked else self.state.called or self.state.name}"

    @property
    def refusal(self) -> str:
        return f"{self.cause} and cannot {DEEDS[self.deed].name}. {self.state.way_out}".strip()


def bars(encounter: Encounter, who: Combatant, *deeds: str) -> Iterator[Bar]:
    """All that bars one action made of these deeds. What bars a driver bars their vehicle."""
    asked, operator = with_broader(deeds), encounter.operator(who)
    for each in (who,) if operator.id == who.id else (who, operator):
        for state, bans in _states_of(encounter, each, _states_that_ban(asked)):
            deed = next((ban for ban in bans if ban in asked), None)
            if deed and asked.isdisjoint(state.allows) and (each is who or _reaches_machines(each, state)):
                yield Bar(each, state, deed)


def _reaches_machines(operator: Combatant, state: Barring) -> bool:
    return not (state.spares_machines or (state.of_the_body and interface_of(operator) != "ar"))


def barring(encounter: Encounter, who: Combatant, *deeds: str) -> Bar | None:
    return next(bars(encounter, who, *deeds), None)


def may(encounter: Encounter, who: Combatant, *deeds: str) -> bool:
    return barring(encounter, who, *deeds) is None


def why_barred(encounter: Encounter, who: Combatant, *deeds: str) -> str:
    """The refusal, or nothing if they may."""
    bar = barring(encounter, who, *deeds)
    return bar.refusal if bar else ""


def require_free(fight: Fight, combatant_id: int, *deeds: str) -> None:
    if refusal := why_barred(fight.encounter, fight[combatant_id], *deeds):
        forbid_once(fight, refusal)


def forbid_once(fight: Fight, refusal: str) -> None:
    """One action may be asked about several times, and the GM overrides it only once."""
    said = (entry.text for entry in fight.entries if isinstance(entry, Note))
    if not (fight.force and any(text.endswith(refusal) for text in said)):
        fight.forbid(refusal)


def suspended(encounter: Encounter, who: Combatant, effects: Iterable[Effect]) -> list[str]:
    """The ids of those effects that do nothing for now, because the deed that they consist of is barred.

    It is asked of a machine, not of its driver, whose own body may be limp in VR.
    """
    rows = (EFFECTS[effect.id] for effect in effects)
    return [row.id for row in rows if row.works_by and not may(encounter, who, row.works_by)]


@cache
def _states_that_ban(deeds: frozenset[str]) -> tuple[Barring, ...]:
    return tuple(state for state in STATES if not deeds.isdisjoint(state.bans))


def _states_of(
    encounter: Encounter, who: Combatant, among: tuple[Barring, ...]
) -> Iterator[tuple[Barring, tuple[str, ...]]]:
    """Those `among` the states that they are in, and their effects, each with its bans."""
    for state in among:
        if IS_IN[state.id](encounter, who):
            yield state, state.bans
    for effect in who.effects:
        row = EFFECTS[effect.id]
        if row.bans:
            yield row, row.bans
        if row.both_bans and on_both_sides(who, effect.id):
            yield row, row.both_bans
