"""What the words of a stat block mean, from vocabulary.toml."""

import re
import tomllib
from importlib.resources import files

from bot.model.names import fold, words

_ROWS = tomllib.loads((files("bot.sheets.pasted") / "vocabulary.toml").read_text(encoding="utf-8"))


def _by_spelling(table: str) -> dict[str, str]:
    return {fold(spelling): key for key, spellings in _ROWS[table].items() for spelling in spellings}


ATTRIBUTES = _by_spelling("attributes")
TOTALS, LINES, LISTS = _by_spelling("totals"), _by_spelling("lines"), _by_spelling("lists")
LABELS = TOTALS | LINES | LISTS
METATYPES = _by_spelling("metatypes")
NOT_LABELS = frozenset(map(fold, _ROWS["not-labels"]))
MAKERS = frozenset(map(fold, _ROWS["makers"]))
_ENGLISH = _by_spelling("english")
_KINDS = {
    fold(name).removesuffix("s"): kind for kind in ("armor", "counted", "everyday") for name in _ROWS[kind]
}
LONGEST_PHRASE = 4


def in_english(name: str) -> str:
    return _ENGLISH.get(fold(name), name)


def metatype_in(text: str) -> str:
    return next((METATYPES[word] for word in words(text) if word in METATYPES), "")


def kind_of_thing(name: str) -> str | None:
    """armor, counted or everyday, by its last words: a Sony Emperor commlink is a commlink."""
    parts = words(re.sub("[0-9]", "", in_english(name)))[-LONGEST_PHRASE:]
    endings = ("".join(parts[start:]).removesuffix("s") for start in range(len(parts)))
    return next((_KINDS[ending] for ending in endings if ending in _KINDS), None)
