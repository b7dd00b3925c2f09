"""A Chummer character's spells and tradition."""

import re
from xml.etree.ElementTree import Element

from bot.model.names import MAX_NAME, fold
from bot.rules.sr5.characters.sustained import travels
from bot.rules.sr5.rows.spellbook import CASTABLE, spell_row
from bot.sheets.draft import Draft, drain_in
from bot.sheets.nodes import english, flag, items, number, text
from bot.sheets.traits import rating_in

DURATIONS = {"I": "instant", "S": "sustained", "P": "permanent"}
# Chummer keeps these among the spells.
NOT_CAST = {"Rituals": "Ritual", "Enchantments": "Enchantment"}
LIMITED_DRAIN, EXTENDED_DRAIN = -2, 2
MOST_SUSTAINED = 99  # Force, and hits
DRAIN_ATTRIBUTES = {"CHA": "charisma", "INT": "intuition", "LOG": "logic", "WIL": "willpower"}
# Old saves name the tradition and nothing else.
TRADITIONS = {
    "logic": "hermetic|chaos|qabbal|zoroast|islam|wuxing",
    "charisma": "shaman|aztec|blackmagic|theurgy|shinto|vodou|voodoo|norse|pathofthewheel|aborigin",
    "intuition": "buddhis|druid|sioux|wicca|psionic",
}


def take_sorcery(draft: Draft, character: Element, *, totals: bool) -> None:
    """After the skills. `totals` says that the file's Drain has a spell's options in it."""
    for spell in items(character, "spells/spell"):
        if flag(spell, "alchemical", "alchemy"):
            draft.skip(f"Preparation: {english(spell)}")
        elif kind := NOT_CAST.get(english(spell, "category")):
            draft.skip(f"{kind}: {english(spell)}")
        else:
            _take_spell(draft, spell, totals)
    _take_sustained(draft, character)
    _take_focused_concentration(draft, character)
    if draft.suffers_drain:
        _take_tradition(draft, character)


def _name_of(spell: Element) -> str:
    printed, chosen = english(spell), english(spell, "extra")
    # `Increase [Attribute]` is a spell for each attribute.
    name = re.sub(r"\[[^\[\]]*\]", lambda _: chosen, printed) if chosen else printed
    return (printed if CASTABLE.exactly(printed) and not CASTABLE.exactly(name) else name)[:MAX_NAME]


def _take_spell(draft: Draft, spell: Element, totals: bool) -> None:
    name, drain = _name_of(spell), drain_in(english(spell, "dv"))
    if drain is not None and not totals:
        drain += LIMITED_DRAIN * flag(spell, "limited")
        drain += EXTENDED_DRAIN * (flag(spell, "extended") and "Extended" not in name)
    if (row := CASTABLE.exactly(name)) and drain not in (None, row.drain):
        draft.assume(f"{row.name} has the book's Drain, F{row.drain:+d}. The file says F{drain:+d}")
    draft.spell(name, drain, DURATIONS.get(english(spell, "duration")[:1].upper(), ""))


def _take_sustained(draft: Draft, character: Element) -> None:
    """A save points to the thing by its guid, and an export names it. Neither says whom it is on."""
    paths = ("spells/spell", "complexforms/complexform", "critterpowers/critterpower")
    things = {text(each, "guid"): each for path in paths for each in items(character, path)}
    known = {fold(row.name): row for row in map(spell_row, draft.lists.get("spells", ()))}
    for upkeep in items(character, "sustainedobjects/sustainedobject"):
        thing = things.get(text(upkeep, "linkedobject") or "no guid", upkeep)
        name, force, hits = _name_of(thing), number(upkeep, "force"), number(upkeep, "nethits")
        row = CASTABLE.exactly(name) or known.get(fold(name))
        is_known = row and fold(row.name) in known and thing.tag in ("spell", upkeep.tag)
        is_whole = flag(upkeep, "self", default=True) and all(0 < n <= MOST_SUSTAINED for n in (force, hits))
        if row and is_known and is_whole and travels(row) and not row.per_attribute:
            draft.add("sustained", f"{row.id}/{force}/{hits}")
            draft.assume(f"{row.name} is sustained on its caster")
        else:
            draft.skip(f"Sustained: {name or 'something unnamed'}")


def _take_focused_concentration(draft: Draft, character: Element) -> None:
    """A save lists this quality once for each level, and an export once, with the level beside it."""
    levels = [
        each for each in items(character, "qualities/quality") if english(each) == "Focused Concentration"
    ]
    stated = (rating_in(english(each, "extra")) for each in levels)
    draft.put("focused-concentration", max([len(levels), *stated]))


def _take_tradition(draft: Draft, character: Element) -> None:
    formula = text(
        character, "tradition/drainattributes_english", "tradition/drainattributes", "tradition/drain"
    )
    formula = formula or text(character, "traditiondrain", "drainattributes", "drain")
    name = fold(text(character, "tradition/name_english", "tradition/name", "tradition"))
    # Every formula starts from Willpower, so it is the tradition's own attribute only if it comes twice.
    second = formula.upper().replace("WIL", "", 1)
    stated = [key for short, key in DRAIN_ATTRIBUTES.items() if short in second]
    if other := re.search("BOD|AGI|REA|STR|MAG|EDG|ESS", second):
        draft.skip(f"Drain resisted with {other[0]}")
    usual = [key for key, pattern in TRADITIONS.items() if re.search(pattern, name)]
    draft.words["drain-attribute"] = [*stated, *usual, "logic"][0]
    if not stated:
        draft.assume(f"Drain is resisted with Willpower + {draft.words['drain-attribute'].title()}")
