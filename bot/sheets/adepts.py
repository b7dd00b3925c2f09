"""Adept powers and drugs, which are known by their printed names."""

import re

from bot.errors import Refusal
from bot.model.names import fold
from bot.rules.sr5.characters.adepts import adept_power
from bot.rules.sr5.mechanics.drugs import STRONGEST_PATCH, Dose
from bot.rules.sr5.rows.adept_powers import ADEPT_POWERS, AdeptPowerRow
from bot.rules.sr5.rows.drugs import DRUGS, DrugRow
from bot.rules.sr5.state.foci import Focus
from bot.rules.sr5.state.powers import Power
from bot.sheets.draft import ATTRIBUTE_KEYS, Draft
from bot.sheets.skills import skill_named

IN_WEAPONS = ("critical-strike", "enhanced-accuracy")
_BRACKET = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
_LEVEL = re.compile(r"\s([0-9]{1,2})\s*$")


def adept_power_named(printed: str) -> AdeptPowerRow | None:
    """Without its brackets and its level, as in `Improved Ability (skill)` or `Improved Reflexes 2`."""
    name = fold(_LEVEL.sub("", _BRACKET.sub("", printed)))
    return next((row for row in ADEPT_POWERS if fold(row.name) == name), None)


def adept_powers_in(printed: str, level: int, subjects: list[str]) -> list[Power]:
    """No power, if it cannot be played. Its skill or attribute is in its brackets, or among `subjects`."""
    row = adept_power_named(printed)
    if row is None:
        return []
    if in_name := _LEVEL.search(printed):
        level = int(in_name[1])
    named = [_subject(row, each) for each in (*_BRACKET.findall(printed), *subjects)] if row.of else []
    try:
        return [adept_power(row, of, level) for of in list(filter(None, named)) or [""]]
    except Refusal:
        return []


def take_adept_power(draft: Draft, printed: str, level: int, subjects: list[str]) -> bool:
    """Whether it could be played."""
    powers = adept_powers_in(printed, level, subjects)
    for power in powers:
        draft.take_adept_power(power)
        _note_in_weapons(draft, power)
    return bool(powers)


def take_totalled_focus(draft: Draft, focus: Focus) -> None:
    """From a file whose totals have in them what a working qi focus lends."""
    draft.focus(focus)
    if focus.power:
        draft.qi_foci.append(focus)
    if focus.power and not focus.is_off:
        _note_in_weapons(draft, focus.power)


def _note_in_weapons(draft: Draft, power: Power) -> None:
    if power.id in IN_WEAPONS:
        draft.put("powers-in-weapons", 1)


def _subject(row: AdeptPowerRow, printed: str) -> str | None:
    if row.of == "skill":
        return skill_named(printed)
    return next((key for short, key in ATTRIBUTE_KEYS.items() if fold(printed) in (fold(short), key)), None)


def drug_named(printed: str) -> DrugRow | None:
    """Chummer writes `Slap Patch, Stim Patch`."""
    name = fold(printed).removeprefix("slappatch")
    return next((row for each, row in DRUGS.named if fold(each) == name), None)


def take_drug(draft: Draft, printed: str, rating: int) -> bool:
    if drug := drug_named(printed):
        draft.add("drugs", str(Dose(drug, min(rating, STRONGEST_PATCH) if drug.patch == "stim" else 0)))
    return drug is not None


def is_on_the_sheet(draft: Draft, printed: str) -> bool:
    """Whether it is an adept power or a drug that has been taken."""
    if row := adept_power_named(printed):
        lent = (focus.power for focus in draft.qi_foci if focus.power)
        return any(each.id == row.id for each in (*draft.adept_powers, *lent))
    drug = drug_named(printed)
    return drug is not None and any(each.startswith(drug.name) for each in draft.lists.get("drugs", ()))
