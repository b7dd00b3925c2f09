"""Tokens. Side, health and whose turn it is each show by shape as well as by colour."""

from functools import lru_cache

from PIL import Image, ImageDraw

from bot.cards.map.canvas import DARK, INK, Canvas, around, font
from bot.model.map_view import Token

# The colour of each side, and the corners of its shape. 0 corners is a circle.
SIDES = (("#7ab4ff", 0), ("#ff9d8a", 4), ("#8fe0b5", 6), ("#e2b6ff", 5))
DOWN, ACTING, WOUND = "#8d9199", "#ffe14d", "#ff3b30"
SMALLEST_RADIUS = 15
# Pillow draws jagged edges, so a token is drawn larger and shrunk.
OVERSIZE = 3


def draw_token(canvas: Canvas, token: Token, label: str) -> None:
    radius = max(round(canvas.side * 0.44), SMALLEST_RADIUS)
    stamp = _stamp(label, radius, token.side, token.wounds, token.is_down, token.is_acting, token.veiled)
    x, y = canvas.pixel(token.at.centre)
    canvas.board.paste(stamp, (round(x - stamp.width / 2), round(y - stamp.height / 2)), stamp)


@lru_cache(maxsize=256)
def _stamp(
    label: str, radius: int, side: int, wounds: int, is_down: bool, is_acting: bool, unseen: bool
) -> Image.Image:
    size = radius * OVERSIZE
    image = Image.new("RGBA", (4 * size, 4 * size))
    pen, middle = ImageDraw.Draw(image), (2 * size, 2 * size)
    colour, corners = SIDES[side % len(SIDES)]
    if is_acting:
        _shape(pen, middle, size * 1.36, corners, DARK)
        _shape(pen, middle, size * 1.28, corners, ACTING)
        pen.regular_polygon(((2 * size, size * 0.5), size * 0.46), 3, rotation=180, fill=ACTING, outline=DARK)
    _shape(pen, middle, size * 1.08, corners, DARK)
    _shape(pen, middle, size * 0.96, corners, DOWN if is_down else colour)
    if unseen:
        _shape(pen, middle, size * 0.84, corners, DARK)
    lettering, ink = font(round(size * (1.2 if len(label) < 3 else 0.9))), INK if unseen else DARK
    pen.text(middle, label, ink, lettering, "mm", stroke_width=1, stroke_fill=ink)
    if is_down:
        pen.line((1.1 * size, 2.9 * size, 2.9 * size, 1.1 * size), DARK, size // 6)
    for number in range(0 if is_down else wounds):
        pip = (2 * size + (number - (wounds - 1) / 2) * size * 0.8, 3.1 * size)
        pen.ellipse(around(pip, size * 0.48), DARK)
        pen.ellipse(around(pip, size * 0.36), WOUND, INK, OVERSIZE * 2)
    return image.reduce(OVERSIZE)


def _shape(pen: ImageDraw.ImageDraw, middle: tuple[int, int], radius: float, corners: int, fill: str) -> None:
    if corners == 0:
        pen.ellipse(around(middle, radius), fill)
    elif corners == 4:
        pen.rounded_rectangle(around(middle, radius * 0.92), radius / 5, fill)
    else:
        pen.regular_polygon((middle, radius * 1.1), corners, fill=fill)
