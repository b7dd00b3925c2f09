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
    text = " ".join(f"{'−' if t.value < 0 else '+'} {f'{t.label} {abs(t.value)}'.strip()}" for t in terms)
    return text.removeprefix("+ ")


class Pool(Struct, frozen=True, array_like=True):
    """A base plus named modifiers: dice in a pool, a target number or the bonus to a check."""

    base: tuple[Term, ...] = ()
    modifiers: tuple[Term, ...] = ()

    @property
    def total(self) -> int:
        return total(self.base) + total(self.modifiers)

    def plus(self, *modifiers: Term) -> Self:
        return type(self)(self.base, self.modifiers + nonzero(*modifiers))
