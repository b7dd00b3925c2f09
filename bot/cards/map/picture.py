"""Draws a map with Pillow."""

import io

from PIL import Image, ImageDraw

from bot.cards.map.canvas import CAPTION, DARK, FRAME, GUTTER, INK, Canvas, font
from bot.cards.map.framing import dark_squares, initials, shielded_squares, window_of
from bot.cards.map.scenery import draw_area, draw_floor, draw_obstacles
from bot.cards.map.tokens import draw_token
from bot.geometry.squares import column_name
from bot.geometry.terrain import FloorPlan
from bot.model.map_view import MapView

LETTERING = 24
NAMED_OUTSIDE = 5


def map_picture(view: MapView, plan: FloorPlan, backdrop: bytes) -> bytes:
    return encoded(drawn(view, plan, backdrop))


def drawn(view: MapView, plan: FloorPlan, backdrop: bytes) -> Image.Image:
    canvas, labels = Canvas(window_of(view)), initials(view.tokens)
    draw_floor(canvas, view.terrain, backdrop)
    for area in view.areas:
        draw_area(canvas, area, view.terrain.scale, shielded_squares(view, plan, area))
    draw_obstacles(canvas, view.terrain, plan)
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
    return _framed(canvas, _caption(outside))


def encoded(image: Image.Image) -> bytes:
    """WebP keeps both a photograph and flat colour small, and letters sharp."""
    saved = io.BytesIO()
    image.save(saved, "WEBP", quality=80, method=2)
    return saved.getvalue()


def _caption(outside: list[str]) -> str:
    more = [f"{len(outside) - NAMED_OUTSIDE} more"] if len(outside) > NAMED_OUTSIDE else []
    return "Beyond: " + ", ".join(outside[:NAMED_OUTSIDE] + more) if outside else ""


def _framed(canvas: Canvas, caption: str) -> Image.Image:
    """With the columns' letters above and the rows' numbers at the left, as many as have room."""
    board, side, lettering = canvas.board, canvas.side, font(LETTERING)
    image = Image.new(
        "RGB", (GUTTER + board.width, GUTTER + board.height + (CAPTION if caption else 0)), FRAME
    )
    image.paste(board, (GUTTER, GUTTER))
    pen = ImageDraw.Draw(image)
    widest = lettering.getlength("W" * len(column_name(canvas.window.columns[-1])))
    for place, column in list(enumerate(canvas.window.columns))[:: 1 + int(widest // side)]:
        pen.text((GUTTER + (place + 0.5) * side, GUTTER / 2), column_name(column), INK, lettering, "mm")
    for place, row in list(enumerate(canvas.window.rows))[:: 1 + LETTERING // side]:
        pen.text((GUTTER / 2, GUTTER + (place + 0.5) * side), str(row + 1), INK, lettering, "mm")
    pen.text((GUTTER, image.height - CAPTION / 2), caption, INK, lettering, "lm")
    return image
