"""The picture being drawn, and where a square lies on it."""

from functools import cache

from PIL import Image, ImageDraw, ImageFont

from bot.cards.map.framing import Window
from bot.geometry.squares import Point, Square

# A phone shows it at under half this size, so everything is drawn large.
WIDTH, TALLEST = 780, 780
GUTTER, CAPTION = 40, 36
LARGEST_SQUARE = 64
FRAME, INK, DARK = "#1e1f22", "#f2f3f5", "#111214"

Box = tuple[float, float, float, float]


class Canvas:
    """`board` holds the squares alone, so nothing drawn on it can spill over the coordinates."""

    def __init__(self, window: Window) -> None:
        self.window = window
        fitting = min((WIDTH - GUTTER) // len(window.columns), (TALLEST - GUTTER) // len(window.rows))
        # The side of a square, in pixels.
        self.side = min(fitting, LARGEST_SQUARE)
        self.board = Image.new("RGB", (self.side * len(window.columns), self.side * len(window.rows)))
        self.pen = ImageDraw.Draw(self.board, "RGBA")

    def pixel(self, point: Point) -> Point:
        return (point[0] - self.window.columns.start) * self.side, (
            point[1] - self.window.rows.start
        ) * self.side

    def box(self, square: Square, inset: float = 0) -> Box:
        """The inset is a share of the square's side."""
        (left, top), gap = self.pixel(square), inset * self.side
        return left + gap, top + gap, left + self.side - gap, top + self.side - gap


def around(centre: Point, radius: float) -> Box:
    return centre[0] - radius, centre[1] - radius, centre[0] + radius, centre[1] + radius


@cache
def font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)
