"""Numbers that can explain themselves."""

from collections.abc import Iterable
from typing import Self

from msgspec import Struct


class Term(Struct, frozen=True, array_like=True):
    label: str
    value: int


def total(terms: Iterable[Term]) -> int:
    return sum(term.value for term in terms)


def nonzero(*terms: Term) -> tuple[Term, ...]:
    return tuple(term for term in terms if term.value)


def spelled(terms: Iterable[Term]) -> str:
    """`Agility 6 + Pistols 5 − medium range 1`."""
    text = " ".join(f"{'−' if term.value < 0 else '+'} {_unsigned(term)}" for term in terms)
    return text.removeprefix("+ ")


def _unsigned(term: Term) -> str:
    # A label with a number of its own would run into the value.
    has_number = any(character.isdigit() for character in term.label)
    return f"{abs(term.value)} ({term.label})" if has_number else f"{term.label} {abs(term.value)}".strip()


class Pool(Struct, frozen=True, array_like=True):
    """A base plus named modifiers: dice in a pool, a target number or the bonus to a check."""

    base: tuple[Term, ...] = ()
    modifiers: tuple[Term, ...] = ()

    @property
    def total(self) -> int:
        return total(self.base) + total(self.modifiers)

    def plus(self, *modifiers: Term) -> Self:
        return type(self)(self.base, self.modifiers + nonzero(*modifiers))
