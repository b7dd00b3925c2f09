"""A stat block in the layout of the books, however a PDF reader or a chat box has mangled it."""

import re

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.names import fold, slug, words
from bot.model.wording import listed
from bot.rules.sr5.state.skills import SKILL_GROUPS
from bot.rules.sr5.state.weapon import Feed, Weapon
from bot.sheets.arithmetic import augmented, worked_out
from bot.sheets.arms import Printed, ammo_named, arm, catalogued
from bot.sheets.containers import ACCEPTED
from bot.sheets.draft import ATTRIBUTE_KEYS, Draft
from bot.sheets.pasted.cleaning import cleaned, split_items
from bot.sheets.pasted.common import BRACKETED, METATYPE, take_totals
from bot.sheets.skills import note_specializations, rate, skill_named, specialize
from bot.sheets.traits import take_natural_vision, take_printed_trait

COLUMNS = {
    **ATTRIBUTE_KEYS,
    **{short[0]: key for short, key in ATTRIBUTE_KEYS.items()},
    "ESS": "essence",
    "M": "magic",
    "MAG": "magic",
    "EDGE": "edge",
    "RES": "",
    "DEP": "",
}
CORE = list(ATTRIBUTE_KEYS.values())[:8]
_COLUMN = "|".join(sorted(COLUMNS, key=len, reverse=True))
_GAP = r"[\s|]+"
_HEADER = re.compile(rf"\bB(?:OD)?{_GAP}A(?:GI)?(?:{_GAP}(?:{_COLUMN})\b){{6,12}}", re.IGNORECASE)
_VALUE = r"(?:\(?F(?: ?[-+/x×*] ?[0-9])?\)?(?![a-z])|[0-9]{1,2}(?:[.,][0-9]+)?(?:\s*\([0-9]{1,2}\))?|[—-])"
_LABELLED = re.compile(rf"\b({_COLUMN})\b\s*[:=]?\s*({_VALUE})")
LABELS = (
    "Knowledge Skills", "Active Skills", "Skills", "Languages", "Qualities", "Augmentations", "Cyberware",
    "Bioware", "Gear", "Weapons", "Spells", "Adept Powers", "Optional Powers", "Powers", "Programs",
    "Complex Forms", "Vehicles", "Martial Arts", "Techniques", "Initiate Grade", "Metamagics", "Weaknesses",
    "Dice Pools", "Tradition", "Notes", "Initiative", "Condition Monitor", "Limits", "Movement",
)  # fmt: skip
SKILL_LABELS = ("skills", "active skills")
_AS_PRINTED = "|".join((*LABELS, *map(str.upper, LABELS))).replace(" ", r"\s")
# In any case before a colon. Without one, only as the books print it.
_LABEL = re.compile(
    r"(?<!Heavy\s)(?<!Throwing\s)(?<!Melee\s)(?<!Ranged\s)(?<!Normal\s)(?<!\()\b"
    rf"(?:(?i:{_AS_PRINTED}|Armor)\s*:|(?:{_AS_PRINTED})\b|Armor(?=\s+[0-9]))"
)
_WEAPON = re.compile(r"\[([^\[\]]{0,200}?\b(?:DV|Damage|Acc)\b[^\[\]]{0,300})\]")
_SKILL = re.compile(
    r"(?P<name>[^\d()]+?)\s*(?:\((?P<before>[^()\d]+)(?:\+2)?\))?\s*(?P<rating>[0-9]{1,2})?"
    r"\s*(?:\((?P<raised>[0-9]{1,2})\))?\s*(?:\((?P<after>[^()\d+]*)\+?2?\))?\.?"
)


def read_block(pasted: str, force: int | None) -> Draft:
    text, draft = cleaned(pasted), Draft("stat-block")
    headers = list(_HEADER.finditer(text))
    if len(headers) > 1:
        draft.skip("The text holds several stat blocks, and only the first is read")
        text = text[: headers[1].start()]
    start, columns = _columns(text, headers[0] if headers else None)
    _take_title(draft, text[:start])
    if stated := re.search(r"\bForce\s*([0-9]{1,2})\b", text[:start], re.IGNORECASE):
        force = force or int(stated[1])
    names = {"f": force} if force else {}
    _take_attributes(draft, columns, names)
    # These are pools, which must not be taken for ratings.
    rest = re.sub(r"Skills\s\(Dice\sPools?\)", "Dice Pools", text[start:], flags=re.IGNORECASE)
    arms, text = _weapons_and_rest(draft, rest)
    take_totals(draft, text, names)
    _take_armor(draft, text, names)
    sections = _sections(text)
    for label, body in sections:
        _take_section(draft, label, body, force)
    if not any(label in SKILL_LABELS for label, _ in sections):
        draft.assume("I found no Skills, so every skill is untrained")
    for printed in arms:
        arm(draft, printed)
    if metatype := re.search(rf"Metatype:?\s*{METATYPE}", text, re.IGNORECASE):
        draft.metatype = metatype[1].title()
    take_natural_vision(draft)
    specialize(draft)
    return draft


