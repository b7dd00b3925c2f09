"""The `with` list."""

from collections.abc import Iterable

from bot.model.names import split_list
from bot.model.terms import Term, nonzero
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.rows.actions import SWITCHES


def read_switches(text: str | None) -> tuple[str, ...]:
    return tuple(dict.fromkeys(SWITCHES.find(item).id for item in split_list(text))) if text else ()


def check_switches(fight: Fight, switches: tuple[str, ...], *, melee: bool) -> None:
    for switch in switches:
        row = SWITCHES[switch]
        if row.driving:
            fight.forbid(f"{row.name} applies only to a Vehicle Test. Leave it out of with.")
        if row.only == ("ranged" if melee else "melee"):
            fight.forbid(f"{row.name} applies only to {row.only} attacks. Leave it out of with.")


def attack_terms(switches: Iterable[str]) -> tuple[Term, ...]:
    return nonzero(*[Term(SWITCHES[each].name.lower(), SWITCHES[each].dice) for each in switches])


def defense_terms(switches: Iterable[str]) -> tuple[Term, ...]:
    return nonzero(*[Term(SWITCHES[each].name.lower(), SWITCHES[each].defense) for each in switches])
