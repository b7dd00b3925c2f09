"""The floor, walls, doors, cover and areas of a map's picture."""

import io
from functools import lru_cache

from PIL import Image, ImageDraw

from bot.cards.map.canvas import DARK, INK, Canvas, around
from bot.geometry.squares import Segment, Square
from bot.geometry.terrain import Cover, Door, FloorPlan, Terrain
from bot.model.map_view import Area

FLOOR, WALL, WINDOW, DOOR, COVER = "#3a3e45", "#c9ced6", "#7fe3ff", "#e0a458", "#8a9a5b"
# A picture often has tiles of its own, from which the squares must stand out.
GRID, GRID_ON_A_PICTURE, DIMMING = "#ffffff30", "#ffffff58", "#00000040"
# Smaller squares would be all line.
SMALLEST_BOLDLY_RULED = 24
AREAS = {"cone": "#ffb454", "blast": "#ff6b5e", "cloud": "#cfd8dc"}
AREA_OPACITY = {"cone": "48", "blast": "40", "cloud": "70"}


def draw_floor(canvas: Canvas, terrain: Terrain, picture: bytes) -> None:
    (width, height), (columns, rows) = canvas.board.size, canvas.window
    if picture:
        whole = _decoded(picture)
        across, down = whole.width / terrain.columns, whole.height / terrain.rows
        shown = (columns.start * across, rows.start * down, columns.stop * across, rows.stop * down)
        canvas.board.paste(whole.resize((width, height), Image.Resampling.BILINEAR, shown, reducing_gap=2))
    canvas.pen.rectangle((0, 0, width, height), DIMMING if picture else FLOOR)
    ink, thickness = GRID_ON_A_PICTURE if picture else GRID, 2
    if canvas.side < SMALLEST_BOLDLY_RULED:
        ink, thickness = GRID, 1
    for x in range(0, width, canvas.side):
        canvas.pen.line((x, 0, x, height), ink, thickness)
    for y in range(0, height, canvas.side):
        canvas.pen.line((0, y, width, y), ink, thickness)


def draw_area(canvas: Canvas, area: Area, scale: float, shielded: set[Square]) -> None:
    """It stops at walls, so that nobody looks caught who is not."""
    before, spared = canvas.board.copy(), Image.new("1", canvas.board.size)
    pen = ImageDraw.Draw(spared)
    for square in shielded:
        pen.rectangle(canvas.box(square), 1)
    _draw_whole_area(canvas, area, scale)
    canvas.board.paste(before, mask=spared)


def _draw_whole_area(canvas: Canvas, area: Area, scale: float) -> None:
    colour, points = AREAS[area.kind], list(map(canvas.pixel, area.points))
    fill = colour + AREA_OPACITY[area.kind]
    if area.kind == "cone":
        canvas.pen.polygon(points, fill)
        canvas.pen.line([*points, points[0]], colour, 3)
        return
    canvas.pen.ellipse(around(points[0], area.radius / scale * canvas.side), fill, colour, 3)
    if area.kind == "blast":
        canvas.pen.regular_polygon((points[0], 13), 3, fill=colour)
        canvas.pen.regular_polygon((points[0], 13), 3, rotation=180, fill=colour)


def draw_obstacles(canvas: Canvas, terrain: Terrain, plan: FloorPlan) -> None:
    for cover in terrain.cover:
        if canvas.window.shows(cover.at):
            _draw_cover(canvas, cover)
    for square in filter(canvas.window.shows, terrain.walls):
        canvas.pen.rectangle(canvas.box(square), WALL)
    _draw_lines(canvas, plan.walls, INK)
    _draw_lines(canvas, plan.windows, WINDOW, thin=True)
    for door in terrain.doors:
        _draw_door(canvas, door)


def _draw_cover(canvas: Canvas, cover: Cover) -> None:
    """A crate: a small one with one brace for partial cover, and a large one with two for good."""
    is_good = cover.kind == "good"
    left, top, right, bottom = box = canvas.box(cover.at, 0.04 if is_good else 0.17)
    canvas.pen.rectangle(box, COVER + "b0", DARK, 1)
    canvas.pen.line((left, top, right, bottom), DARK + "80", 2)
    if is_good:
        canvas.pen.line((left, bottom, right, top), DARK + "80", 2)


def _draw_lines(canvas: Canvas, lines: tuple[Segment, ...], colour: str, *, thin: bool = False) -> None:
    """Edged in black, to show on any picture."""
    width = max(canvas.side // (14 if thin else 9), 2)
    pixels = [(canvas.pixel(start), canvas.pixel(end)) for start, end in lines]
    pen = ImageDraw.Draw(canvas.board)
    for paint, extra in ((DARK, 3), (colour, 0)):
        for line in pixels:
            pen.line(line, paint, width + extra)


def _draw_door(canvas: Canvas, door: Door) -> None:
    """A shut one is solid, with a knob, and an open one hollow."""
    middle = canvas.pixel(door.middle)
    if door.gap is None:
        canvas.pen.rectangle(canvas.box(door.at, 0.06), None if door.is_open else DOOR, DOOR, 3)
    elif door.is_open:
        for end in door.gap:
            canvas.pen.rectangle(around(canvas.pixel(end), canvas.side / 8), DOOR, DARK)
    else:
        canvas.pen.line(list(map(canvas.pixel, door.gap)), DOOR, max(canvas.side // 4, 4))
    if not door.is_open:
        canvas.pen.ellipse(around(middle, max(canvas.side / 12, 1)), DARK)


@lru_cache(maxsize=2)
def _decoded(picture: bytes) -> Image.Image:
    """One takes up to 30 MB, so few are kept."""
    return Image.open(io.BytesIO(picture)).convert("RGB")
