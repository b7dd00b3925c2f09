"""A focus by its printed name, as in `Force 3 power focus` or `Spellcasting focus (Combat, Force 2)`."""

import re

from bot.errors import Refusal
from bot.model.names import fold
from bot.rules.sr5.characters.foci import read_focus
from bot.rules.sr5.state.foci import FOCUS_KINDS, Focus
from bot.sheets.adepts import take_totalled_focus
from bot.sheets.draft import Draft, tidy_name

_KIND = re.compile(rf"\b({'|'.join(FOCUS_KINDS)})\b", re.IGNORECASE)
_FOCUS = re.compile(r"\bfocus\b", re.IGNORECASE)
_FORCE = re.compile(r"\b(?:Force|Rating|F|R):? ?([0-9]{1,2})\b", re.IGNORECASE)
_NUMBER = re.compile(r"\b([0-9]{1,2})\b")
_FILLER = re.compile(r"\b(?:focus|spells?|spirits?|of|for|bonded)\b|[()\[\]:;]", re.IGNORECASE)


def printed_focus(printed: str, force: int = 0) -> Focus | None:
    """None if it is no focus, or leaves its Force or its subject in doubt."""
    kind = _KIND.search(printed)
    if not kind or not _FOCUS.search(printed):
        return None
    rest = _KIND.sub(" ", printed, count=1)
    stated = list(_FORCE.finditer(rest)) or ([] if force else list(_NUMBER.finditer(rest)))
    if len(stated) > 1:
        return None
    if stated:
        force, rest = int(stated[0][1]), rest[: stated[0].start()] + rest[stated[0].end() :]
    subject = tidy_name(_FILLER.sub(" ", rest))
    if not force or (subject and not FOCUS_KINDS[kind[1].lower()]):
        return None
    try:
        return read_focus(f"{kind[1]} focus {force} {subject}")
    except Refusal:
        return None


def take_focus(draft: Draft, printed: str, force: int = 0, *, in_totals: bool = True) -> bool:
    """Whether it is played. A weapon focus needs its weapon, so the weapons are read first.

    `in_totals` says that the sheet's numbers have in them what a qi focus lends.
    """
    focus = printed_focus(printed, force)
    if (
        focus
        and focus.kind == "weapon"
        and all(fold(each.name) != fold(focus.subject) for each in draft.weapons)
    ):
        return False
    if focus and in_totals:
        take_totalled_focus(draft, focus)
    elif focus:
        draft.focus(focus)
    return focus is not None
