"""A magician's foci."""

from msgspec import Struct

from bot.rules.sr5.state.powers import Power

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


class Focus(Struct, frozen=True, kw_only=True, omit_defaults=True):
    kind: str
    force: int
    subject: str = ""  # a category of spells, a type of spirit, a weapon's name or an adept power
    is_off: bool = False
    power: Power | None = None  # what a qi focus grants

    @property
    def name(self) -> str:
        return f"{self.kind} focus" + (f" ({self.subject})" if self.subject else "")

    def __str__(self) -> str:
        return " ".join(
            filter(None, [self.kind, self.subject, str(self.force), "off" if self.is_off else ""])
        )
