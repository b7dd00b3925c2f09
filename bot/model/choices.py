"""Autocompletion: what is being typed, and what may be offered."""

from collections.abc import Iterable

from msgspec import Struct, field

from bot.model.names import fold, matches

MAX_CHOICES = 25
# The options that take several names with commas.
LISTS = frozenset(
    {
        "target",
        "targets",
        "beside",
        "as",
        "with",
        "weapons",
        "spell",
        "effects",
        "ambushers",
        "alerted",
        "riders",
        "powers",
        "vs",
        "who",
    }
)
# The commands whose `name` is such a list.
NAME_LISTS = frozenset({"combat set", "combat remove", "map place", "chase set", "chase remove"})
# The options that autocomplete, but also take a name of the user's own making.
NEW_NAMES = frozenset(
    {
        ("chase add", "name"),
        ("effect add", "name"),
        ("map door", "at"),
        ("move", "to"),
        *((each, "at") for each in ("attack", "suppress", "cast", "odds")),
        ("roll", "dice"),
        ("weapon add", "name"),
        ("character set", "vehicle"),
    }
)


class Typing(Struct, frozen=True):
    """An option that is being typed."""

    command: str  # such as "combat add"
    option: str
    text: str = ""
    others: dict[str, str] = field(default_factory=dict)  # the options filled in already

    @property
    def is_list(self) -> bool:
        return self.option in LISTS or (self.option == "name" and self.command in NAME_LISTS)

    @property
    def takes_new_names(self) -> bool:
        return (self.command, self.option) in NEW_NAMES


class Choice(Struct, frozen=True):
    """A legal value."""

    value: str
    detail: str = ""  # its cost or effect; for a player it must hold no NPC's numbers
    keywords: tuple[str, ...] = ()  # what else people may type to find it

    def fits(self, typed: str) -> bool:
        return fold(typed) in fold(self.value) or bool(matches(typed, ((each, 0) for each in self.keywords)))


def narrow(typing: Typing, choices: Iterable[Choice]) -> list[Choice]:
    """The choices that fit what is typed, names before keywords. In a list, only the last item counts."""
    earlier, comma, typed = typing.text.rpartition(",") if typing.is_list else ("", "", typing.text)
    taken = {fold(item) for item in earlier.split(",")}
    wanted = fold(typed)
    unique = {choice.value: choice for choice in choices}
    fitting = [c for c in unique.values() if c.fits(typed) and fold(c.value) not in taken]
    fitting.sort(
        key=lambda choice: (not fold(choice.value).startswith(wanted), wanted not in fold(choice.value))
    )
    return [Choice(earlier + comma + choice.value, choice.detail) for choice in fitting[:MAX_CHOICES]]
