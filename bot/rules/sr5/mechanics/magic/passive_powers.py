"""An adept's powers on a sheet, their own and those of qi foci.

What the passive ones add is put into the combatant's numbers when the stat line is read, so that no roll has
to look for it, and is taken out again before the line is changed or written.
"""

from collections import Counter
from collections.abc import Collection, Iterable

from msgspec.structs import replace

from bot.rules.sr5.rows.adept_powers import ADEPT_POWERS
from bot.rules.sr5.state.combatant import ATTRIBUTES, Combatant
from bot.rules.sr5.state.foci import Focus
from bot.rules.sr5.state.powers import Power


def bonuses_of(powers: Iterable[Power]) -> Counter[str]:
    bonuses = Counter[str]()
    for power in powers:
        if row := ADEPT_POWERS.rows.get(power.id):
            for key in (power.of,) if row.raises_subject else row.raises:
                bonuses[key] += power.level
    return bonuses


def with_passive_powers(who: Combatant) -> Combatant:
    who = _with_qi_powers(who)
    granted = dict(bonuses_of(who.abilities.powers))
    if not granted:
        return who
    if "initiative-dice" in granted:
        # They do not add to an implant's.
        granted["initiative-dice"] = max(1 + granted["initiative-dice"] - who.stat("initiative-dice"), 0)
    raised = {key: who.stat(key) + bonus for key, bonus in granted.items()}
    return replace(who, stats=who.stats | raised, abilities=replace(who.abilities, granted=granted))


def _with_qi_powers(who: Combatant) -> Combatant:
    """Of a power that they have twice, the higher level holds."""
    own = who.abilities.powers
    lent = [focus.power for focus in who.abilities.foci if focus.power and not focus.is_off]
    if not lent:
        return who
    best = {(each.id, each.of): each for each in sorted([*own, *lent], key=lambda each: each.level)}
    return replace(who, abilities=replace(who.abilities, powers=tuple(best.values()), own_powers=own))


def with_foci_switched(who: Combatant, foci: Collection[Focus], *, to_off: bool) -> Combatant:
    who = without_passive_powers(who)
    switched = tuple(replace(each, is_off=to_off) if each in foci else each for each in who.abilities.foci)
    return with_passive_powers(replace(who, abilities=replace(who.abilities, foci=switched)))


def without_passive_powers(who: Combatant) -> Combatant:
    if (own := who.abilities.own_powers) is not None:
        who = replace(who, abilities=replace(who.abilities, powers=own, own_powers=None))
    if not who.abilities.granted:
        return who
    stats = less_bonuses(who.stats, who.abilities.granted)
    return replace(who, stats=stats, abilities=replace(who.abilities, granted={}))


def less_bonuses(totals: dict[str, int], bonuses: dict[str, int]) -> dict[str, int]:
    """A total that is too low to have had its bonus in it stops at the least that it can be."""
    own = dict(totals)
    for key in totals.keys() & bonuses.keys():
        least = 1 if key in (*ATTRIBUTES, "initiative-dice") else 0
        own[key] = totals[key] - bonuses[key]
        if key != "defense-dice":
            own[key] = max(own[key], least)
        if not own[key]:
            del own[key]
    return own
