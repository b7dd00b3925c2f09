"""The options that several commands share."""

from bot.errors import Refusal
from bot.model.names import split_list
from bot.rules.common.roster import find_combatants
from bot.rules.common.tables import RuleTable
from bot.rules.newera.engine.fight import Fight
from bot.rules.newera.rows import (
    ATTACKS,
    DAMAGE_TYPES,
    SWITCHES,
    find_row,
)
from bot.rules.newera.state.combatant import Combatant

BY_EAR, PERCEPTION = "by-ear", "perception"
# A kind of attack and a damage type may be switches too: with:two-handed,piercing.
WITH = RuleTable(
    SWITCHES.what,
    [*SWITCHES, *(row for row in ATTACKS if row.hands), *(row for row in DAMAGE_TYPES if row.armor == "all")],
)


def read_switches(text: str | None, *, perceiving: bool = False) -> tuple[str, ...]:
    switches = tuple(dict.fromkeys(find_row(item, WITH).id for item in split_list(text)))
    if BY_EAR in switches and not perceiving:
        raise Refusal("with:by ear belongs to /act action:perception. Leave it out.")
    return switches


def one_target(fight: Fight, typed: str) -> Combatant:
    target, *others = find_combatants(fight.encounter, typed)
    if others:
        raise Refusal(f"A NewEra action has one target, as in target:{target.name}.")
    return target
