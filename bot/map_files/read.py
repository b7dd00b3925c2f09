"""Tells a map file's kind by what it holds, since its name may say anything."""

import json

from PIL import ExifTags, Image

from bot.errors import Refusal
from bot.geometry.terrain import Terrain
from bot.map_files import picture
from bot.map_files.intake import MapFile, check_size
from bot.map_files.universal_vtt import read_universal_vtt

# Squares that are this much wider than tall, or taller than wide, suggest a wrong size.
STRETCH_WORTH_A_WORD = 1.1
OPENING_BYTES = 1024
LYING_ON_ITS_SIDE = (5, 6, 7, 8)


def read_map_file(content: bytes, size: tuple[int, int] | None) -> MapFile:
    """`size` is the columns and rows that were typed."""
    check_size(len(content))
    if not content:
        raise Refusal("That file is empty. Export the map again.")
    encoding = json.detect_encoding(content)
    if not content[:OPENING_BYTES].decode(encoding, errors="replace").lstrip().startswith("{"):
        return _read_picture(content, size)
    read = read_universal_vtt(content.decode(encoding, errors="replace"))
    columns, rows = read.terrain.columns, read.terrain.rows
    if size not in (None, (columns, rows)):
        raise Refusal(f"That file gives its own size, {columns} × {rows}. Leave out size.")
    return read


def _read_picture(content: bytes, size: tuple[int, int] | None) -> MapFile:
    image = picture.opened(content)
    width, height = image.size
    if size is None:
        # A damaged picture is named as that first, since a size would not mend it.
        picture.shrunk(image, 1, 1)
        raise Refusal(
            "Say how many squares the picture covers, as columns by rows: "
            f"size:30x{max(round(30 * height / width), 1)} would keep its shape."
        )
    columns, rows = size
    fitted = picture.as_jpeg(picture.shrunk(image, columns, rows))
    if _is_on_its_side(image):
        width, height = height, width
    stretch, remarks = (width / columns) / (height / rows), []
    if max(stretch, 1 / stretch) > STRETCH_WORTH_A_WORD:
        remarks.append(
            f"The picture is stretched to fit {columns} × {rows}. "
            f"size:{columns}x{max(round(columns * height / width), 1)} would keep its shape."
        )
    return MapFile(terrain=Terrain(columns=columns, rows=rows), picture=fitted, remarks=tuple(remarks))


def _is_on_its_side(photograph: Image.Image) -> bool:
    return photograph.getexif().get(ExifTags.Base.Orientation) in LYING_ON_ITS_SIDE
