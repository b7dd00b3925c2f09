"""A stat block in the layout of the books, however a PDF reader, a wiki or a chat box has mangled it.

The text is cleaned and cut into tokens. The attributes are lifted out, and the rest falls into labelled
sections and their items. Each item is applied, known to change nothing in a fight, or listed.
"""

import re

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.gear import Gear
from bot.model.names import fold
from bot.rules.sr5.rows.actions import SPELLS
from bot.rules.sr5.rows.gear import WEAPONS
from bot.rules.sr5.rows.matrix import PROGRAMS
from bot.rules.sr5.rows.powers import POWERS
from bot.rules.sr5.rows.resonance import FORMS
from bot.rules.sr5.rows.spellbook import CASTABLE
from bot.sheets.adepts import adept_power_named
from bot.sheets.critter_powers import spirit_type, take_critter_power
from bot.sheets.draft import Draft, drain_in
from bot.sheets.knowledge import take_printed_knowledge
from bot.sheets.matrix import settle_matrix_gear, take_program
from bot.sheets.pasted.attributes import require_core, take_attributes
from bot.sheets.pasted.bands import EXAMPLE, find_attributes
from bot.sheets.pasted.belongings import Belongings, take_tradition
from bot.sheets.pasted.cleaning import without_markup
from bot.sheets.pasted.formulas import keep_formulas
from bot.sheets.pasted.items import LONGEST_ITEM, Item, is_weapon_bracket, items_of
from bot.sheets.pasted.limits import check_entries, check_weapons
from bot.sheets.pasted.matrix import take_printed_form
from bot.sheets.pasted.numbers import FORCE
from bot.sheets.pasted.sections import HEAD, LOOSE, Section, sections_of
from bot.sheets.pasted.skill_list import is_rated_skill, skills_named, take_skills
from bot.sheets.pasted.title import take_title
from bot.sheets.pasted.tokens import SEPARATORS, Tokens, lines_of, parts_of, text_of, tokens_of
from bot.sheets.pasted.totals import Totals
from bot.sheets.pasted.vocabulary import LINES, LISTS, TOTALS, in_english, kind_of_thing
from bot.sheets.pasted.weapon_fields import has_weapon_numbers
from bot.sheets.pasted.weapons import NATURAL, take_catalogued, take_weapon
from bot.sheets.printed_foci import printed_focus, take_focus
from bot.sheets.skills import specialize
from bot.sheets.traits import UNPLAYED, is_trait, take_natural_vision

SKILL_LABELS = ("skills", "pools")
NO_WEAPONS = ("programs", "forms", "unplayed-list")
BELONGINGS = ("gear", "augmentations", "qualities", "powers", "armor")
_SIXTH_EDITION = re.compile(
    r"\bI/ID\b|\b(?:Defense Rating|Attack Ratings?|Verteidigungswert)\b", re.IGNORECASE
)
_WHOLE_NAMES = {fold(name) for table in (SPELLS, WEAPONS, PROGRAMS, FORMS) for name, _ in table.named} | {
    NATURAL
}


def read_block(pasted: str, force: int | None, gear: Gear) -> Draft:
    draft, formulas_at = _read_at(pasted, force, gear)
    if formulas_at:
        keep_formulas(draft, formulas_at, lambda other: _read_at(pasted, other, gear)[0])
    return draft


def _read_at(pasted: str, force: int | None, gear: Gear) -> tuple[Draft, int | None]:
    """With the Force at which its attributes were worked out, if they are formulas."""
    text, draft = without_markup(pasted), Draft("stat-block", gear=gear)
    tokens = tokens_of(text)
    check_entries(sum(token.opens_line or token.text in SEPARATORS for token in tokens))
    attributes = find_attributes(tokens)
    require_core(attributes.values)
    if mark := _SIXTH_EDITION.search(text):
        raise Refusal(
            f"That is a sixth-edition stat block, going by its “{mark[0]}”. I read Shadowrun 5 blocks, "
            f"as in {EXAMPLE} Initiative 7 + 1D6 Condition Monitor 10 Armor 9."
        )
    if attributes.has_more:
        draft.skip("The text holds several stat blocks, and only the first is read")
    sections = sections_of(attributes.rest)
    check_entries(len(sections))
    stated_force = take_title(draft, sections)
    force = force or stated_force
    take_attributes(draft, attributes.values, force)
    if not force and re.search("spirit|geist", draft.name, re.IGNORECASE):
        force = draft.numbers.get("magic")
    _take_sections(draft, sections, force)
    if draft.words.get("kind") == "spirit" and not draft.metatype and (row := spirit_type(draft.name)):
        # Optional powers and a banishing focus go by its type.
        draft.metatype = row.id
    take_natural_vision(draft)
    specialize(draft)
    has_formulas = any(FORCE.search(text_of(each)) for each in attributes.values.values())
    return draft, force if has_formulas else None


