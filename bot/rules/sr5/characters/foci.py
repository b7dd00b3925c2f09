"""The stat key `foci`."""

import re

from bot.errors import Refusal
from bot.model.names import clean_name, find
from bot.rules.sr5.characters.powers import read_power
from bot.rules.sr5.rows.adept_powers import ADEPT_POWERS
from bot.rules.sr5.state.foci import BY_CATEGORY, CATEGORIES, FOCUS_KINDS, Focus

_WRITTEN = re.compile(r"([a-z]+)(?: focus)?(.*?)\b([1-9][0-9]?)\b(.*?)( off)?", re.IGNORECASE)
# A weapon's name may have a number of its own: `weapon Katana 2 3`.
_FORCE_LAST = re.compile(r"([a-z]+)(?: focus)?+( [^0-9].*) ([1-9][0-9]?)()( off)?", re.IGNORECASE)
# Its power may have a level and a subject of its own, so the Force comes first or last.
_QI = re.compile(
    r"qi(?: focus)? (?:(?P<first>[1-9][0-9]?) )?(?P<power>[a-z].*?)"
    r"(?(first)| (?P<last>[1-9][0-9]?))(?P<off> off)?",
    re.IGNORECASE,
)


def read_foci(items: list[str]) -> tuple[Focus, ...]:
    """Each sustaining focus carries a spell, so two that are alike are both kept."""
    foci = list(map(read_focus, items))
    return tuple(each for n, each in enumerate(foci) if each.kind == "sustaining" or each not in foci[:n])


def read_focus(typed: str) -> Focus:
    """`power 2`, `spellcasting combat 3` or `weapon/Katana/2`."""
    if qi := _QI.fullmatch(" ".join(typed.split())):
        return _qi_focus(qi["power"], qi["first"] or qi["last"], is_off=bool(qi["off"]))
    words = " ".join(re.sub(r"[/:=()]", " ", typed).split())
    match = _FORCE_LAST.fullmatch(words) or _WRITTEN.fullmatch(words)
    if match is None:
        raise Refusal("foci lists each with its Force, as in foci=power 2, spellcasting combat 3.")
    kind = find(match[1], [(each, each) for each in FOCUS_KINDS], "kind of focus")
    subject = f"{match[2].strip()} {match[4].strip()}".strip()
    if FOCUS_KINDS[kind] and not subject:
        raise Refusal(f"Say what the {kind} focus is for, as in foci={kind} {FOCUS_KINDS[kind]} {match[3]}.")
    if kind == "qi":
        return _qi_focus(subject, match[3], is_off=bool(match[5]))
    if kind in BY_CATEGORY:
        subject = find(subject, [(each, each) for each in CATEGORIES], "category of spell")
    return Focus(
        kind=kind, force=int(match[3]), subject=subject and clean_name(subject), is_off=bool(match[5])
    )


def _qi_focus(typed_power: str, force: str, *, is_off: bool) -> Focus:
    power = read_power(typed_power)
    if power.id not in ADEPT_POWERS:
        raise Refusal("A qi focus grants an adept power, as in foci=qi Killing Hands 2.")
    return Focus(kind="qi", force=int(force), subject=str(power), power=power, is_off=is_off)
