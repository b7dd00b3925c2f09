"""An amount of damage or time: `2d6+1`, or a plain number."""

import re
from typing import NamedTuple

from bot.errors import Refusal
from bot.model.names import plain_minus
from bot.model.wording import signed

MAX_COUNT = 100
MAX_SIDES = 1000
_FORMULA = re.compile(
    r"\s*(?:(\d{0,4})d(\d{1,4})(?:\s*([+-])\s*(\d{1,4}))?|(\d{1,4}))(?![\d.+-]|d\d)", re.I | re.A
)


class Formula(NamedTuple):
    number: int = 0
    sides: int = 0
    flat: int = 0

    def times(self, factor: int) -> "Formula":
        """That many times the dice. The flat part counts once."""
        return self._replace(number=self.number * factor)

    @property
    def dice(self) -> str:
        return f"{self.number}d{self.sides}" if self.number else ""

    def __str__(self) -> str:
        return self.dice + (signed(self.flat) if self.flat else "") if self.number else str(self.flat)


def split_formula(text: str) -> tuple[Formula | None, str]:
    """The formula that `text` starts with, if any, and the words after it."""
    match = _FORMULA.match(plain_minus(text))
    if not match:
        return None, text.strip()
    rest = text[match.end() :].strip()
    if match[5]:
        return Formula(flat=int(match[5])), rest
    formula = Formula(int(match[1] or 1), int(match[2]), int(match[3] + match[4]) if match[3] else 0)
    if not (1 <= formula.number <= MAX_COUNT and 1 <= formula.sides <= MAX_SIDES):
        raise Refusal(f"An amount has 1 to {MAX_COUNT} dice of 1 to {MAX_SIDES} sides, as in 2d6+1.")
    return formula, rest


def read_formula(text: str) -> Formula:
    formula, rest = split_formula(text)
    if formula is None or rest:
        raise Refusal(f"I cannot read “{text[:40]}” as NewEra damage. Try 1d6 or 2d6+1.")
    return formula
