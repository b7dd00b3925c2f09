"""Draws a map with Pillow."""

import io
from typing import NamedTuple

from PIL import Image, ImageDraw

from bot.cards.map.canvas import CAPTION, DARK, FRAME, GUTTER, INK, Canvas, around, font
from bot.cards.map.framing import dark_squares, initials, shielded_squares, window_of
from bot.cards.map.scenery import draw_area, draw_floor, draw_obstacles
from bot.cards.map.tokens import draw_token
from bot.geometry.squares import column_name
from bot.geometry.terrain import FloorPlan
from bot.model.map_view import MapView

LETTERING, THREE_DIGIT_LETTERING = 28, 22
LEAST_GAP = 3
NAMED_OUTSIDE = 5
TRAIL_DOT = 7


class Heading(NamedTuple):
    name: str
    # Counted from the picture's first column, and from its top line of letters.
    place: int
    line: int


def map_picture(view: MapView, plan: FloorPlan, backdrop: bytes) -> bytes:
    return encoded(drawn(view, plan, backdrop))


def drawn(view: MapView, plan: FloorPlan, backdrop: bytes) -> Image.Image:
    canvas, labels = Canvas(window_of(view)), initials(view.tokens)
    draw_floor(canvas, view.terrain, backdrop)
    for area in view.areas:
        draw_area(canvas, area, view.terrain.scale, shielded_squares(view, plan, area))
    draw_obstacles(canvas, view.terrain, plan)
    for square in (square for token in view.tokens for square in token.trail[:-1]):
        canvas.pen.ellipse(around(canvas.pixel(square.centre), TRAIL_DOT), INK, DARK, 2)
    for square in dark_squares(view, plan):
        canvas.pen.rectangle(canvas.box(square), DARK)
    for item in view.items:
        canvas.pen.regular_polygon((canvas.pixel(item.at.centre), 11), 4, rotation=45, fill=INK, outline=DARK)
    for token in sorted(view.tokens, key=lambda token: (token.is_acting, not token.is_down)):
        if canvas.window.shows(token.at):
            draw_token(canvas, token, labels[token.name])
    outside = [
        f"{labels[each.name]} at {each.at}" for each in view.tokens if not canvas.window.shows(each.at)
    ]
    return _framed(canvas, outside)


def encoded(image: Image.Image) -> bytes:
    """WebP keeps both a photograph and flat colour small, and letters sharp."""
    saved = io.BytesIO()
    image.save(saved, "WEBP", quality=80, method=2)
    return saved.getvalue()


def caption(outside: list[str], width: float) -> str:
    """It names as many as fit in that many pixels, and counts the rest."""
    for named in range(min(len(outside), NAMED_OUTSIDE), 0, -1):
        more = [f"{len(outside) - named} more"] if len(outside) > named else []
        text = "Beyond: " + ", ".join(outside[:named] + more)
        if font(LETTERING).getlength(text) <= width:
            return text
    return f"{len(outside)} beyond" if outside else ""


def column_headings(canvas: Canvas) -> list[Heading]:
    """Names too wide for their squares take turns on two lines. If that is too tight, some go."""
    names = [column_name(column) for column in canvas.window.columns]
    widest = max(map(font(LETTERING).getlength, names))
    squares_taken = 1 + int((widest + LEAST_GAP) // canvas.side)
    lines, step = (2, 1) if squares_taken == 2 else (1, squares_taken)
    return [Heading(name, place, place % lines) for place, name in enumerate(names)][::step]


def _framed(canvas: Canvas, outside: list[str]) -> Image.Image:
    """With the columns' letters above and the rows' numbers at the left, as many as have room."""
    board, side, lettering = canvas.board, canvas.side, font(LETTERING)
    headings, below = column_headings(canvas), caption(outside, board.width)
    top = GUTTER + LETTERING * max(heading.line for heading in headings)
    image = Image.new("RGB", (GUTTER + board.width, top + board.height + (CAPTION if below else 0)), FRAME)
    image.paste(board, (GUTTER, top))
    pen = ImageDraw.Draw(image)
    for name, place, line in headings:
        # The last name would otherwise run off the edge.
        x = min(GUTTER + (place + 0.5) * side, image.width - lettering.getlength(name) / 2)
        pen.text((x, GUTTER / 2 + line * LETTERING), name, INK, lettering, "mm")
    numbering = font(LETTERING if canvas.window.rows.stop < 100 else THREE_DIGIT_LETTERING)
    for place, row in list(enumerate(canvas.window.rows))[:: 1 + LETTERING // side]:
        pen.text((GUTTER / 2, top + (place + 0.5) * side), str(row + 1), INK, numbering, "mm")
    pen.text((GUTTER, image.height - CAPTION / 2), below, INK, lettering, "lm")
    return image
