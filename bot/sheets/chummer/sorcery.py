"""A Chummer character's spells and foci."""

import re
from xml.etree.ElementTree import Element

from bot.errors import Refusal
from bot.model.names import MAX_NAME
from bot.rules.sr5.characters.foci import read_focus
from bot.rules.sr5.rows.spellbook import CASTABLE
from bot.rules.sr5.state.foci import CATEGORIES, FOCUS_KINDS
from bot.sheets.draft import Draft, drain_in, tidy_name
from bot.sheets.nodes import english, flag, is_equipped, items, number
from bot.sheets.traits import rating_in

DURATIONS = {"I": "instant", "S": "sustained", "P": "permanent"}


def take_spells(draft: Draft, character: Element) -> None:
    for spell in items(character, "spells/spell"):
        if flag(spell, "alchemical", "alchemy"):
            draft.skip(f"Preparation: {english(spell)}")
        else:
            _take_spell(draft, spell)


def _take_spell(draft: Draft, spell: Element) -> None:
    printed, chosen = english(spell), english(spell, "extra")
    # `Increase [Attribute]` is a spell for each attribute.
    name = re.sub(r"\[[^\[\]]*\]", lambda _: chosen, printed) if chosen else printed
    if CASTABLE.exactly(printed) and not CASTABLE.exactly(name):
        name = printed
    duration = DURATIONS.get(english(spell, "duration")[:1].upper(), "")
    draft.spell(name[:MAX_NAME], drain_in(english(spell, "dv")), duration)


def focus_of(gear: Element) -> str:
    """As the `foci` stat has it, or nothing if this is no bonded focus that is played."""
    if english(gear, "category") != "Foci" or not flag(gear, "bonded"):
        return ""
    name, extra = english(gear).lower(), english(gear, "extra")
    kind = next((each for each in FOCUS_KINDS if name.startswith(each)), "")
    subject = next((each for each in CATEGORIES if each in name), "") or tidy_name(extra)
    subject = re.sub(r"(?i)spirit of | spirit", "", subject)
    try:
        focus = read_focus(
            f"{kind} focus {number(gear, 'rating')} {subject}" + ("" if is_equipped(gear) else " off")
        )
    except Refusal:
        return ""
    return str(focus)


def take_foci(draft: Draft, character: Element) -> None:
    for gear in character.iterfind("gears//gear"):
        if focus := focus_of(gear):
            draft.add("foci", focus)
    # A save lists this quality once for each level, and an export once, with the level beside it.
    levels = [
        each for each in items(character, "qualities/quality") if english(each) == "Focused Concentration"
    ]
    stated = (rating_in(english(each, "extra")) for each in levels)
    draft.put("focused-concentration", max([len(levels), *stated]))
