"""Draws a chart with Pillow: one panel of bars for each series, all to one scale.

Discord shows it at half this size on a phone, so everything is drawn large.
"""

import io
from functools import cache

from PIL import Image, ImageDraw, ImageFont

from bot.dice.chances import mean
from bot.model.record import Chart

WIDTH, MARGIN = 720, 20
HEADING, BARS, AXIS = 66, 110, 42
LARGE, SMALL = 28, 22
BACKGROUND, INK, FAINT, NOTHING = "#2b2d31", "#f2f3f5", "#b5bac1", "#80848e"
COLOURS = ("#6ea8fe", "#ffb454", "#63d2a5")


def picture(chart: Chart, numbers: range) -> bytes:
    panel = HEADING + BARS + AXIS
    image = Image.new("RGB", (WIDTH, panel * len(chart.series) + MARGIN + SMALL + 10), BACKGROUND)
    pen = ImageDraw.Draw(image)
    # A likely miss would flatten every other bar, so 0 is cut short if it is the tallest.
    tallest = max(max(chances[1:], default=0) for chances in chart.series.values()) or 1
    for place, (label, chances) in enumerate(chart.series.items()):
        top, colour = MARGIN // 2 + place * panel, COLOURS[place % len(COLOURS)]
        pen.text((MARGIN, top + LARGE), label, colour, font(LARGE), "ls")
        average = f"average {mean(chances):.1f}"
        pen.text((WIDTH - MARGIN, top + LARGE), average, FAINT, font(LARGE), "rs")
        shares = {number: chances[number] if number < len(chances) else 0 for number in numbers}
        _bars(pen, shares, tallest, top + HEADING + BARS, colour)
    caption = f"% chance of each number of {chart.unit}"
    pen.text((WIDTH // 2, image.height - MARGIN + 4), caption, FAINT, font(SMALL), "ms")
    png = io.BytesIO()
    image.save(png, "PNG", compress_level=3)
    return png.getvalue()


def _bars(
    pen: ImageDraw.ImageDraw, shares: dict[int, float], tallest: float, floor: int, colour: str
) -> None:
    slot, small = min((WIDTH - 2 * MARGIN) / len(shares), 110), font(SMALL)
    every = next(
        step for step in (1, 2, 5, 10, 20, 50) if step * slot >= small.getlength("00") + 3 or step == 50
    )
    for place, (number, chance) in enumerate(shares.items()):
        middle, half = MARGIN + (place + 0.5) * slot, max(slot * 0.42, 0.5)
        top = floor - max(BARS * min(chance / tallest, 1), 1)
        if chance:
            pen.rectangle((middle - half, top, middle + half, floor), colour if number else NOTHING)
        if chance > tallest:
            pen.line((middle - half - 2, top + 26, middle + half + 2, top + 14), BACKGROUND, 6)
        if number % every == 0:
            pen.text((middle, floor + 8), str(number), FAINT, small, "mt")
            if chance >= 0.005:
                pen.text((middle, top - 6), f"{chance * 100:.0f}", INK, small, "ms")
    pen.line((MARGIN, floor, MARGIN + slot * len(shares), floor), NOTHING, 2)


@cache
def font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)