def _columns(text: str, header: re.Match[str] | None) -> tuple[int, dict[str, str]]:
    """Where the attributes begin, and each as printed: under a row of headings, or after its own."""
    if header is None:
        pairs = list(_LABELLED.finditer(text))
        first = next((each.start() for each in pairs if COLUMNS[each[1]] == "body"), 0)
        columns = {COLUMNS[each[1]]: each[2] for each in reversed(pairs) if each.start() >= first}
        if missing := [key.title() for key in CORE if key not in columns]:
            lacking = "row of attributes (B A R S W L I C)" if len(missing) > 4 else listed(missing)
            raise Refusal(f"That is no stat block that I can read: it has no {lacking}. {ACCEPTED}")
        return first, columns
    keys = [COLUMNS[name.upper()] for name in re.split(_GAP, header[0])]
    values, at = [], header.end()
    while match := re.compile(rf"[\s|]*({_VALUE})(?![0-9])").match(text, at):
        values.append(match[1])
        at = match.end()
    if len(values) != len(keys) or not set(CORE) <= set(keys):
        raise Refusal(
            f"That stat block has {len(keys)} attribute headings and {len(values)} values under them. "
            "It needs B A R S W L I C, each with its value, as in 4 3 (5) 3 …"
        )
    return header.start(), dict(zip(keys, values, strict=True))


def _take_title(draft: Draft, head: str) -> None:
    rating = re.search(r"\(?\b(?:Professional\s+Rating|PR)\s*:?\s*([0-9]{1,2})\)?:?", head, re.IGNORECASE)
    if rating:
        draft.numbers["professional-rating"] = int(rating[1])
        head = head.replace(rating[0], "")
    lines = [line for each in head.splitlines() if (line := each.strip(" :-—#*|"))]
    # Longer lines are description, which may speak of anyone.
    captions = " ".join(line for line in lines[:3] if len(line.split()) < 7)
    if metatype := re.search(METATYPE, captions, re.IGNORECASE):
        draft.metatype = metatype[1].title()
    name = re.sub(r"\s*\(.*", "", lines[0]) if lines else ""
    draft.name = name.title().replace("'S", "'s") if name.isupper() else name


def _take_attributes(draft: Draft, columns: dict[str, str], names: dict[str, int]) -> None:
    for key, printed in columns.items():
        value = worked_out(augmented(printed), names)
        if value is None and "F" in printed and not names:
            raise Refusal("That stat block depends on a spirit's Force. Import it again with spirit-force:6.")
        if value is None:
            raise Refusal(f"I cannot read “{printed}” as that stat block's {key.title()}.")
        if key in CORE:
            draft.attribute(key, value)
        elif key:
            draft.numbers[key] = value
    if "edge" not in columns and "professional-rating" not in draft.numbers:
        draft.numbers["edge"] = 0
        draft.assume("It gives no Edge and no Professional Rating, so Edge is 0")


def _take_armor(draft: Draft, text: str, names: dict[str, int]) -> None:
    match = re.search(
        r"(?<!Hardened )(?<!Mystic )\bArmor\s*:?\s*"
        rf"([0-9]{{1,2}} ?\+ ?[0-9]{{1,2}}\b|{BRACKETED}|[—-])\s*(H\b)?",
        text,
        re.IGNORECASE,
    )
    if match:
        draft.put("hardened" if match[2] else "armor", worked_out(augmented(match[1])) or 0)
    elif names and "materialization" in text.lower():
        draft.put("hardened", 2 * names["f"])
        draft.assume("Materialized, its Immunity to Normal Weapons is hardened armor of twice its Force")
    else:
        draft.assume("It gives no Armor, so that is 0")


def _weapons_and_rest(draft: Draft, text: str) -> tuple[list[Printed], str]:
    """A weapon may stand in any section or none, so they are taken out first."""
    arms, rest, at = [], [], 0
    for match in _WEAPON.finditer(text):
        before = text[at : match.start()].rstrip()
        start = _name_start(before)
        rest.append(before[:start])
        arms.append(
            _weapon(draft, " ".join(before[start:].split()).strip("•*- "), " ".join(match[1].split()))
        )
        at = match.end()
    if unclosed := re.search(r"([^\n\],:]{0,50})\[[^\[\]]*\bAcc\b[^\[\]]*(?=\[|$)", text[at:]):
        draft.skip(f"{unclosed[1].strip()}: its numbers are cut short")
    return arms, "\n".join([*rest, text[at:]])


def _name_start(before: str) -> int:
    """Where a weapon's name begins, in the text that runs up to its bracket."""
    start = max(before.rfind(mark) for mark in "],:;") + 1
    start = max([start, *(label.end() for label in _LABEL.finditer(before, start))])
    earlier, line_break, last = before[start:].rpartition("\n")
    # A name that begins in mid-line may wrap. Any other line before it is an item of its own.
    if line_break and not re.fullmatch(r" ?[A-Z][A-Za-z -]*(?:(?<=-)[0-9]+)?", earlier):
        start += len(earlier) + 1
    elif not line_break and (item := re.match(r".*\) (?=[A-Z])", last)):
        start += item.end()
    return start


