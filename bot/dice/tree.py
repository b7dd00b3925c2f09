"""What a roll says, once it is read. Nothing here is rolled or looked up on a sheet."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import ceil, floor
from typing import Literal

from bot.errors import Refusal

SheetLimit = Literal["physical", "mental", "social", "astral"]
Limit = int | SheetLimit | Literal["none"]


@dataclass(frozen=True)
class Explode:
    on: range
    once: bool = False
    compounds: bool = False  # The new face is added to the die that exploded, not laid beside it.


@dataclass(frozen=True)
class Reroll:
    on: range
    once: bool


@dataclass(frozen=True)
class Keep:
    amount: int
    highest: bool = True


@dataclass(frozen=True)
class Drop:
    amount: int
    highest: bool = False


@dataclass(frozen=True)
class Clamp:
    face: int
    is_minimum: bool


@dataclass(frozen=True)
class Count:
    on: range


Operation = Explode | Reroll | Keep | Drop | Clamp


@dataclass(frozen=True)
class DiceTerm:
    count: int
    sides: int
    operations: tuple[Operation, ...] = ()  # In the order typed, which is the order applied.
    counted: Count | None = None  # With this the dice give hits, not a sum.


@dataclass(frozen=True)
class Stat:
    """A name for the ruleset to look up on the roller's sheet, as typed."""

    name: str


@dataclass(frozen=True)
class Brackets:
    parts: tuple["Part", ...]
    rounding: str = ""  # `floor`, `ceil` or nothing.


@dataclass(frozen=True)
class Product:
    left: "Node"
    operator: str  # `×`, `/`, or `//`, which rounds down at once.
    right: "Node"


Leaf = int | Stat | DiceTerm
Node = Leaf | Brackets | Product


@dataclass(frozen=True)
class Part:
    """One signed term of a sum."""

    sign: int
    term: Node
    text: str  # The term as the card writes it.
    name: str = ""  # The `aim` of `6 aim + 5 rifle`.


@dataclass(frozen=True)
class Expression:
    """One roll. With no dice among its terms it is a pool, and they add up to its size."""

    parts: tuple[Part, ...]
    source: str  # As typed. It reads back as this same roll.
    repeats: int = 1
    label: str = ""
    limit: Limit | None = None
    hits_on_five: bool = False  # A pool that says so itself, as `sr12` and `12d6>5` do.
    explodes: bool = False  # A pool whose sixes are rolled again.

    @property
    def leaves(self) -> list[Leaf]:
        return [leaf for part in self.parts for leaf in leaves(part.term)]

    @cached_property
    def stats(self) -> tuple[Stat, ...]:
        return tuple(leaf for leaf in self.leaves if isinstance(leaf, Stat))

    @cached_property
    def dice(self) -> tuple[DiceTerm, ...]:
        return tuple(leaf for leaf in self.leaves if isinstance(leaf, DiceTerm))

    @property
    def is_summed(self) -> bool:
        return bool(self.dice)

    @property
    def sheet_limit(self) -> SheetLimit | None:
        return None if isinstance(self.limit, int) or self.limit == "none" else self.limit

    @property
    def needs_sheet(self) -> bool:
        return bool(self.stats or self.sheet_limit)

    @property
    def lone_dice(self) -> DiceTerm | None:
        """The dice, if nothing is added to them."""
        term = self.parts[0].term
        return term if len(self.parts) == 1 and isinstance(term, DiceTerm) else None

    @property
    def plain_d6(self) -> int | None:
        """How many dice, if this is nothing but `Nd6`."""
        term = self.lone_dice
        return term.count if term and term == DiceTerm(term.count, 6) else None

    @property
    def exploding_d6(self) -> int | None:
        """How many dice, if this is nothing but `Nd6!`."""
        term = self.lone_dice
        return term.count if term and term == DiceTerm(term.count, 6, (RULE_OF_SIX,)) else None


RULE_OF_SIX = Explode(range(6, 7))
FIVE_OR_MORE = Count(range(5, 7))
LARGEST_RESULT = 2**63 - 1
_ROUNDINGS = {"floor": floor, "ceil": ceil}


def leaves(node: Node) -> Iterator[Leaf]:
    match node:
        case Brackets():
            for part in node.parts:
                yield from leaves(part.term)
        case Product():
            yield from leaves(node.left)
            yield from leaves(node.right)
        case _:
            yield node


def worth(node: Node, value_of: Callable[[Stat | DiceTerm], int]) -> int:
    """Does the arithmetic from left to right, exactly, and drops a fraction that is left at the end."""
    result = int(_exact(node, value_of))
    if abs(result) > LARGEST_RESULT:
        raise Refusal("That comes to a number too large to keep. Try a smaller one, as in 2d6*10.")
    return result


def _exact(node: Node, value_of: Callable[[Stat | DiceTerm], int]) -> int | Fraction:
    match node:
        case int():
            return node
        case Brackets():
            total = sum(part.sign * _exact(part.term, value_of) for part in node.parts)
            return _ROUNDINGS[node.rounding](total) if node.rounding else total
        case Product():
            left, right = _exact(node.left, value_of), _exact(node.right, value_of)
            if node.operator == "×":
                return left * right
            if right == 0:
                raise Refusal("That divides by zero. Divide by something else, as in 2d6/2.")
            return left // right if node.operator == "//" else Fraction(left, right)
        case _:
            return value_of(node)
