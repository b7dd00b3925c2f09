"""The skills that a stat line can name, with their other spellings, and those of a sheet's own."""

from typing import Literal

from msgspec import Struct

from bot.rules.sr5.rows.base import spelled_out
from bot.rules.sr5.rows.skills import SKILL_ROWS

SKILLS: dict[str, tuple[str, ...]] = {row.id: row.aliases for row in SKILL_ROWS}
SKILL_GROUPS = {
    "firearms": ("pistols", "automatics", "longarms"),
    "close-combat": ("unarmed", "blades", "clubs"),
    "athletics": ("gymnastics", "running", "swimming"),
    "stealth": ("sneaking", "palming", "disguise"),
    "sorcery": ("spellcasting", "counterspelling", "ritual-spellcasting"),
    "engineering": (
        "aeronautics-mechanic",
        "automotive-mechanic",
        "industrial-mechanic",
        "nautical-mechanic",
    ),
    "conjuring": ("banishing", "binding", "summoning"),
    "biotech": ("biotechnology", "cybertechnology", "first-aid", "medicine"),
    "electronics": ("computer", "hardware", "software"),
    "acting": ("con", "impersonation", "performance"),
    "cracking": ("cybercombat", "electronic-warfare", "hacking"),
    "influence": ("etiquette", "leadership", "negotiation"),
    "outdoors": ("navigation", "survival", "tracking"),
    "enchanting": ("alchemy", "artificing", "disenchanting"),
    "tasking": ("compiling", "decompiling", "registering"),
}
SKILL_NAMES = [(name, skill) for skill, aliases in SKILLS.items() for name in (skill, *aliases)]

KnowledgeKind = Literal["street", "interest", "academic", "professional", "language"]
NATIVE = 0


class Knowledge(Struct, frozen=True, array_like=True):
    """A knowledge skill or a language. A language may have the rating NATIVE."""

    name: str
    rating: int
    kind: KnowledgeKind

    @property
    def attribute(self) -> str:
        return "logic" if self.kind in ("academic", "professional") else "intuition"

    def __str__(self) -> str:
        """As a stat line has it."""
        kind = "" if self.kind in ("street", "language") else f" {self.kind}"
        return f"{self.name} {self.rating or 'N'}{kind}"


def book_name(skill: str) -> str:
    return SKILL_ROWS[skill].name if skill in SKILL_ROWS else spelled_out(skill)
