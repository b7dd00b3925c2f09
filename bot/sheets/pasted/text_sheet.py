"""Chummer's Text-Only sheet."""

import re

from bot.errors import Refusal
from bot.model.wording import listed
from bot.sheets.arithmetic import augmented, worked_out
from bot.sheets.arms import Printed, arm, catalogued, own_recoil_compensation
from bot.sheets.draft import ATTRIBUTE_KEYS, Draft
from bot.sheets.pasted.cleaning import cleaned, split_items
from bot.sheets.pasted.common import BRACKETED, METATYPE, take_totals
from bot.sheets.skills import LINKED, note_specializations, rate, skill_named, specialize
from bot.sheets.traits import take_printed_trait

_HEADING = re.compile(r"== ?([^=\n]{3,40}?) ?==")
_SKILL = re.compile(
    r"([A-Za-z][A-Za-z -]{2,40}?) ?(?:\(([^()]{1,60})\) ?)?(?:Rtg|Rating|Base): ?([0-9]{1,2})"
    r"(?: ?\+ ?Karma: ?([0-9]{1,2}) ?=)? ?Pool: ?([0-9]{1,2})"
)
_WEAPON = re.compile(
    r"Pool: ?[0-9-]+(?: ?\([0-9]+\))?\s*Accuracy: ?(.{0,20}?)\s*DV: ?(.{0,50}?)\s*AP: ?(.{0,20}?)\s*"
    rf"RC: ?({BRACKETED}|-)?"
)
TRAIT_SECTIONS = ("qualities", "powers", "critter powers", "cyberware/bioware", "armor", "gear")
MELEE_NAMES = {
    "Blades": r"knife|sword|katana|blade|axe|dagger|spear|machete|rapier|pole ?arm",
    "Clubs": r"club|baton|staff|hammer|sap\b|maul|butt|tonfa",
    "Unarmed": r"unarmed|spur|razor|claw|knuck|glove|shock hand",
    "Exotic Melee": r"whip|chainsaw|garrote",
}


def is_text_sheet(pasted: str) -> bool:
    return bool(re.search(r"==\s*Attributes\s*==", pasted, re.IGNORECASE))


def read_text_sheet(pasted: str) -> Draft:
    text, draft = cleaned(pasted), Draft("text-sheet")
    head, *pieces = _HEADING.split(text)
    sections = {heading.lower(): body for heading, body in zip(pieces[::2], pieces[1::2], strict=True)}
    personal = next(
        (
            each
            for each in (sections.get("personal data"), head, *sections.values())
            if each and "Name:" in each
        ),
        head,
    )
    _take_person(draft, personal, sections.get("attributes", ""))
    if essence := re.search(r"(?:Essence|ESS): ?([0-9]{1,2}(?:[.,][0-9]+)?)", text):
        draft.numbers["essence"] = worked_out(essence[1]) or 0
    take_totals(draft, text, {})
    for match in _SKILL.finditer(sections.get("active skills", "")):
        _take_skill(draft, match)
    _take_armor(draft, sections.get("armor", ""))
    for heading in TRAIT_SECTIONS:
        for item in re.split(r"\n|\+ |; ", sections.get(heading, "")):
            take_printed_trait(draft, item.strip(), implanted=heading.startswith("cyberware"))
    for spell in re.findall(r"(\S[^\n:]{0,60}?) ?DV: ?\S+", sections.get("spells", "")):
        draft.spell(spell.partition("(")[0].strip())
    if drain := re.search(r"\b(CHA|INT|LOG)\b", sections.get("tradition", "")):
        draft.words["drain-attribute"] = ATTRIBUTE_KEYS[drain[1]]
    elif draft.numbers.get("spellcasting"):
        draft.assume("Drain is resisted with Willpower + Logic")
    for technique in re.findall(r"\+ ([^\n+]+)", sections.get("martial arts", "")):
        draft.technique(technique.strip())
    _take_weapons(draft, sections.get("weapons", ""))
    if "vehicles" in sections:
        draft.skip("Vehicles: the text sheet has none of their numbers, and the .chum5 file does")
    specialize(draft)
    return draft


def _take_person(draft: Draft, personal: str, attributes: str) -> None:
    names = re.findall(r"Name: ?(.*?) ?(?=\n|(?:Street )?Name:|Movement:|$)", personal)
    draft.name = next(filter(None, names), "")
    if metatype := re.search(rf"{METATYPE}(?: \((\w+)\))?", personal.rpartition("Name:")[2], re.IGNORECASE):
        draft.metatype, draft.metavariant = metatype[1].title(), metatype[2] or ""
    values = dict(re.findall(rf"\b([A-Z]{{3}}): ?({BRACKETED})", attributes))
    if missing := [short for short in ATTRIBUTE_KEYS if short not in values]:
        raise Refusal(f"That text sheet is not complete: it has no {listed(missing)}. Copy all of it.")
    for short, key in ATTRIBUTE_KEYS.items():
        draft.attribute(key, int(augmented(values[short])))
    draft.put("magic", int(augmented(values.get("MAG", "0"))))


def _take_skill(draft: Draft, match: re.Match[str]) -> None:
    skill, rating = skill_named(match[1]), int(match[3]) + int(match[4] or 0)
    if not skill or not rating:
        return
    rate(draft, skill, rating)
    draft.skill_dice[skill] = max(int(match[5]) - rating - draft.numbers.get(LINKED[skill], 0), 0)
    note_specializations(draft, skill, split_items(match[2] or ""))


def _take_armor(draft: Draft, section: str) -> None:
    # A modification starts with a plus, and its number is a rating.
    lines = re.findall(r"(\+ )?[^0-9+\n]{1,80}? (\+?)([0-9]{1,2})\b(?:/\+[0-9]+)?", section)
    worn = [(plus, value) for modification, plus, value in lines if plus or not modification]
    best = max((int(value) for plus, value in worn if not plus), default=0)
    added = sum(int(value) for plus, value in worn if plus)
    draft.numbers["armor"] = best + min(added, draft.numbers["strength"])
    draft.assume(
        f"The text sheet has no armor total: {draft.numbers['armor']} is the best piece and the + pieces"
    )


def _take_weapons(draft: Draft, section: str) -> None:
    at = 0
    for match in _WEAPON.finditer(section):
        name, *accessories = (" ".join(each.split()) for each in section[at : match.start()].split("+ "))
        at, name = match.end(), re.sub(r' ?\(".*"\)', "", name)
        total = worked_out(augmented(match[4] or "")) or 0
        printed = Printed(name, damage=match[2], ap=match[3], accuracy=match[1], accessories=accessories)
        printed.rc = own_recoil_compensation(draft, total)
        # The sheet prints no class, modes or magazine.
        if known := catalogued(draft, name):
            printed.kinds, printed.melee, printed.skill = (known.category,), known.is_melee, known.skill
            printed.modes, printed.reach = "/".join(known.modes), known.reach
            printed.ammo = "/".join(f"{feed.capacity}({feed.kind})" for feed in known.feeds)
        elif kind := next(
            (k for k, pattern in MELEE_NAMES.items() if re.search(pattern, name.lower())), None
        ):
            printed.kinds, printed.melee = (kind,), True
        arm(draft, printed)
