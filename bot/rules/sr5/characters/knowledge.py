"""The stat keys `knowledge` and `languages`."""

import re
from collections.abc import Iterable
from typing import cast

from bot.errors import Refusal
from bot.model.names import clean_name, fold
from bot.rules.sr5.state.skills import NATIVE, Knowledge, KnowledgeKind

MAX_RATING = 30
LONGEST_NAME = 60
_ITEM = re.compile(
    r"(?P<name>.+?)[\s:=]+(?P<rating>[0-9]{1,2}|n|native)"
    r"(?:\s+\(?(?P<kind>street|interests?|academic|professional)\)?)?",
    re.IGNORECASE,
)
_FORMS = {
    "knowledge": f"knowledge lists names with ratings from 1 to {MAX_RATING}, and academic or professional "
    'after one that uses Logic, as in knowledge="Gangs 4, Magic Theory 3 academic".',
    "languages": f"languages lists names with ratings from 1 to {MAX_RATING}, or N for native, "
    'as in languages="English N, Sperethiel 3".',
}


def read_knowledge(key: str, items: Iterable[str]) -> tuple[Knowledge, ...]:
    """Of two with one name, the later holds."""
    return tuple({fold(each.name): each for each in (_read(key, item) for item in items)}.values())


def _read(key: str, item: str) -> Knowledge:
    if match := _ITEM.fullmatch(item):
        name = clean_name(match["name"], "skill's name", LONGEST_NAME)
        rating = int(match["rating"]) if match["rating"].isdecimal() else None
        is_rated = rating is not None and 1 <= rating <= MAX_RATING
        if key == "languages" and not match["kind"] and (is_rated or rating is None):
            return Knowledge(name, rating or NATIVE, "language")
        if key == "knowledge" and rating and is_rated:
            kind = (match["kind"] or "street").lower().removesuffix("s")
            return Knowledge(name, rating, cast(KnowledgeKind, kind))
    raise Refusal(f"I cannot read “{item[:LONGEST_NAME]}”. {_FORMS[key]}")
