"""Chummer's Text-Only and Formatted Text-Only sheets."""

import re
from collections import defaultdict
from itertools import takewhile, zip_longest

from bot.errors import Refusal
from bot.model.gear import Gear
from bot.model.wording import listed
from bot.rules.sr5.rows.spellbook import CASTABLE
from bot.sheets.arithmetic import augmented, worked_out
from bot.sheets.arms import Printed, arm, catalogued, own_recoil_compensation
from bot.sheets.draft import ATTRIBUTE_KEYS, Draft, drain_in
from bot.sheets.knowledge import LANGUAGE, take_knowledge
from bot.sheets.matrix import settle_matrix_gear, take_program
from bot.sheets.pasted.belongings import Belongings, take_tradition
from bot.sheets.pasted.cleaning import cleaned
from bot.sheets.pasted.items import LONGEST_ITEM
from bot.sheets.pasted.limits import check_entries, check_weapons
from bot.sheets.pasted.matrix import take_printed_form
from bot.sheets.pasted.numbers import BRACKETED
from bot.sheets.pasted.printed_weapon import melee_kind
from bot.sheets.pasted.tokens import parts_of
from bot.sheets.pasted.totals import Totals
from bot.sheets.pasted.vocabulary import metatype_in
from bot.sheets.skills import LINKED, note_specializations, rate, skill_named, specialize

# The formatted sheet does not close its Derived Attributes heading.
_HEADING = re.compile(r"== ?(Derived Attributes|[^=\n]{3,60}+(?===))(?: ?==)?", re.IGNORECASE)
_SKILL = re.compile(
    r"(?:Rtg|Rating|Base): ?(?P<base>[0-9]{1,2})"
    r"(?: ?\+ ?Karma: ?(?P<karma>[0-9]{1,2}) ?= ?(?P<rating>[0-9]{1,2})?)?"
    r" ?Pool: ?(?P<pool>[0-9]{1,2})(?: ?\([0-9]{1,2}\))?"
)
_WEAPON = re.compile(
    r"Pool: ?[0-9-]{1,3}(?: ?\([0-9]{1,3}\))?\s?Accuracy: ?((?>.{0,20}?(?=\s?DV:)))"
    r"\s?DV: ?((?>.{0,50}?(?=\s?AP:)))"
    rf"\s?AP: ?((?>.{{0,20}}?(?=\s?RC:)))\s?RC: ?({BRACKETED}|-)?"
)
_NO_OTHER_KIND = "(?<!Astral )(?<!Matrix )(?<!Rigger )(?<!AR )(?<!Sim )"
_TOTALS = {
    "initiative": rf"{_NO_OTHER_KIND}\b(Initiative): ?([0-9 ()+]{{1,16}}[dD]6)",
    "physical-boxes": rf"(Physical (?:Damage )?Track): ?({BRACKETED})",
    "stun-boxes": rf"(Stun (?:Damage )?Track): ?({BRACKETED})",
    "limits": rf"\b(Physical): ?({BRACKETED})",
}
BELONGINGS = ("qualities", "powers", "critter powers", "cyberware/bioware", "gear", "location")
# Read by name below, or of no account in a fight.
ACCOUNTED_FOR = {
    *BELONGINGS, "", "personal data", "priorities", "attributes", "derived attributes", "limits",
    "active skills", "knowledge skills", "tradition", "spells", "armor", "weapons", "martial arts",
    "vehicles", "contacts", "lifestyle", "lifestyles", "commlink", "karma expenses", "nuyen expenses",
    "description", "complex forms", "background", "concept", "notes",
}  # fmt: skip


def is_text_sheet(pasted: str) -> bool:
    """A wiki's page may have an Attributes heading too."""
    has_heading = re.search(r"==\s*+Attributes\s*+==", pasted, re.IGNORECASE)
    return bool(has_heading and "BOD:" in pasted and re.search(r"Personal\s|Derived\s|Pool:", pasted))


