"""An adept's powers on a sheet.

What the passive ones add is put into the combatant's numbers when the stat line is read, so that no roll has
to look for it, and is taken out again before the line is changed or written.
"""

from collections import Counter
from collections.abc import Iterable

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.names import find
from bot.rules.sr5.rows.adept_powers import ADEPT_POWERS, AdeptPowerRow
from bot.rules.sr5.state.combatant import ATTRIBUTES, Combatant
from bot.rules.sr5.state.powers import Power
from bot.rules.sr5.state.skills import SKILL_NAMES

PHYSICAL_ATTRIBUTES = ("body", "agility", "reaction", "strength")
SUBJECTS = {"skill": SKILL_NAMES, "physical attribute": [(each, each) for each in PHYSICAL_ATTRIBUTES]}
EXAMPLES = {"skill": "blades", "physical attribute": "agility"}


def adept_power(row: AdeptPowerRow, of: str, level: int) -> Power:
    if row.of and not of:
        raise Refusal(f'{row.name} needs its {row.of}, as in powers="{row.name} ({EXAMPLES[row.of]})".')
    if of and not row.of:
        raise Refusal(f"{row.name} takes only a level. Leave out “{of[:40]}”.")
    if level > row.most_levels:
        raise Refusal(f"{row.name} goes up to level {row.most_levels}.")
    subject = find(of, SUBJECTS[row.of], row.of) if row.of else ""
    return Power(row.id, subject, max(level, 1) if row.most_levels > 1 else 0)


def bonuses_of(powers: Iterable[Power]) -> Counter[str]:
    bonuses = Counter[str]()
    for power in powers:
        if row := ADEPT_POWERS.rows.get(power.id):
            for key in (power.of,) if row.raises_subject else row.raises:
                bonuses[key] += power.level
    return bonuses


def with_passive_powers(who: Combatant) -> Combatant:
    granted = dict(bonuses_of(who.abilities.powers))
    if not granted:
        return who
    if "initiative-dice" in granted:
        # They do not add to an implant's.
        granted["initiative-dice"] = max(1 + granted["initiative-dice"] - who.stat("initiative-dice"), 0)
    raised = {key: who.stat(key) + bonus for key, bonus in granted.items()}
    return replace(who, stats=who.stats | raised, abilities=replace(who.abilities, granted=granted))


def without_passive_powers(who: Combatant) -> Combatant:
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