def _weapon(draft: Draft, name: str, inside: str) -> Printed:
    def value(label: str) -> str:
        match = re.search(rf"\b(?:{label})\b\.?:?\s*([^,;]*)", inside, re.IGNORECASE)
        return match[1].strip() if match else ""

    parts, extras = [part.strip() for part in re.split("[,;]", inside)], inside.partition("w/")[2]
    modes = re.search(r"\b(?:SS|SA|BF|FA)(?: ?/ ?(?:SS|SA|BF|FA))*\b", inside)
    feeds = re.findall(r"\b[0-9]+ ?\((?:c|cy|m|ml|b|d|belt)\)", inside, re.IGNORECASE)
    unlabelled = next((part for part in parts if re.match(r"[0-9]{1,2}[PS]\b", part)), "")
    kind = "" if re.match("Acc|DV|Reach", parts[0]) else parts[0]
    printed = Printed(
        name=name,
        kinds=(kind,),
        melee=bool((value("Reach") and not modes) or re.match("blade|club|unarmed|exoticmelee", fold(kind))),
        damage=value("DV|Damage") or unlabelled,
        ap=value("AP"),
        accuracy=value("Acc|Accuracy"),
        modes=modes[0] if modes else "",
        ammo="/".join(feeds),
        rc=worked_out(augmented(value("RC").replace("—", "0"))) or 0,
        reach=worked_out(value("Reach")) or 0,
        accessories=[inside, name],
    )
    if value("Blast"):
        printed.damage += " (radius)"
    carried = split_items(re.sub(r"[0-9]+|\b(of|rounds)\b", "", extras))
    if ammo := next((each for each in carried if ammo_named(each) not in (None, "regular")), None):
        draft.skip(f"{name}: its {ammo}, which the printed DV and AP may include. /reload loads it")
    return printed


def _sections(text: str) -> list[tuple[str, str]]:
    labels = list(_LABEL.finditer(text))
    ends = [each.start() for each in labels[1:]] + [len(text)]
    return [
        (" ".join(words(each[0])), text[each.end() : end])
        for each, end in zip(labels, ends[: len(labels)], strict=True)
    ]


def _take_section(draft: Draft, label: str, body: str, force: int | None) -> None:
    for item in split_items(body):
        if label in SKILL_LABELS:
            _take_skill(draft, item, force)
        elif label == "spells":
            draft.spell(item)
        elif label in ("martial arts", "techniques"):
            style = re.fullmatch(r"(?!Called Shot)[^()\[\]]+[(\[](.+)[)\]]", item, re.IGNORECASE)
            for technique in split_items(style[1]) if style else [item]:
                draft.technique(technique)
        elif label in ("gear", "weapons") and (weapon := _listed_weapon(draft, item)):
            draft.weapons.append(weapon)
            draft.assume(f"{weapon.name} has the catalogue's numbers")
        elif (label in ("weapons", "vehicles", "dice pools") and not item.startswith("w/")) or (
            label == "gear" and "grenade" in item.lower()
        ):
            draft.skip(f"{label.capitalize()}: {item}")
        elif label not in ("knowledge skills", "languages", "notes", "optional powers"):
            for part in _traits_in(item):
                take_printed_trait(draft, part, implanted=label in ("augmentations", "cyberware"))


def _traits_in(item: str) -> list[str]:
    """`Cybereyes (Rating 2, smartlink)` is Cybereyes 2, and each thing in its brackets."""
    inner = re.search(r"[(\[](.*[a-z]{3}.*)[)\]]", item)
    if not inner or "," not in inner[1]:
        return [item]
    rating = re.match(r"Rating( [0-9]+)", inner[1], re.IGNORECASE)
    return [item[: inner.start()].strip() + (rating[1] if rating else ""), *split_items(inner[1])]


def _listed_weapon(draft: Draft, item: str) -> Weapon | None:
    """A catalogue weapon by its name alone, or a number of grenades, as in `2 frag grenades`."""
    several = re.fullmatch(r"([1-9][0-9]?) ?x? (.+?grenade)s?\.?", item, re.IGNORECASE)
    weapon = catalogued(draft, several[2] if several else item)
    if weapon and several:
        return replace(weapon, feeds=(Feed("c", int(several[1])),), rounds=int(several[1]))
    return weapon


def _take_skill(draft: Draft, item: str, force: int | None) -> None:
    match = _SKILL.fullmatch(item[:100])
    rating = match and int(match["raised"] or match["rating"] or force or 0)
    if not match or not rating:
        draft.skip(f"Skill: {item}")
        return
    group = slug(re.sub(r"(skill\s*)?group", "", match["name"], flags=re.IGNORECASE))
    skill = skill_named(match["name"])
    for each in [skill] if skill else SKILL_GROUPS.get(group, ()):
        rate(draft, each, rating)
    if not skill and group not in SKILL_GROUPS:
        draft.skip(f"Skill: {item}")
    if skill:
        note_specializations(draft, skill, split_items(match["before"] or match["after"] or ""))
