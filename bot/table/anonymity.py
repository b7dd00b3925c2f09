"""Puts Someone in one user's place in stored JSON, whichever ruleset wrote it."""

import re
from collections.abc import Iterator, Set
from typing import Any

import msgspec

from bot.model.people import SOMEONE

# The fields that hold sentences. The others hold ids, which a name might resemble.
PROSE = frozenset({"title", "text", "secret", "lines", "details", "footer"})
# The fields that hold one member, and those that hold several.
MEMBER = frozenset({"player", "named", "starter"})
MEMBERS = frozenset({"pings", "gms", "asked"})
# What follows a member's name on the cards that start with one.
DEEDS = "is now a GM|is no longer a GM|is the GM|changes |undoes |or the GM"


def mark_of(user: int) -> bytes:
    """Every stored document that holds the user as a member has these bytes."""
    return b'{"id":%d,"name":' % user


def names_in(document: bytes, user: int) -> Iterator[str]:
    for quoted in re.findall(re.escape(mark_of(user)) + rb'("(?:[^"\\]|\\.)*")\}', document):
        yield msgspec.json.decode(quoted, type=str)


class Anonymizer:
    """For a user who has gone by these names."""

    def __init__(self, user: int, names: Set[str]) -> None:
        self._user = user
        self._names = names
        name = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
        self._anywhere = re.compile(rf"(?<!\w)(?:{name})(?!\w)")
        self._as_member = re.compile(
            rf"(?<=\bby )(?:{name})(?=$|[.,)]| \()|(?<!\w)(?:{name})(?= (?:{DEEDS}))"
        )

    def cleaned(self, document: bytes, *, is_own: bool = False) -> bytes:
        """In another's document the name goes only where it stands for a member.

        Otherwise a nickname such as 5 could blot out other people's rolls.
        """
        tree = msgspec.json.decode(document)
        cleaned = self._cleaned(tree, "", self._anywhere if is_own else self._as_member)
        return document if cleaned == tree else msgspec.json.encode(cleaned)

    def _cleaned(self, value: Any, key: str, name: re.Pattern[str]) -> Any:
        match value:
            case dict() if key in MEMBER and value.get("id") == self._user:
                return msgspec.to_builtins(SOMEONE)
            case dict():
                cleaned = {inner: self._cleaned(each, inner, name) for inner, each in value.items()}
                if self._is_own_roll(value):
                    cleaned["by"] = SOMEONE.name
                return cleaned
            case list() if key in MEMBERS:
                return [each for each in value if not isinstance(each, dict) or each.get("id") != self._user]
            case list():
                return [self._cleaned(each, key, name) for each in value]
            case str() if key in PROSE:
                return name.sub(SOMEONE.name, value)
            case str() if key == "fixed_by" and (fixer := self._anywhere.match(value)):
                return SOMEONE.name + value[fixer.end() :]
        return value

    def _is_own_roll(self, value: dict[str, Any]) -> bool:
        """A roll is by a member when it is by no combatant."""
        return value.get("type") == "roll" and value.get("who") is None and value.get("by") in self._names
