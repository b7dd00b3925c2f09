"""A magician's foci, and how a stat line writes them."""

import re

from msgspec import Struct

from bot.errors import Refusal
from bot.model.names import clean_name, find

CATEGORIES = ("combat", "detection", "health", "illusion", "manipulation")
BY_CATEGORY = ("spellcasting", "counterspelling", "sustaining")
# With what each must be told that it is for.
FOCUS_KINDS = {
    "power": "",
    **dict.fromkeys(BY_CATEGORY, "combat"),
    **dict.fromkeys(("summoning", "binding"), "fire"),
    "banishing": "",
    "weapon": "Katana",
    "qi": "Killing Hands",
}
_WRITTEN = re.compile(r"([a-z]+)(?: focus)?(.*?)\b([1-9][0-9]?)\b(.*?)( off)?", re.IGNORECASE)


class Focus(Struct, frozen=True, kw_only=True, omit_defaults=True):
    kind: str
    force: int
    subject: str = ""  # a category of spells, a type of spirit, a weapon's name or an adept power
    is_off: bool = False

    @property
    def name(self) -> str:
        return f"{self.kind} focus" + (f" ({self.subject})" if self.subject else "")

    def __str__(self) -> str:
        return " ".join(
            filter(None, [self.kind, self.subject, str(self.force), "off" if self.is_off else ""])
        )


def read_focus(typed: str) -> Focus:
    """`power 2`, `spellcasting combat 3` or `weapon/Katana/2`."""
    match = _WRITTEN.fullmatch(" ".join(re.sub(r"[/:=()]", " ", typed).split()))
    if match is None:
        raise Refusal("foci lists each with its Force, as in foci=power 2, spellcasting combat 3.")
    kind = find(match[1], [(each, each) for each in FOCUS_KINDS], "kind of focus")
    subject = f"{match[2].strip()} {match[4].strip()}".strip()
    if FOCUS_KINDS[kind] and not subject:
        raise Refusal(f"Say what the {kind} focus is for, as in foci={kind} {FOCUS_KINDS[kind]} {match[3]}.")
    if kind in BY_CATEGORY:
        subject = find(subject, [(each, each) for each in CATEGORIES], "category of spell")
    return Focus(
        kind=kind, force=int(match[3]), subject=subject and clean_name(subject), is_off=bool(match[5])
    )
