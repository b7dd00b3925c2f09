"""Dice as emoji, and as digits where emoji will not do."""

import pytest
from PIL import Image, ImageChops

from bot.cards.brief import brief
from bot.cards.card import Die
from bot.client.dice_emoji import DICE, name_of, picture_file
from bot.client.embeds import embed_of

CODES = {die: f"<:{name_of(die)}:{10**18}>" for die in DICE}


def shown(table, faces, dice, codes=CODES):
    table(f"dice {faces}")
    (report,) = table.run(table.session.play(f"/roll dice:{dice}")).reports
    return embed_of(brief(report), codes).description


def emoji(*dice):
    return "".join(CODES[Die(face, look)] for face, look in dice)


def test_a_pool_shows_hits_then_misses_then_ones(table):
    expected = emoji((6, "hit"), (5, "hit"), (3, "plain"), (1, "one"))
    assert shown(table, "1 5 3 6", "4").replace(" ", "").endswith(expected)


def test_a_sum_of_six_sided_dice_has_no_hits_or_ones(table):
    assert shown(table, "1 6", "2d6+1").endswith(emoji((1, "plain"), (6, "plain")))


@pytest.mark.parametrize("dice", ["2d20", "1d6+1d8", "2d10>3", "2d60"])
def test_other_dice_are_digits_whatever_they_show(table, dice):
    assert "<:" not in shown(table, "4 | 4" if "+" in dice else "4 4", dice)


def test_without_the_emoji_dice_are_digits(table):
    assert shown(table, "1 5 3 6", "4", {}).endswith("`6 5` 3 1")


def test_a_card_too_long_with_emoji_keeps_every_die_as_a_digit(table):
    text = shown(table, " | ".join([" ".join("6" for _ in range(40))] * 5), "5#40", CODES)
    assert "<:" not in text and text.count("6") == 200


def test_the_pictures_are_within_discords_limits():
    for die in DICE:
        with Image.open(picture_file(die)) as picture:
            assert picture.size == (128, 128) and picture_file(die).stat().st_size < 256 * 1024


@pytest.mark.parametrize(("one", "other"), [("hit", "plain"), ("hit", "one"), ("plain", "one")])
def test_the_three_looks_differ_in_shape_alone(one, other):
    shapes = [Image.open(picture_file(Die(1, look))).getchannel("A") for look in (one, other)]
    differing = sum(ImageChops.difference(*shapes).histogram()[128:])
    assert differing > 128 * 128 / 4
