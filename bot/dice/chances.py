"""Exact distributions over 0, 1, 2, …, as the chance of each number in turn."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import comb

Chances = tuple[float, ...]

# A run of exploding dice has no end, so it is cut where a float could no longer tell.
NEGLIGIBLE = 1e-17


def certain(number: int) -> Chances:
    return (0.0,) * number + (1.0,)


@lru_cache(maxsize=512)
def successes(tries: int, chance: float) -> Chances:
    """The binomial distribution."""
    miss = 1 - chance
    return tuple([comb(tries, k) * chance**k * miss ** (tries - k) for k in range(tries + 1)])


def explosions(dice: int, chance: float) -> Chances:
    """How many rerolls there are, if each die is rolled again for as long as `chance` comes up."""
    terms = [(1 - chance) ** dice]
    while terms[-1] > NEGLIGIBLE or len(terms) <= dice * chance / (1 - chance):
        terms.append(terms[-1] * chance * (dice + len(terms) - 1) / len(terms))
    return tuple(terms)


def added(one: Sequence[float], other: Sequence[float]) -> Chances:
    """The sum of two independent numbers."""
    sums = [0.0] * (len(one) + len(other) - 1)
    for first, chance in enumerate(one):
        for total, other_chance in enumerate(other, first):
            sums[total] += chance * other_chance
    return tuple(sums)


def totals(count: int, sides: int = 6) -> Chances:
    """The sum of `count` dice."""
    chances = certain(0)
    for _ in range(count):
        chances = added(chances, (0.0,) + (1 / sides,) * sides)
    return chances


def margins(ours: Sequence[float], theirs: Sequence[float]) -> list[float]:
    """The chance that ours is above theirs by 0, 1, 2, … What is missing from 1 is the chance to lose."""
    leads = [0.0] * len(ours)
    for number, their_chance in enumerate(theirs[: len(ours)]):
        for lead, chance in enumerate(ours[number:]):
            leads[lead] += chance * their_chance
    return leads


def mixed(weighted: Iterable[tuple[float, Sequence[float]]]) -> Chances:
    """One of several distributions, each picked with its own chance."""
    mixture: list[float] = []
    for weight, chances in weighted:
        mixture += [0.0] * (len(chances) - len(mixture))
        for number, chance in enumerate(chances):
            mixture[number] += weight * chance
    return tuple(mixture)


def capped(chances: Chances, limit: int | None) -> Chances:
    return chances if limit is None or limit >= len(chances) else (*chances[:limit], sum(chances[limit:]))


def trimmed(chances: Chances, below: float = NEGLIGIBLE) -> Chances:
    """Without the tail whose chances come to less than `below`."""
    end, tail = len(chances), 0.0
    while end > 1 and (tail := tail + chances[end - 1]) < below:
        end -= 1
    return chances[:end]


def at_least(chances: Chances, number: int) -> float:
    return min(sum(chances[number:], 0.0), 1.0) if number > 0 else 1.0


def mean(chances: Chances) -> float:
    return sum([number * chance for number, chance in enumerate(chances)])


def percent(chance: float) -> str:
    """Only the impossible is 0% and only the certain is 100%."""
    if chance <= 0 or chance > 1 - 1e-12:
        return "0%" if chance <= 0 else "100%"
    if not 0.001 <= chance <= 0.999:
        return "<0.1%" if chance < 0.5 else ">99.9%"
    return f"{chance:.0%}" if 0.0095 <= chance < 0.99 else f"{chance:.1%}"
