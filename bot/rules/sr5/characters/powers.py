"""The stat key `powers`."""

import re
from collections.abc import Iterable
from typing import Any

from bot.errors import Refusal
from bot.model.names import clean_name, find, fold, matches
from bot.rules.common.tables import RuleTable
from bot.rules.sr5.characters.adepts import adept_power
from bot.rules.sr5.mechanics.magic.servants import servants_of
from bot.rules.sr5.rows.adept_powers import ADEPT_POWERS, AdeptPowerRow
from bot.rules.sr5.rows.powers import POWERS, PowerRow
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.powers import Power

# Every table whose rows the key may name.
POWER_TABLES: tuple[RuleTable[Any], ...] = (POWERS, ADEPT_POWERS)
# Of these subjects the rules know. An immunity or an allergy to anything else is the GM's.
PLAYED_SUBJECTS = ("fire", "water", "electricity", "cold", "acid", "toxins", "howls")
OF_ANYTHING = ("immunity", "allergy")
_ITEM = re.compile(r"(?P<name>[^/(]+?)\s*(?:[/(]\s*(?P<of>[^()/]+?)\s*\)?)?(?:[\s/]+(?P<level>[0-9]{1,2}))?")

# As the books print it: Improved Ability 2 (Pistols).
_LEVEL_FIRST = re.compile(r"\s([0-9]{1,2})\s*(\([^()]+\))$")


def read_powers(items: Iterable[str]) -> tuple[Power, ...]:
    """Of two that differ only in level, the later holds."""
    return tuple({(each.id, each.of): each for each in map(read_power, items)}.values())


def read_power(item: str) -> Power:
    if not (match := _ITEM.fullmatch(_LEVEL_FIRST.sub(r" \2 \1", item))):
        raise Refusal(f'I cannot read “{item[:60]}”. List powers as in powers="fear, engulf (water)".')
    named = [each for table in POWER_TABLES for each in table.named]
    name, of = (match["name"], match["of"]) if match["of"] else _without_brackets(match["name"], named)
    row = find(name, named, "power")
    level = int(match["level"] or 0)
    if of.isdecimal() and len(of) < 3 and not level:
        of, level = "", int(of)
    if isinstance(row, AdeptPowerRow):
        return adept_power(row, of, level)
    if of and isinstance(row, PowerRow) and row.of:
        of = find(of, [(each, each) for each in row.of], f"element of {row.name}")
    return Power(row.id, of and clean_name(of, "power's subject").lower(), level)


def _without_brackets(typed: str, named: list[tuple[str, Any]]) -> tuple[str, str]:
    """A power and its subject, from `attribute boost agility`."""
    if not matches(typed, named):
        words = typed.split()
        with_subjects = {fold(name) for name, row in named if row.of or row.id in OF_ANYTHING}
        for cut in range(len(words) - 1, 0, -1):
            if fold(name := " ".join(words[:cut])) in with_subjects:
                return name, " ".join(words[cut:])
    return typed, ""


def is_the_gms(power: Power) -> bool:
    if power.id in OF_ANYTHING:
        return power.of not in PLAYED_SUBJECTS
    return power.id in POWERS and POWERS[power.id].use == "gm"


def power_name(power: Power) -> str:
    name: str = next(table[power.id].name for table in POWER_TABLES if power.id in table)
    return name + (f" ({power.of})" if power.of else "") + (f" {power.level}" if power.level else "")


def power_lists(who: Combatant) -> dict[str, list[str]]:
    """For a sheet, by heading."""
    powers = who.abilities.powers
    return {
        "Powers": [power_name(each) for each in powers if not is_the_gms(each)],
        "Powers that are the GM's": [power_name(each) for each in powers if is_the_gms(each)],
        "Spirits": [f"{each.name} ({each.terms})" for each in servants_of(who, sprites=False)],
        "Sprites": [f"{each.name} ({each.terms})" for each in servants_of(who, sprites=True)],
    }
