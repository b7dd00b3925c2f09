"""A Chummer character's spells and foci."""

import re
from xml.etree.ElementTree import Element

from bot.errors import Refusal
from bot.model.names import plain_minus
from bot.rules.sr5.rows.spellbook import CASTABLE, unlisted
from bot.rules.sr5.state.foci import CATEGORIES, FOCUS_KINDS, read_focus
from bot.sheets.draft import Draft, tidy_name
from bot.sheets.nodes import english, flag, is_equipped, items, number

DURATIONS = {"I": "instant", "S": "sustained", "P": "permanent"}


def take_spells(draft: Draft, character: Element) -> None:
    for spell in items(character, "spells/spell"):
        if flag(spell, "alchemical", "alchemy"):
            draft.skip(f"Preparation: {english(spell)}")
        else:
            _take_spell(draft, spell)


def _take_spell(draft: Draft, spell: Element) -> None:
    """One without a row is kept with its Drain, to be cast for its hits."""
    printed, chosen = english(spell), english(spell, "extra")
    # `Increase [Attribute]` is a spell for each attribute.
    name = re.sub(r"\[[^\[\]]*\]", lambda _: chosen, printed) if chosen else printed
    drain = re.fullmatch(r"F([+-][0-9]{1,2})?", plain_minus(english(spell, "dv")).replace(" ", ""))
    duration = DURATIONS.get(english(spell, "duration")[:1].upper())
    if row := CASTABLE.exactly(name) or CASTABLE.exactly(printed):
        draft.add("spells", row.id)
    elif drain and duration and (name := tidy_name(name)):
        draft.add("spells", unlisted(name, int(drain[1] or 0), duration))
        draft.assume(f"{name} is cast for its hits and Drain, and its effect is the GM's call")
    else:
        draft.skip(f"Spell: {printed}")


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