def read_text_sheet(pasted: str, gear: Gear) -> Draft:
    text, draft = cleaned(pasted), Draft("text-sheet", gear=gear)
    check_entries(text.count("\n") + text.count("+ ") + text.count("; ") + text.count("=="))
    sections = _sections(text)
    _take_person(draft, sections["personal data"] or sections[""])
    _take_attributes(draft, sections["attributes"])
    _take_totals(draft, " ".join(sections[each] for each in ("attributes", "derived attributes", "limits")))
    _take_skills(draft, sections["active skills"])
    _take_knowledge(draft, sections["knowledge skills"])
    belongings = Belongings(draft)
    _take_armor(draft, belongings, sections["armor"])
    for heading in BELONGINGS:
        for item in _entries(sections[heading]):
            belongings.take(item, implanted=heading.startswith("cyberware"))
    belongings.settle_armor(None, is_stated=True)
    _take_magic(draft, sections)
    _take_matrix(draft, belongings, sections)
    for line in sections["martial arts"].splitlines():
        for technique in line.split("+ ")[1:]:
            draft.technique(technique.strip()[:LONGEST_ITEM])
    _take_weapons(draft, sections["weapons"])
    if sections["vehicles"]:
        draft.skip("Vehicles: the text sheet has none of their numbers, and the .chum5 file does")
    for heading, body in sections.items():
        if heading not in ACCOUNTED_FOR:
            draft.skip(f"{heading.capitalize()}: {', '.join(_entries(body))}")
    specialize(draft)
    return draft


def _sections(text: str) -> dict[str, str]:
    """By heading. `Gear: Equipped` and `Gear: Available` are both gear."""
    head, *pieces = _HEADING.split(text)
    sections = defaultdict(str, {"": head})
    for heading, body in zip(pieces[::2], pieces[1::2], strict=True):
        sections[heading.partition(":")[0].strip().lower()] += body
    return sections


def _entries(body: str) -> list[str]:
    return [item.strip()[:LONGEST_ITEM] for item in re.split(r"\n|\+ ", body) if item.strip()]


def _take_person(draft: Draft, personal: str) -> None:
    """The street name is the one that a table uses."""
    _, *pieces = re.split(r"(Street Name|Name|Alias|Movement):", personal)
    fields = dict(zip(pieces[::2], pieces[1::2], strict=True))
    lines = {label: value.partition("\n")[0].strip() for label, value in fields.items()}
    if "\n" not in personal.strip() and "Alias" in lines:
        # On one line, the metatype follows the alias.
        lines["Alias"] = " ".join(takewhile(lambda word: not metatype_in(word), lines["Alias"].split()))
    draft.name = lines.get("Street Name") or lines.get("Alias") or lines.get("Name", "")
    rest = " ".join(pieces[3::2] or pieces) or personal
    if "\n" in personal.strip():
        rest = " ".join(value.partition("\n")[2] for value in pieces[1::2]) or personal
    draft.metatype = metatype_in(rest)
    if draft.metatype and (variant := re.search(rf"{draft.metatype} \((\w++)\)", rest)):
        draft.metavariant = variant[1]


def _take_attributes(draft: Draft, section: str) -> None:
    values = dict(re.findall(rf"([A-Z]{{3}}): ?({BRACKETED})", section))
    if missing := [short for short in ATTRIBUTE_KEYS if short not in values]:
        raise Refusal(f"That text sheet is not complete: it has no {listed(missing)}. Copy all of it.")
    for short, key in ATTRIBUTE_KEYS.items():
        draft.attribute(key, int(augmented(values[short])))
    draft.put("magic", int(augmented(values.get("MAG", "0"))))
    draft.put("resonance", int(augmented(values.get("RES", "0"))))
    if "DEP" in values:
        draft.skip(f"DEP {values['DEP']}")


def _take_totals(draft: Draft, text: str) -> None:
    if essence := re.search(r"(?:Essence|ESS): ?([0-9]{1,2}(?:[.,][0-9]{1,4})?)", text):
        draft.numbers["essence"] = worked_out(essence[1]) or 0
    totals = Totals(draft, None)
    for label, pattern in _TOTALS.items():
        if match := re.search(pattern, text):
            totals.read(label, match[1], match[2])
    totals.assume_the_rest()


def _take_knowledge(draft: Draft, section: str) -> None:
    """This sheet gives no kinds, but a pool shows whether Logic is in it."""
    at = 0
    for match in _SKILL.finditer(section):
        printed = section[at : match.start()].strip().split("\n")[-1][:LONGEST_ITEM]
        at = match.end()
        name, _, fields = printed.partition("(")
        rating = int(match["rating"] or int(match["base"]) + int(match["karma"] or 0))
        attribute = int(match["pool"]) - rating
        kinds = {draft.numbers.get("logic"): "academic", draft.numbers.get("intuition"): "street"}
        kind = kinds.get(attribute, "") if rating else LANGUAGE
        take_knowledge(draft, name, rating, kind, parts_of(fields.removesuffix(")")))


