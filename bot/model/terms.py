"""Numbers that can explain themselves."""

import re
from collections.abc import Iterable
from operator import attrgetter
from typing import Self

from msgspec import Struct


class Term(Struct, frozen=True, array_like=True):
    label: str
    value: int


_VALUE = attrgetter("value")
_DIGIT = re.compile(r"\d")


def total(terms: Iterable[Term]) -> int:
    summed: int = sum(map(_VALUE, terms))
    return summed


def nonzero(*terms: Term) -> tuple[Term, ...]:
    return tuple(filter(_VALUE, terms))


def spelled(terms: Iterable[Term]) -> str:
    """`Agility 6 + Pistols 5 − medium range 1`."""
    return " ".join(map(_signed, terms)).removeprefix("+ ")


def _signed(term: Term) -> str:
    sign, size = "−" if term.value < 0 else "+", abs(term.value)
    # A label with a number of its own would run into the value.
    if _DIGIT.search(term.label):
        return f"{sign} {size} ({term.label})"
    return f"{sign} {term.label} {size}" if term.label else f"{sign} {size}"


class Pool(Struct, frozen=True, array_like=True):
    """A base plus named modifiers: dice in a pool, a target number or the bonus to a check."""

    base: tuple[Term, ...] = ()
    modifiers: tuple[Term, ...] = ()

    @property
    def total(self) -> int:
        return total(self.base + self.modifiers)

    def plus(self, *modifiers: Term) -> Self:
        return type(self)(self.base, self.modifiers + nonzero(*modifiers))
