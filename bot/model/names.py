"""Matching what people type to the names of things.

rapidfuzz takes 3 MB and only a name that matches nothing needs it, so it is loaded on first use.
"""

import re
import unicodedata
from collections.abc import Container, Iterable, Sequence
from functools import lru_cache
from itertools import chain, count
from typing import TypeVar

from bot.errors import Refusal
from bot.model.wording import MAX_LISTED, listed

T = TypeVar("T")

MAX_NAME = 32
# Sources of invisible or direction-changing text, which has no place in a name.
_CONTROL_CATEGORIES = ("Cc", "Cs", "Zl", "Zp")
_DIRECTION_MARKS = re.compile("[\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]")


@lru_cache(maxsize=8192)
def words(text: str) -> tuple[str, ...]:
    """The words of a name, without case, accents or punctuation."""
    letters = (c for c in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(c))
    return tuple(re.findall(r"[^\W_]+", re.sub("['’‘`´ʼ]", "", "".join(letters))))


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """The form in which two spellings of one name are equal."""
    return "".join(words(text)) or "".join(text.split())


def slug(text: str) -> str:
    return "-".join(words(text)) or fold(text)


def plain_minus(text: str) -> str:
    return text.replace("−", "-").replace("–", "-")


def split_list(text: str | None) -> list[str]:
    return list(filter(None, map(str.strip, text.split(",")))) if text else []


def split_list_or_none(text: str) -> list[str]:
    """A stat's list, which the word `none` empties."""
    return [] if fold(text) == "none" else split_list(text)


def clean_name(text: str, what: str = "name", longest: int = MAX_NAME) -> str:
    """A new name as it will be stored."""
    shown = "".join(" " if unicodedata.category(c) in _CONTROL_CATEGORIES else c for c in text)
    name = " ".join(_DIRECTION_MARKS.sub("", shown).split())
    if not 1 <= len(name) <= longest:
        raise Refusal(f"A {what} has 1 to {longest} characters, such as Ghost.")
    if "," in name:
        raise Refusal(f"A {what} cannot hold a comma, since commas separate names. Try one such as Ghost.")
    return name


def numbered_apart(name: str, taken: Container[str]) -> str:
    """The first of Agent, Agent 2, Agent 3… that is free. The names `taken` are folded."""
    stem = name[: MAX_NAME - len(" 999")]
    names = chain([name], (f"{stem} {number}" for number in count(2)))
    return next(each for each in names if fold(each) not in taken)


def matches(typed: str, named: Iterable[tuple[str, T]]) -> list[tuple[str, T]]:
    """The best tier of matches: exact, else by prefix, else from the start of a later word."""
    wanted = fold(typed)
    if not wanted:
        return []
    candidates = list(named)
    found = (
        [each for each in candidates if fold(each[0]) == wanted]
        or [each for each in candidates if fold(each[0]).startswith(wanted)]
        or [each for each in candidates if _has_word_starting(each[0], wanted)]
    )
    return _one_name_each(found)


def favoured_matches(
    typed: str, named: Sequence[tuple[str, T]], favoured: Iterable[tuple[str, T]]
) -> list[tuple[str, T]]:
    """As `matches`, but part of a name means the favoured thing if it fits only one of those."""
    wanted = fold(typed)
    if all(fold(name) != wanted for name, _ in named) and len(found := matches(typed, favoured)) == 1:
        return found
    return matches(typed, named)


def find(typed: str, named: Iterable[tuple[str, T]], what: str, hint: str = "") -> T:
    """The one thing that `typed` names. A thing may appear under several names."""
    candidates = list(named)
    found = matches(typed, candidates)
    if len(found) == 1:
        return found[0][1]
    shown = typed.strip()[:60]
    if found:
        fitting = _nearest_first(typed, [name for name, _ in found])
        raise Refusal(f"“{shown}” could be {listed(fitting, 'or')}. Say which.")
    names = [name for name, _ in _one_name_each(candidates)]
    if close := nearest(typed, dict(candidates)):
        meant = _one_name_each([(name, thing) for name, thing in candidates if name in close])
        advice = f"Did you mean {listed((name for name, _ in meant), 'or')}?"
    else:
        advice = f"Try {listed(_nearest_first(typed, names), 'or')}." if names else ""
    raise Refusal(" ".join(filter(None, [f"There is no {what} called “{shown}”.", advice, hint])))


def nearest(typed: str, names: Iterable[str], most: int = 3, cutoff: int = 65) -> list[str]:
    """Those that are spelled nearly so, or else that have such a word: Preditor finds Ares Predator V."""
    from rapidfuzz import process

    candidates = list(names)
    for scorer in (_likeness, _likeness_to_a_word):
        if close := process.extract(typed[:60], candidates, scorer=scorer, limit=most, score_cutoff=cutoff):
            return [name for name, _, _ in close]
    return []


def _likeness(typed: str, name: str, **_: object) -> float:
    from rapidfuzz import fuzz

    return fuzz.ratio(fold(typed), fold(name))


def _likeness_to_a_word(typed: str, name: str, **_: object) -> float:
    return max((_likeness(typed, word) for word in words(name)), default=0)


def _spaced(text: str) -> str:
    return " ".join(words(text))


def _nearest_first(typed: str, names: list[str]) -> list[str]:
    """A list that is shown whole keeps its order. One that is cut short keeps the nearest names."""
    if len(names) <= MAX_LISTED:
        return names
    from rapidfuzz import fuzz

    return sorted(names, key=lambda name: -fuzz.WRatio(_spaced(typed[:60]), _spaced(name)))


def _one_name_each(named: list[tuple[str, T]]) -> list[tuple[str, T]]:
    """The first name of each thing. Things need not be hashable."""
    unique: list[tuple[str, T]] = []
    for name, thing in named:
        if all(thing != other for _, other in unique):
            unique.append((name, thing))
    return unique


def _has_word_starting(name: str, wanted: str) -> bool:
    parts = words(name)
    return any("".join(parts[start:]).startswith(wanted) for start in range(1, len(parts)))
