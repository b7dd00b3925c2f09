"""The dice source's mapping from its generator's numbers to faces."""

import itertools
import random
from collections import Counter

import pytest

from bot.dice.source import RandomDice


class EveryNumber:
    """A generator that gives each number of the range asked for, once."""

    def __init__(self):
        self.numbers = itertools.count()
        self.ranges = set()

    def randrange(self, stop):
        self.ranges.add(stop)
        return next(self.numbers)


@pytest.mark.parametrize(("count", "sides"), [(1, 6), (5, 6), (2, 20), (1, 100), (3, 10), (8, 2), (3, 1)])
def test_each_throw_comes_from_exactly_one_of_the_generators_numbers(count, sides):
    dice, throws = RandomDice(), list(itertools.product(range(1, sides + 1), repeat=count))
    dice.generator = EveryNumber()
    assert sorted(dice.draw(count, sides) for _ in throws) == throws
    assert dice.generator.ranges == {len(throws)}


def chi_squared(counts, cells):
    expected = counts.total() / cells
    assert len(counts) == cells
    return sum((count - expected) ** 2 / expected for count in counts.values())


def test_a_large_pool_is_fair_in_every_place_and_its_neighbours_are_independent():
    dice = RandomDice(5)
    throws = [dice.draw(100) for _ in range(1500)]
    # The bounds are chi-squared's at 1 in 10,000, for 5 and 35 degrees of freedom.
    for place in (0, 20, 50, 99):
        assert chi_squared(Counter(throw[place] for throw in throws), 6) < 25.7
    pairs = Counter(throw[place : place + 2] for throw in throws for place in range(0, 100, 2))
    assert chi_squared(pairs, 36) < 74.9


def test_play_uses_the_operating_systems_generator():
    assert isinstance(RandomDice().generator, random.SystemRandom)
