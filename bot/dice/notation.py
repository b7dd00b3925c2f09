"""Dice expressions: `12+2`, `agility+pistols`, `4d6kh3`, `3#1d20+4 perception`."""

import re
from dataclasses import dataclass

from bot.dice.source import Dice, Faces
from bot.errors import Refusal

MAX_SIDES = 1000
MAX_REPEATS = 20
MAX_TERMS = 20
MAX_LABEL = 100
EXAMPLES = "Try 12, 12+2, agility+pistols, 2d6+3, 4d6kh3 or 3#1d20."

# A term ends at a space, a sign or the end, so the first letters of a label are never an operator.
_END = r"(?=$|[\s+\-#])"
_REPEATS = re.compile(r"([0-9]{1,18})\s*#\s*")
_DICE = re.compile(
    r"(?P<count>[0-9]{0,18})d(?P<sides>[0-9]{1,18}|%)"
    r"(?P<explode>!|e)?(?:(?P<compare>>=|>)?(?<=[!e>=])(?P<on>[0-9]{1,4}))?"
    r"(?:(?P<keep>kh|kl|dh|dl|k)(?P<kept>[0-9]{0,4}))?" + _END,
    re.IGNORECASE,
)
_NUMBER = re.compile(r"[0-9]{1,18}" + _END)
_NAME = re.compile(r"[^\W\d_]+(?:[-_][^\W\d_]+)*" + _END)
_SIGN = re.compile(r"\s*([+\-])\s*")
_ARITHMETIC = re.compile(r"[*/×^()!]|[0-9]*d[0-9]+\b", re.IGNORECASE)


@dataclass(frozen=True)
class DiceTerm:
    count: int
    sides: int
    explodes: range = range(0)
    keep: int | None = None
    keep_highest: bool = True


@dataclass(frozen=True)
class Part:
    """One signed term: a number, the name of a stat, or dice."""

    sign: int
    term: int | str | DiceTerm
    text: str


@dataclass(frozen=True)
class Expression:
    parts: tuple[Part, ...]
    repeats: int = 1
    label: str = ""

    @property
    def is_summed(self) -> bool:
        return any(isinstance(part.term, DiceTerm) for part in self.parts)

    @property
    def plain_d6(self) -> int | None:
        """How many dice, if this is nothing but `Nd6`."""
        term = self.parts[0].term
        if len(self.parts) == 1 and isinstance(term, DiceTerm) and term == DiceTerm(term.count, 6):
            return term.count
        return None

    def __str__(self) -> str:
        return "".join(("+" if p.sign > 0 else "−") + p.text for p in self.parts).removeprefix("+")


@dataclass(frozen=True)
class Thrown:
    kept: Faces
    dropped: Faces


def parse(text: str) -> Expression:
    text = text.replace("−", "-").replace("–", "-").strip()
    repeats, at = 1, 0
    if match := _REPEATS.match(text):
        repeats, at = int(match[1]), match.end()
        if not 1 <= repeats <= MAX_REPEATS:
            raise Refusal(f"A roll repeats 1 to {MAX_REPEATS} times, as in 3#1d20.")
    parts: list[Part] = []
    sign = 1
    while True:
        term, end = _read_term(text, at)
        parts.append(Part(sign, term, text[at:end].lower()))
        if not (match := _SIGN.match(text, end)):
            break
        sign, at = (1 if match[1] == "+" else -1), match.end()
    label = text[end:].strip().removeprefix("#").strip()
    if _ARITHMETIC.match(label) and (label[0].isalnum() or re.match(r".[\s0-9]*$|.\s*[0-9]", label)):
        raise _unreadable(label)
    if len(label) > MAX_LABEL:
        raise Refusal(f"A label may have at most {MAX_LABEL} characters, as in 12 perception.")
    if len(parts) > MAX_TERMS:
        raise Refusal(f"A roll may have at most {MAX_TERMS} terms. {EXAMPLES}")
    return Expression(tuple(parts), repeats, label)


def throw(term: DiceTerm, dice: Dice) -> Thrown:
    faces = latest = dice.draw(term.count, term.sides)
    while latest := dice.draw(sum(face in term.explodes for face in latest), term.sides):
        faces += latest
    if term.keep is None:
        return Thrown(faces, ())
    ranked = tuple(sorted(faces, reverse=term.keep_highest))
    # A negative `keep` drops that many, however many dice the explosions added.
    return Thrown(ranked[: term.keep], ranked[term.keep :])


def _read_term(text: str, at: int) -> tuple[int | str | DiceTerm, int]:
    if match := _DICE.match(text, at):
        return _dice_term(match), match.end()
    if match := _NUMBER.match(text, at):
        return int(match[0]), match.end()
    if match := _NAME.match(text, at):
        return match[0], match.end()
    raise _unreadable(text[at:] or text)


def _dice_term(match: re.Match[str]) -> DiceTerm:
    count = int(match["count"] or 1)
    sides = 100 if match["sides"] == "%" else int(match["sides"])
    if count < 1 or not 1 <= sides <= MAX_SIDES:
        raise Refusal(f"A roll takes 1 to 1,000 dice with 1 to {MAX_SIDES:,} sides. {EXAMPLES}")
    explodes = range(0)
    if match["explode"]:
        first = int(match["on"] or sides) + (match["compare"] == ">")
        explodes = range(first, sides + 1 if match["compare"] else first + 1)
        if 1 in explodes and sides in explodes:
            raise Refusal("A die that explodes on every face would pass the limit of 1,000 dice. Try 3d6!.")
    elif match["on"]:
        raise _unreadable(match[0])
    if not match["keep"]:
        return DiceTerm(count, sides, explodes)
    rule, amount = match["keep"].lower(), int(match["kept"] or 1)
    dropping = rule.startswith("d")
    if not 1 <= amount <= count - dropping:
        raise Refusal(f"{match[0]} must keep between 1 and {count} of its dice, as in 4d6kh3.")
    return DiceTerm(count, sides, explodes, -amount if dropping else amount, rule in ("k", "kh", "dl"))


def _unreadable(text: str) -> Refusal:
    return Refusal(f"I cannot read “{text[:40]}” as dice. {EXAMPLES}")
