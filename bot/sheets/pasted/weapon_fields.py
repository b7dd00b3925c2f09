"""Takes a weapon's printed numbers apart, in any order, and keeps what is left over."""

import re

from bot.sheets.pasted.numbers import BRACKETED
from bot.sheets.pasted.tokens import parts_of

_NONE = r"[-—]++(?! ?[0-9])|n/a\b"
_SIGNED = r"[+-]? ?[0-9]{1,2}(?![0-9])"
_AMOUNT = (
    r"\((?:[^()]|\([^()]{1,12}\)){1,24}\)|\[[^\[\]]{1,24}\]|(?:STR|Strength|STÄ|F)(?: ?[+×-] ?[0-9]{1,2})?"
    r"|[0-9]{1,2}(?: ?\([0-9]{1,2}\))?"
)
_MARK = r"(?: ?\((?:[ef]|fire|acid|cold|electricity)\))?"
_DAMAGE_LABEL = r"DV|Damage|Dmg|Schaden"
_FEED = r"[0-9]{1,4}(?: ?x ?[0-9]{1,3})? ?\([a-z]{1,5}\)"
_MODE = "SS|SA|BF|FA|EM|HM|SM|AM"


def _labelled(label: str, value: str) -> str:
    return rf"\b(?:{label})(?![^\W\d])\.? ?[:=]? ?({value})"


# Tried in this order, and each pattern of a field in its own. All are bounded.
FIELDS = {
    name: [re.compile(pattern, re.IGNORECASE) for pattern in patterns]
    for name, patterns in {
        "blast": [
            _labelled("Blast|Sprengwirkung", "[^,;|]{1,30}"),
            r"(\(?(?:-[0-9] ?/ ?m|\b[0-9]{1,2} ?m Radius)\b\)?)",
        ],
        "damage": [
            _labelled(_DAMAGE_LABEL, rf"(?:{_AMOUNT}) ?[PSKG]\b{_MARK}"),
            rf"(?<![\w+-])((?:{_AMOUNT})[PSKG]\b{_MARK})",
            _labelled(_DAMAGE_LABEL, "[^,;|]{1,40}"),
        ],
        "accuracy": [
            _labelled("Accuracy|Acc|Präzision|Präz", rf"{BRACKETED}|Physical(?: limit)?|Körperlich|{_NONE}")
        ],
        "ap": [
            _labelled(
                "AP|DK|PB", rf"{_NONE}|{_SIGNED}(?: ?\({_SIGNED}\))?|-?\(?(?:F|MAG)\b\)?|Grenade|Missile"
            ),
            rf"(?<!\w)({_SIGNED}) ?AP\b",
            r"(?:^|[,;|]) ?(-[0-9]{1,2}) ?(?=[,;|]|$)",
        ],
        "reach": [_labelled("Reach|Reichweite|RW", rf"{_NONE}|{_SIGNED}"), rf"(?<!\w)({_SIGNED}) Reach\b"],
        "rc": [
            _labelled(
                "RC|RK|Recoil(?: Comp)?", rf"(?:(?:{_NONE}|{_SIGNED}) ?)?\([0-9]{{1,2}}\)|{_NONE}|{_SIGNED}"
            )
        ],
        "pool": [_labelled("Dice Pool|Pool|Dice|Würfelpool", BRACKETED), r"\b([0-9]{1,2}) dice\b"],
        "modes": [rf"(?:\b(?:Modes?|Modus):? )?\b((?:{_MODE})(?: ?[/,] ?(?:{_MODE})\b){{0,3}})\b"],
        "ammo": [
            rf"(?:\b(?:Ammo|Muni(?:tion)?)\.?:? )?\b({_FEED}(?:(?: or | ?/ ?){_FEED}){{0,2}})",
            r"\b([0-9]{1,3})c\b",
            _labelled("Ammo|Clip|Capacity|Munition", rf"[0-9]{{1,4}}(?= ?(?:[,;|]|$))|{_NONE}"),
        ],
    }.items()
}
_DAMAGE_CODE = re.compile(r"(?:(?<![\w+-])[0-9]{1,2}|\)|STR|\+ ?[0-9]) ?[PSKG]\b", re.IGNORECASE)
_FIELD_LABEL = re.compile(
    rf"\b(?:{_DAMAGE_LABEL}|Acc|Accuracy|AP|Reach|Präz|Präzision|DK|PB)(?![^\W\d])(?! ?[a-z]{{4}})",
    re.IGNORECASE,
)


def has_weapon_numbers(text: str, *, at_start: bool = False) -> bool:
    """Two signs are needed, since a spell has a DV and a toxin a damage code."""
    if at_start:
        return bool(_FIELD_LABEL.match(text) or _DAMAGE_CODE.match(text) or re.match("(?:Dice )?Pool", text))
    return len(_FIELD_LABEL.findall(text)) + has_damage_code(text) >= 2


def has_damage_code(text: str) -> bool:
    return bool(_DAMAGE_CODE.search(text))


def first_field(text: str) -> int:
    """Where the numbers begin in a line that has no brackets."""
    found = (pattern.search(text) for patterns in FIELDS.values() for pattern in patterns)
    return min((match.start() for match in found if match), default=len(text))


def fields_of(text: str) -> tuple[dict[str, str], list[str]]:
    """Each field as printed, and the parts that are no field: the weapon's class and its accessories."""
    fields = {}
    for name, patterns in FIELDS.items():
        match = next(filter(None, (pattern.search(text) for pattern in patterns)), None)
        if match:
            fields[name] = match[1].strip()
            text = f"{text[: match.start()]};{text[match.end() :]}"
    parts = parts_of(re.sub(r"\bw/|\b(?:loaded with|with|mit|and|und)\b|&", ";", text, flags=re.IGNORECASE))
    return fields, [part for part in parts if re.search(r"\w", part)]