def _take_skills(draft: Draft, section: str) -> None:
    at = 0
    for match in _SKILL.finditer(section):
        *unread, printed = section[at : match.start()].strip().split("\n")
        at = match.end()
        for line in unread:
            draft.skip(f"Skill: {line}")
        skill = skill_named(printed[:LONGEST_ITEM])
        rating = int(match["rating"] or int(match["base"]) + int(match["karma"] or 0))
        if rating and not skill:
            draft.skip(f"Skill: {printed} {rating}")
        elif rating and skill:
            rate(draft, skill, rating)
            draft.skill_dice[skill] = max(
                int(match["pool"]) - rating - draft.numbers.get(LINKED[skill], 0), 0
            )
            note_specializations(draft, skill, parts_of(printed.partition("(")[2].removesuffix(")")))
    for line in _entries(section[at:].replace("+ ", "+")):
        draft.skip(f"Skill: {line}")


def _take_armor(draft: Draft, belongings: Belongings, section: str) -> None:
    # A piece ends in its armor value. A modification starts with a plus, and its number is a rating.
    best = added = 0
    for line in re.sub(r"(?<=[0-9]) (?=[A-Z])| (?=\+ )", "\n", section).split("\n"):
        value = re.search(r" (\+?)([0-9]{1,2})(?:/\+[0-9]{1,2})?(?: ×[0-9]++)?$", line.strip())
        if value and value[1]:
            added += int(value[2])
        elif value and not line.startswith("+ "):
            best = max(best, int(value[2]))
        elif line.strip():
            belongings.take(line.removeprefix("+ ").strip()[:LONGEST_ITEM])
    draft.numbers["armor"] = best + min(added, draft.numbers["strength"])
    draft.assume(
        f"The text sheet has no armor total: {draft.numbers['armor']} is the best piece and the + pieces"
    )


def _take_magic(draft: Draft, sections: dict[str, str]) -> None:
    # Each spell's name is followed by its Drain, or by nothing at the end of a line.
    parts = re.split(r"DV: ?(\S*+(?: [+-] ?[0-9]\b)?)|\n", sections["spells"])
    check_entries(len(parts[::2]))
    for spell, drain in zip_longest(parts[::2], parts[1::2]):
        if name := spell.strip()[:LONGEST_ITEM]:
            whole = name if CASTABLE.exactly(name) else name.partition("(")[0].strip()
            draft.spell(whole, drain_in(drain or ""))
    if not take_tradition(draft, sections["tradition"][:LONGEST_ITEM]) and draft.suffers_drain:
        draft.assume("Drain is resisted with Willpower + Logic")


def _take_matrix(draft: Draft, belongings: Belongings, sections: dict[str, str]) -> None:
    """Decks and their programs are under Commlink too."""
    for item in _entries(sections["commlink"]):
        if not item.startswith("Living Persona") and not take_program(draft, item):
            belongings.take(item)
    settle_matrix_gear(draft)
    for line in filter(None, map(str.strip, sections["complex forms"].splitlines())):
        take_printed_form(draft, line[:LONGEST_ITEM])


def _take_weapons(draft: Draft, section: str) -> None:
    check_weapons(section.count("Pool:"))
    at = 0
    for match in _WEAPON.finditer(section):
        name, *accessories = (" ".join(each.split()) for each in section[at : match.start()].split("+ "))
        at, name = match.end(), name.partition(' ("')[0][:LONGEST_ITEM]
        total = worked_out(augmented(match[4] or "")) or 0
        printed = Printed(name, damage=match[2], ap=match[3], accuracy=match[1], accessories=accessories)
        printed.rc = own_recoil_compensation(draft, total)
        # The sheet prints no class, modes or magazine.
        if known := catalogued(draft, name):
            printed.kinds, printed.melee, printed.skill = (known.category,), known.is_melee, known.skill
            printed.modes, printed.reach = "/".join(known.modes), known.reach
            printed.ammo = "/".join(f"{feed.capacity}({feed.kind})" for feed in known.feeds)
        elif kind := melee_kind(name):
            printed.kinds, printed.melee = (kind,), True
        arm(draft, printed)
    if rest := " ".join(section[at:].split()):
        draft.skip(f"Weapons: {rest}")
