"""Universal VTT: a picture with its walls, doors and windows, as Dungeondraft and others export it."""

import math
from collections.abc import Iterator
from itertools import pairwise
from typing import Annotated

import msgspec
import shapely
from msgspec import Meta, Raw, Struct
from msgspec.structs import replace

from bot.errors import Refusal
from bot.geometry.obstacles import floor_plan
from bot.geometry.squares import Segment, Square, along, checked_size
from bot.geometry.terrain import Door, Terrain
from bot.map_files import picture
from bot.map_files.intake import MapFile
from bot.map_files.starts import starts_on

USUAL_SCALE = 1.5
MAX_WALL_SEGMENTS = 20_000
# More than the largest map has with a wall around every square.
MAX_WALL_SQUARES = 100_000
MAX_DOORS = 500
# No door is this wide, and a longer one would be slow to check.
MAX_DOOR_SQUARES = 20
# A point takes some 60 bytes when it is indented, and a short wall has two.
MAX_WALL_BYTES = 400 * MAX_WALL_SEGMENTS

Coordinate = Annotated[float, Meta(ge=-1e6, le=1e6)]


class _Point(Struct):
    x: Coordinate
    y: Coordinate


class _Resolution(Struct):
    map_size: _Point
    map_origin: _Point = msgspec.field(default_factory=lambda: _Point(0, 0))


class _Portal(Struct):
    bounds: tuple[_Point, _Point]
    # The format's word for blocking sight, which tells a door from a window.
    closed: bool = True


class _File(Struct):
    """The lists stay unread until their size is known."""

    resolution: _Resolution
    image: bytes | None = None
    line_of_sight: Raw = Raw(b"[]")
    objects_line_of_sight: Raw = Raw(b"[]")
    portals: Raw = Raw(b"[]")
    lights: Raw = Raw(b"[]")


def read_universal_vtt(text: str) -> MapFile:
    try:
        file = msgspec.json.decode(text, type=_File)
        outlines, portals = _lists(file)
    except msgspec.ValidationError as error:
        raise Refusal(f"That JSON is not a Universal VTT map: {str(error)[:150]}.") from error
    except (msgspec.DecodeError, RecursionError) as error:
        raise Refusal("That Universal VTT file is damaged or cut short. Export it again.") from error
    size, origin = file.resolution.map_size, file.resolution.map_origin
    # Some tools write 9.999 for 10.
    columns, rows = checked_size(math.ceil(round(size.x, 2)), math.ceil(round(size.y, 2)))
    terrain = Terrain(columns=columns, rows=rows, scale=USUAL_SCALE)
    walls = list(_on_map(terrain, origin, [pair for each in outlines for pair in pairwise(each)]))
    windows = list(_on_map(terrain, origin, [each.bounds for each in portals if not each.closed]))
    gaps = list(_on_map(terrain, origin, [each.bounds for each in portals if each.closed]))
    if len(gaps) > MAX_DOORS or any(math.dist(*gap) > MAX_DOOR_SQUARES for gap in gaps):
        raise Refusal(f"A map may have {MAX_DOORS} doors, each at most {MAX_DOOR_SQUARES} squares wide.")
    if sum(math.dist(*line) for line in walls + windows) > MAX_WALL_SQUARES:
        raise Refusal(
            f"A map's walls may be {MAX_WALL_SQUARES:,} squares long in all. Export a smaller part."
        )
    doors = tuple(Door(terrain.nearest_on_map(Square.under(along(*gap, 0.5))), gap=gap) for gap in gaps)
    terrain, plan = replace(terrain, doors=doors), floor_plan(columns, rows, walls, windows)
    return MapFile(
        terrain=replace(terrain, starts=starts_on(terrain, plan)),
        picture=_picture(file.image, size, terrain) if file.image else b"",
        plan=plan,
        remarks=tuple(_remarks(file)),
    )


def _lists(file: _File) -> tuple[list[list[_Point]], list[_Portal]]:
    too_many = Refusal(f"A map may have {MAX_WALL_SEGMENTS:,} wall segments. Export a smaller part of it.")
    walls = (file.line_of_sight, file.objects_line_of_sight)
    if sum(map(len, (*walls, file.portals))) > MAX_WALL_BYTES:
        raise too_many
    # Counted before they are read, since each takes far more room in memory than in the file.
    if sum(bytes(each).count(b"[") for each in walls) > 2 * MAX_WALL_SEGMENTS:
        raise too_many
    outlines = [
        outline
        for each in walls
        for outline in msgspec.json.decode(each, type=list[list[_Point]] | None) or ()
    ]
    portals = msgspec.json.decode(file.portals, type=list[_Portal] | None) or []
    if sum(max(len(outline) - 1, 0) for outline in outlines) + len(portals) > MAX_WALL_SEGMENTS:
        raise too_many
    return outlines, portals


def _on_map(terrain: Terrain, origin: _Point, lines: list[tuple[_Point, _Point]]) -> Iterator[Segment]:
    """A cropped export keeps the whole map's walls, measured from the whole map's corner."""
    frame = shapely.box(0, 0, terrain.columns, terrain.rows)
    for start, end in lines:
        line = ((start.x - origin.x, start.y - origin.y), (end.x - origin.x, end.y - origin.y))
        inside = frame.intersection(shapely.LineString(line))
        if inside.length:
            (x1, y1), (x2, y2) = inside.coords
            yield (x1, y1), (x2, y2)


def _picture(content: bytes, size: _Point, terrain: Terrain) -> bytes:
    """A last column or row that is only partly drawn is filled out."""
    drawn = picture.shrunk(picture.opened(content), size.x, size.y)
    side = picture.pixels_a_square(size.x, size.y)
    return picture.as_jpeg(drawn.crop((0, 0, terrain.columns * side, terrain.rows * side)))


def _remarks(file: _File) -> Iterator[str]:
    if not file.image:
        yield "The file has no picture, so only its walls are drawn."
    if b"{" in bytes(file.lights):
        yield "Its lamps are not used. /combat scene sets the light."
