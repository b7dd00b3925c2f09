"""What a map file becomes, and the check that comes before it is fetched. No reader is loaded for these."""

from msgspec import Struct

from bot.errors import Refusal
from bot.geometry.terrain import NO_FLOOR_PLAN, Door, FloorPlan

MAX_FILE_MIB = 50


class MapFile(Struct, frozen=True, kw_only=True):
    columns: int
    rows: int
    # The metres a square that its kind of file is usually drawn for.
    scale: float
    # A JPEG of exactly those squares, or nothing if the file had no picture.
    picture: bytes = b""
    plan: FloorPlan = NO_FLOOR_PLAN
    doors: tuple[Door, ...] = ()
    # What the file holds that play will not use, or that looks like a mistake.
    remarks: tuple[str, ...] = ()


def check_size(size: int) -> None:
    if size > MAX_FILE_MIB * 2**20:
        raise Refusal(f"A map file may be {MAX_FILE_MIB} MiB at most. Export it with fewer pixels a square.")
