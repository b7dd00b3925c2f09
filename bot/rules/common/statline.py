"""Stat lines: `body=4 agility 5, REA: 3 S4 techniques=haymaker,clinch`."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from typing import Literal

from bot.errors import Refusal
from bot.model.names import find, fold, nearest, plain_minus

YES = ("yes", "true", "on", "1")
NO = ("no", "false", "off", "0")

_GAP = re.compile(r"[\s,;]*")
_SEPARATOR = re.compile(r"[\s,;]+")
_ASSIGN = re.compile(r"\s*+(?:[=:]\s*+)?")
# A bracket after a number holds the augmented value, as the books print it.
_NUMBER = re.compile(r"([+-]?[0-9]{1,9})(?:\s*+\(([0-9]{1,9})\))?(?![\w.])")
_FLAG = re.compile(rf"(?:{'|'.join(YES + NO)})\b", re.IGNORECASE)
_WORD = re.compile(r"[^\s,;]++(?:\s++\([^\s()]*+\))?")
_QUOTED = re.compile(r"\"([^\"]*)\"|“([^”]*)”|'([^']*)'(?!\w)")
_ANY_KEY = re.compile(r"[^\W\d][\w-]*+\s*+[=:]")


@dataclass(frozen=True)
class Key:
    name: str
    # A word is one token, and a text runs to the next key.
    kind: Literal["number", "flag", "word", "text"] = "number"
    low: int = 0
    high: int = 99
    aliases: tuple[str, ...] = ()
    # If there are any, a word or a text must be one of them.
    choices: tuple[str, ...] = ()
    # The value of a word key that is named without one.
    alone: str = ""
    # A word that other keys' texts may hold, as in knowledge=Law 3, Matrix 4. It ends those only with = or :.
    everyday: bool = False
    # More aliases, which are such words although its name is none.
    everyday_aliases: tuple[str, ...] = ()
    # Its text may hold pairs of its own, as in marks=Door:2.
    holds_pairs: bool = False
    # Only the GM may set it or read it, whoever it is about.
    secret: bool = False


@dataclass
class Stats:
    """The values read, by each key's own name. A flag is the number 0 or 1."""

    numbers: dict[str, int] = field(default_factory=dict)
    texts: dict[str, str] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return bool(self.numbers or self.texts)

    def __str__(self) -> str:
        return ", ".join(f"{key} {value}" for key, value in {**self.numbers, **self.texts}.items())

    def __or__(self, changes: "Stats") -> "Stats":
        return Stats(self.numbers | changes.numbers, self.texts | changes.texts)


# A stat line as a saved sheet holds it.
Values = dict[str, int | str]


def line_of(values: Values) -> str:
    quoted = {key: str(value).replace('"', "'") for key, value in values.items() if isinstance(value, str)}
    return " ".join(f'{key}="{quoted[key]}"' if key in quoted else f"{key}={values[key]}" for key in values)


def taking(values: Values, source: Values, keys: Collection[str]) -> Values:
    """The values, with these keys as the source has or lacks them."""
    kept = {key: value for key, value in values.items() if key not in keys}
    return kept | {key: source[key] for key in keys if key in source}


