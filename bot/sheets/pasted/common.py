"""What the books and the text sheet write in the same way."""

import re

from bot.sheets.arithmetic import augmented, worked_out
from bot.sheets.draft import Draft

METATYPE = r"\b(human|elf|dwarf|ork|troll)\b"
BRACKETED = r"[0-9]{1,2}(?![0-9])(?:\s?[(\[][0-9]{1,2}[)\]])?"
_INITIATIVE = re.compile(
    r"(?<!Astral\s)(?<!Matrix\s)(?<!Rigger\s)(?<!AR\s)(?<!Sim\s)"
    r"\bInit(?:iative)?\b\s*:?\s*([-+0-9F()\[\]x×*\s]{1,40}?)"
    r"\s*\+\s*([0-9])(?:\s*\(([0-9])\))?\s*[DW]6"
    r"(?:\s*\(\s*(?:([0-9]{1,2})\s*\+\s*)?([0-9])\s*D6\s*\))?",
    re.IGNORECASE,
)


def take_totals(draft: Draft, text: str, names: dict[str, int]) -> None:
    """Initiative, the monitors and the Physical limit."""
    match = _INITIATIVE.search(text)
    base = match and worked_out(match[4] or augmented(match[1]), names)
    if match and base is not None:
        draft.initiative(base, int(match[5] or match[3] or match[2]))
    else:
        draft.assume("I found no Initiative, so it is Reaction + Intuition + 1d6")
    one = rf"Condition\s+Monitors?(?:\s*\(P/S\))?\s*:?\s*({BRACKETED})(?:\s*P?\s*/\s*({BRACKETED}))?"
    two = rf"Physical\s+Damage\s+Track\s*:?\s*({BRACKETED})\s*Stun\s+Damage\s+Track\s*:?\s*({BRACKETED})"
    if monitors := re.search(one, text, re.IGNORECASE) or re.search(two, text, re.IGNORECASE):
        draft.put("grunt", int(monitors[2] is None))
        draft.stated("physical-boxes", worked_out(augmented(monitors[1])))
        draft.stated("stun-boxes", worked_out(augmented(monitors[2] or "")))
    else:
        draft.assume("I found no Condition Monitor, so the boxes follow from Body and Willpower")
    if limit := re.search(rf"Limits\W{{0,6}}Physical\s*:?\s*({BRACKETED})", text, re.IGNORECASE):
        draft.stated("physical-limit", worked_out(augmented(limit[1])))
