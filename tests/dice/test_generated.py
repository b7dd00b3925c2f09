"""Generated rolls: none crashes the reader, and the d20 library agrees where the dialects coincide."""

import random
from itertools import islice
from unittest import mock

import d20
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.dice.notation import parse, parse_line
from bot.dice.printing import reading, written
from bot.dice.rolling import throw
from bot.dice.source import BudgetedDice, RandomDice
from bot.dice.tree import Brackets, Stat, worth
from bot.errors import Refusal

PIECES = [
    *"0126dDwe+-−#!<>=%()[]*/;x., ",
    *(
        "12",
        "d6",
        "4d6",
        "kh",
        "kl1",
        " r2",
        "rr",
        " t5",
        "cs",
        "sr",
        " adv",
        " aim",
        "agility",
        "[5]",
        " ; ",
    ),
]


class Stream:
    """Faces that depend only on the seed and their order, however they are grouped into draws."""

    def __init__(self, seed):
        self.numbers = iter(random.Random(seed).random, None)

    def draw(self, count, sides=6):
        return tuple(int(number * sides) + 1 for number in islice(self.numbers, count))


def total(expression, dice):
    def value(leaf):
        return 3 if isinstance(leaf, Stat) else sum(throw(leaf, dice).kept)

    return worth(Brackets(expression.parts), value)


@given(st.lists(st.sampled_from(PIECES), max_size=10).map("".join) | st.text(max_size=14))
def test_any_text_is_a_roll_or_a_refusal(text):
    try:
        for expression in parse_line(text):
            assert written(expression) and reading(expression) is not None
            assert parse(expression.source) == expression
            total(expression, BudgetedDice(RandomDice(1)))
    except Refusal as refusal:
        assert any(character.isdigit() for character in refusal.text), "it shows an example"


dice = st.builds(
    "{}d{}{}{}".format,
    st.integers(3, 8),
    st.sampled_from([4, 6, 20]),
    st.sampled_from(["", "ro1", "ro<3", "rr2", "rr<3", "e4", "e>3", "mi2", "ma3"]),
    st.sampled_from(["", "kh1", "kl2", "kh3", "pl1", "ph2"]),
)
terms = st.builds("{}{}".format, dice | st.integers(0, 30), st.sampled_from(["", "", " [fire]"]))
sums = st.recursive(
    terms,
    lambda inner: (
        st.builds("{}{}{}".format, inner, st.sampled_from(["+", " + ", "-", " - ", "*", " * "]), inner)
        | st.builds("({}){}".format, inner, st.sampled_from(["", "/2", "/4", "//3"]))
    ),
    max_leaves=6,
)


@given(sums.filter(lambda text: "d20e>3" not in text), st.integers())
def test_totals_agree_with_the_d20_library(text, seed):
    theirs = Stream(seed)
    with mock.patch.object(random, "randrange", lambda sides: theirs.draw(1, sides)[0] - 1):
        expected = d20.roll(text).total
    assert total(parse(text), Stream(seed)) == expected


@pytest.mark.parametrize(
    "text", ["(" * 150 + "1" + ")" * 149, "(" * 20 + "1+" * 140, "1" + "+1" * 149, "9" * 301]
)
def test_depth_and_length_are_bounded(text):
    with pytest.raises(Refusal):
        parse_line(text)


@pytest.mark.parametrize("text", ["1d6/0", "1d6/(2-2)", "1d6*" + "9" * 18 + "*99"])
def test_arithmetic_that_has_no_result_is_refused(table, text):
    assert "2d6" in table.refused(f"/roll dice:{text}")