class StatReader:
    """Reads lines of these keys. `what` ("a Shadowrun 5 stat") and `example` go into refusals."""

    def __init__(self, what: str, example: str, keys: Iterable[Key]) -> None:
        self.what = what
        self.example = example
        self.keys = {key.name: key for key in keys}
        spellings = {
            name: key
            for key in self.keys.values()
            for name in (key.name, *key.aliases, *key.everyday_aliases)
        }
        self._by_spelling = {fold(name): key for name, key in spellings.items()}
        longest_first = sorted(spellings, key=len, reverse=True)
        names = "|".join(re.sub(r"[- ]", r"[-_ ]?", name) for name in longest_first)
        self._key = re.compile(rf"(?:{names})(?![^\W\d]|-[^\W\d])", re.IGNORECASE)

    def read(self, line: str | None) -> Stats:
        text, stats = plain_minus(line or ""), Stats()
        at = _skip(_GAP, text, 0)
        while at < len(text):
            match = self._key.match(text, at)
            if not match:
                raise self._unknown(text[at:])
            key = self._by_spelling[fold(match[0])]
            if key.name in stats.numbers or key.name in stats.texts:
                raise Refusal(f"{key.name} is given twice. Give each once, as in {self.example}.")
            at = _skip(_GAP, text, self._read_value(key, text, match.end(), stats))
        return stats

    def _read_value(self, key: Key, text: str, key_end: int, stats: Stats) -> int:
        at = _skip(_ASSIGN, text, key_end)
        if key.kind == "flag":
            match = _FLAG.match(text, at)
            if not match and text[key_end:at].strip():
                raise Refusal(f"{key.name} is yes or no, as in {key.name}=yes.")
            stats.numbers[key.name] = int(not match or match[0].lower() in YES)
            return match.end() if match else key_end
        if key.kind == "number":
            match = _NUMBER.match(text, at)
            if not match or not key.low <= int(match[2] or match[1]) <= key.high:
                raise Refusal(
                    f"{key.name} takes a whole number from {key.low} to {key.high}, as in {self.example}."
                )
            stats.numbers[key.name] = int(match[2] or match[1])
            return match.end()
        value, end = self._read_text(key, text, at)
        if key.alone and not text[key_end:at].strip() and value.lower() not in key.choices:
            value, end = key.alone, key_end
        if not value:
            raise Refusal(f"{key.name} needs a value, as in {self.example}.")
        stats.texts[key.name] = find(value, [(c, c) for c in key.choices], key.name) if key.choices else value
        return end

    def _read_text(self, key: Key, text: str, at: int) -> tuple[str, int]:
        if match := _QUOTED.match(text, at):
            return (match[1] or match[2] or match[3] or "").strip(), match.end()
        if self._is_assigned(key, text, at):
            return "", at
        if key.kind == "word":
            match = _WORD.match(text, at)
            return (match[0], match.end()) if match else ("", at)
        # A number is the whole text, unless it only begins one, as in 5/4/3/2 or 9-Ball.
        if (match := _NUMBER.match(text, at)) and not text.startswith(("/", "-"), match.end()):
            return match[2] or match[1], match.end()
        gaps = (gap for gap in _SEPARATOR.finditer(text, at) if gap.start() > at)
        end = next((gap.start() for gap in gaps if self._starts_pair(key, text, gap.end())), len(text))
        return text[at:end].strip(" ,;"), end

    def _is_assigned(self, reading: Key, text: str, at: int) -> bool:
        """Whether another key, with its = or :, starts here."""
        return bool(_ANY_KEY.match(text, at) and (not reading.holds_pairs or self._key.match(text, at)))

    def _starts_pair(self, reading: Key, text: str, at: int) -> bool:
        if self._is_assigned(reading, text, at):
            return True
        match = self._key.match(text, at)
        if not match:
            return False
        key, after = self._by_spelling[fold(match[0])], _skip(_ASSIGN, text, match.end())
        if text[match.end() : after].strip():
            return True
        if (key.everyday or match[0].lower() in key.everyday_aliases) and not reading.everyday:
            return False
        if key.kind == "flag" or _NUMBER.match(text, after):
            return True
        # `class heavy pistol skill pistols`: only a key's own name, with more to come, ends a text.
        has_value = text[after : after + 1].isalnum() and not _ANY_KEY.match(text, after)
        return key.kind != "number" and fold(match[0]) == fold(key.name) and has_value

    def _unknown(self, rest: str) -> Refusal:
        typed = re.split(r"[\s=:,;0-9]", rest, maxsplit=1)[0] or rest.split()[0]
        close = nearest(typed, self.keys, most=1, cutoff=0)
        return Refusal(
            f"“{typed[:40]}” is not {self.what}. The nearest is {close[0]}. A line looks like {self.example}."
        )


def _skip(pattern: re.Pattern[str], text: str, at: int) -> int:
    match = pattern.match(text, at)
    return match.end() if match else at