def _take_sections(draft: Draft, sections: list[Section], force: int | None) -> None:
    totals, belongings = Totals(draft, force), Belongings(draft)
    listed: list[tuple[Section, Item]] = []
    for section in sections:
        if section.label == "tradition" and not take_tradition(draft, section.text[:LONGEST_ITEM]):
            draft.skip(f"{section.heading}: {section.text}")
        if section.label == HEAD or section.label in LINES.values():
            continue
        if section.aside and section.label not in TOTALS.values() and re.search("[0-9]", section.aside):
            draft.skip(f"{section.heading}: {section.aside}")
        tokens = totals.take(section) if section.label in TOTALS.values() else section.tokens
        listed += [(section, item) for item in _items(section, tokens)]
    check_entries(len(listed))
    check_weapons(sum(any(map(is_weapon_bracket, item.tokens)) for _, item in listed))
    totals.assume_the_rest()
    skills: dict[str, list[Item]] = {label: [] for label in SKILL_LABELS}
    arms, foci = [], []
    for section, item in listed:
        if len(item.text) > LONGEST_ITEM and section.label != "background":
            draft.skip(item.text)
        elif section.label != "background" and not has_weapon_numbers(item.text) and printed_focus(item.text):
            foci.append((section, item))
        elif _may_be_weapon(section, item):
            arms.append((section, item))
        elif section.label in SKILL_LABELS and not item.is_remark:
            skills[section.label].append(item)
        elif section.label not in LISTS.values() and is_rated_skill(item.tokens):
            skills["skills"].append(item)
        else:
            _take_item(draft, belongings, section, item)
    for label, items in skills.items():
        take_skills(draft, items, force, pools=label == "pools")
    # Weapons come last, since their pools are checked against the skills and a smartlink.
    for section, item in arms:
        if not take_weapon(draft, item, force, expected=section.label in ("weapons", "powers")):
            _take_item(draft, belongings, section, item)
    for section, item in foci:
        _take_focus(draft, belongings, section, item)
    belongings.settle_armor(force, is_stated="armor" in totals.stated)
    settle_matrix_gear(draft)
    if not any(skills.values()):
        draft.assume("I found no Skills, so every skill is untrained")
    if draft.suffers_drain and "drain-attribute" not in draft.words:
        draft.assume("Drain is resisted with Willpower + Logic")


def _take_focus(draft: Draft, belongings: Belongings, section: Section, item: Item) -> None:
    """A weapon that is named only as a focus comes from the catalogue."""
    if take_focus(draft, item.text):
        return
    focus = printed_focus(item.text)
    if focus and take_catalogued(draft, Item(tokens_of(focus.subject))):
        draft.add("foci", str(replace(focus, subject=draft.weapons[-1].name)))
    else:
        _take_item(draft, belongings, section, item)


def _items(section: Section, tokens: Tokens) -> list[Item]:
    """Prose is kept in its lines, and anything else is a list."""
    if section.label in ("notes", LOOSE) and not any(map(is_weapon_bracket, tokens)):
        lines = [line for line in lines_of(tokens) if any(each.kind != "mark" for each in line)]
        return [item for line in lines for item in _line_items(section, line)]
    if section.label in SKILL_LABELS:
        return items_of(tokens, _is_skill, rated=True)
    return items_of(tokens, _is_known)


def _line_items(section: Section, line: Tokens) -> list[Item]:
    """Notes may give their skills with no label."""
    if section.label == LOOSE and is_rated_skill(line):
        return items_of(line, _is_skill, rated=True)
    return [Item(line, is_remark=True)]


def _is_skill(name: str) -> bool:
    return bool(skills_named(name))


def _is_known(name: str) -> bool:
    english = in_english(name.rstrip("0123456789 "))
    return (
        fold(name) in _WHOLE_NAMES
        or fold(english) in _WHOLE_NAMES
        or is_trait(english)
        or POWERS.exactly(english) is not None
        or bool(adept_power_named(english))
        or bool(kind_of_thing(english))
    )


def _may_be_weapon(section: Section, item: Item) -> bool:
    name = fold(item.text)
    if section.label == "powers" and UNPLAYED.search(name) and NATURAL not in name:
        # An Elemental Attack or Engulf prints a DV, but follows rules of its own.
        return False
    if section.label in NO_WEAPONS:
        return False
    return section.label == "weapons" or has_weapon_numbers(item.text) or name.startswith(NATURAL)


def _take_item(draft: Draft, belongings: Belongings, section: Section, item: Item) -> None:
    label, text = section.label, item.text
    if label == "background" and not item.is_remark:
        take_printed_knowledge(draft, f"{section.heading} {section.aside}", text)
        return
    is_power = label == "powers" or fold(section.heading).startswith("weakness")
    # Belongings works out the armor that Materialization gives.
    if (
        is_power
        and take_critter_power(draft, in_english(text))
        and fold(in_english(text)) != "materialization"
    ):
        return
    if label not in ("spells", "techniques", *NO_WEAPONS) and take_catalogued(draft, item):
        return
    if re.fullmatch(r"Reach:? \+?[0-9]", text, re.IGNORECASE):
        belongings.take(text)
    elif item.is_remark and label != "notes":
        draft.skip(text)
    elif label == "spells":
        name = in_english(re.split(r"[(\[]", text)[0].strip())
        # What is in brackets may be part of the name, as in Increase (Agility), or else its Drain.
        bare, _, bracketed = text.rstrip(")] ").replace("[", "(").partition("(")
        if fold(name) in _WHOLE_NAMES and not CASTABLE.exactly(text):
            draft.spell(name)
        elif (drain := drain_in(bracketed)) is not None:
            draft.spell(bare.strip(), drain)
        else:
            draft.spell(text)
    elif label == "forms":
        take_printed_form(draft, text)
    elif label == "programs":
        if not take_program(draft, text):
            draft.skip(f"Programs: {text}")
    elif label == "techniques":
        style = re.fullmatch(r"(?!Called Shot)[^()\[\]]++[(\[](.+)[)\]]", text, re.IGNORECASE)
        for technique in parts_of(style[1]) if style else [text]:
            draft.technique(technique)
    elif label in BELONGINGS:
        belongings.take(text, implanted=label == "augmentations", under="Gear: " if label == "gear" else "")
    elif label in ("weapons", "unplayed-list", "notes"):
        draft.skip(f"{section.heading.capitalize()}: {text}")
    else:
        draft.skip(text)
