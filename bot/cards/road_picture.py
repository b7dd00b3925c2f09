"""Draws a chase's road with Pillow: a band for each range, and a line in it for each vehicle.

A phone shows it at under half this size. Shapes and words say all that the colours do.
"""

import io
import unicodedata

from PIL import Image, ImageDraw

from bot.cards.chart_picture import BACKGROUND, FAINT, INK, NOTHING, font
from bot.model.pictures import Lane, Racer, RoadPicture

WIDTH, MARGIN = 720, 16
ROAD_LEFT, ROAD_RIGHT = 150, 230
ROW, EMPTY_ROW = 84, 48
LARGE, SMALL = 34, 27
TAG_WIDTH = 104
ASPHALT, ACTING, QUARRY, PURSUER, HURT = "#17181b", "#404249", "#ffb454", "#6ea8fe", "#ff9c9c"
MOST_IN_A_LANE = 4


def shows_everything(road: RoadPicture) -> bool:
    """Not in a crowded lane, nor with letters that the font lacks."""
    return all(
        len(lane.racers) <= MOST_IN_A_LANE and all(each.name.isascii() for each in lane.racers)
        for lane in road.lanes
    )


def png(road: RoadPicture) -> bytes:
    image = Image.new("RGB", (WIDTH, sum(map(_height, road.lanes))), BACKGROUND)
    pen = ImageDraw.Draw(image)
    pen.rectangle((ROAD_LEFT, 0, ROAD_RIGHT, image.height), ASPHALT)
    top = 0
    for lane in road.lanes:
        _lane(pen, lane, top)
        top += _height(lane)
    for edge in (ROAD_LEFT, ROAD_RIGHT):
        pen.line((edge, 0, edge, image.height), FAINT, 3)
    content = io.BytesIO()
    image.save(content, "PNG", compress_level=3)
    return content.getvalue()


def _shown(lane: Lane) -> list[Racer]:
    """In a crowded lane, whoever acts comes first."""
    if len(lane.racers) <= MOST_IN_A_LANE:
        return list(lane.racers)
    return sorted(lane.racers, key=lambda each: not each.acts)[: MOST_IN_A_LANE - 1]


def _height(lane: Lane) -> int:
    shown = len(_shown(lane))
    return shown * ROW + (0 if 0 < shown == len(lane.racers) else EMPTY_ROW)


def _lane(pen: ImageDraw.ImageDraw, lane: Lane, top: int) -> None:
    shown, centre = _shown(lane), (ROAD_LEFT + ROAD_RIGHT) // 2
    if top:
        pen.line((0, top, WIDTH, top), NOTHING, 2)
    middle = top + (ROW if shown else EMPTY_ROW) // 2
    label = _fitted(lane.label, SMALL, ROAD_LEFT - MARGIN - 4)
    pen.text((MARGIN, middle), label, INK if shown else FAINT, font(SMALL), "lm")
    for place, racer in enumerate(shown):
        _racer(pen, racer, centre, middle + place * ROW)
    last_row = top + _height(lane) - EMPTY_ROW // 2
    if not shown:
        pen.line((centre, last_row - 12, centre, last_row + 12), FAINT, 4)
    elif more := len(lane.racers) - len(shown):
        pen.text((ROAD_RIGHT + 22, last_row), f"and {more} more", FAINT, font(SMALL), "lm")


def _racer(pen: ImageDraw.ImageDraw, racer: Racer, x: int, y: int) -> None:
    left, right = ROAD_RIGHT + 22, WIDTH - MARGIN
    if racer.acts:
        pen.rounded_rectangle((left - 12, y - 38, WIDTH - 6, y + 38), 12, ACTING, INK, 3)
        pen.rounded_rectangle((right - TAG_WIDTH, y - 31, right, y + 1), 8, INK)
        pen.text((right - TAG_WIDTH // 2, y - 15), "ACTS", BACKGROUND, font(SMALL), "mm")
    if racer.is_quarry:
        pen.polygon([(x, y - 30), (x + 26, y), (x, y + 30), (x - 26, y)], QUARRY)
    else:
        nose = 26 if racer.wrong_way else -26
        pen.polygon([(x, y + nose), (x + 24, y - nose), (x, y - nose // 2), (x - 24, y - nose)], PURSUER)
    room = right - left - (TAG_WIDTH + 8 if racer.acts else 0)
    pen.text((left, y - 3), _fitted(racer.name, LARGE, room), INK, font(LARGE), "ls")
    state = ", ".join(racer.troubles if racer.wrong_way else [racer.side, racer.damage or "undamaged"])
    colour = HURT if racer.troubles else FAINT
    pen.text((left, y + 27), _fitted(state, SMALL, right - left), colour, font(SMALL), "ls")


def _fitted(text: str, size: int, room: int) -> str:
    """In the plain letters that the font has, and cut to the room that there is."""
    letters = "".join(each for each in unicodedata.normalize("NFKD", text) if not unicodedata.combining(each))
    text = whole = letters.encode("ascii", "replace").decode()
    while font(size).getlength(text if text == whole else f"{text}...") > room:
        text = text[:-1]
    return text if text == whole else f"{text}..."
