"""The chart, as text and as a picture, and on its way through Discord."""

import io
import subprocess
import sys

import pytest
from PIL import Image, ImageColor

from bot.cards.chart import chart_files, chart_lines
from bot.cards.chart_picture import COLOURS
from bot.dice.chances import percent
from bot.model.record import Chart
from tests.support.discord_sim import labels, text_of


def picture_of(**series):
    (file,) = chart_files(Chart("Boxes", "boxes", series))
    return Image.open(io.BytesIO(file.content))


def test_the_text_has_a_bar_for_each_number():
    lines = chart_lines(Chart("Boxes", "boxes", {"Plain": (0.7, 0, 0.3), "Edge": (0, 0, 0, 1)}))
    assert [each.text for each in lines] == ["Boxes, from 0 to 3:", "█·▄· Plain", "···█ Edge"]


def test_bars_are_in_proportion_to_their_chances():
    image, ink = picture_of(Plain=(0.4, 0.4, 0.2)), ImageColor.getrgb(COLOURS[0])
    heights = [sum(image.getpixel((x, y)) == ink for y in range(50, image.height)) for x in (185, 295)]
    assert heights[0] == pytest.approx(2 * heights[1], abs=3) and heights[1] > 40


@pytest.mark.parametrize("chances", [(1.0,), (0.0,) * 99 + (1.0,), (1 / 300,) * 300])
def test_any_distribution_fits_one_size_of_picture(chances):
    assert picture_of(Plain=chances).size == picture_of(Plain=(0.5, 0.5)).size


@pytest.mark.parametrize(
    ("chance", "text"),
    [
        (0, "0%"),
        (1e-9, "<0.1%"),
        (0.004, "0.4%"),
        (0.5, "50%"),
        (0.996, "99.6%"),
        (0.99999, ">99.9%"),
        (1, "100%"),
    ],
)
def test_only_the_certain_and_the_impossible_are_shown_so(chance, text):
    assert percent(chance) == text


def test_pillow_is_not_loaded_until_a_chart_is_drawn():
    check = "import sys, bot.cards.draw; sys.exit('PIL' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0


async def test_odds_are_private_with_a_picture_and_the_attack_is_public(server):
    await server.slash(server.gm, "combat start")
    await server.slash(
        server.alice, "combat add", name="Ghost", stats="pistols=9", weapons="Colt America L36"
    )
    await server.slash(server.gm, "combat add", name="Guard", stats="armor=17")
    odds = await server.slash(server.alice, "odds", target="Guard")
    assert odds.ephemeral and "typical opponent" in text_of(odds.response)
    assert odds.response.embeds[0].image.url.endswith("odds.png")
    advice = await server.slash(server.alice, "advise", target="Guard")
    assert advice.ephemeral and labels(advice.response)[:2] == ["Attack 1", "Attack 2"]
    assert not (await server.click(server.alice, advice.response, "Attack 1")).ephemeral
