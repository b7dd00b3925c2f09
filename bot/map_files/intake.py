"""What a map file becomes, and the check that comes before it is fetched. No reader is loaded for these."""

from msgspec import Struct

from bot.errors import Refusal
from bot.geometry.terrain import NO_FLOOR_PLAN, FloorPlan, Terrain

MAX_FILE_MIB = 50


class MapFile(Struct, frozen=True, kw_only=True):
    # At the scale that its kind of file is usually drawn for.
    terrain: Terrain
    # A JPEG of exactly those squares, or nothing if the file had no picture.
    picture: bytes = b""
    plan: FloorPlan = NO_FLOOR_PLAN
    # What the file holds that play will not use, or that looks like a mistake.
    remarks: tuple[str, ...] = ()


def check_size(size: int) -> None:
    if size > MAX_FILE_MIB * 2**20:
        raise Refusal(f"A map file may be {MAX_FILE_MIB} MiB at most. Export it with fewer pixels a square.")
