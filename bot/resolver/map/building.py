"""/map wall, cover and clear."""

from msgspec.structs import replace

from bot.errors import Refusal
from bot.geometry.squares import Square, line_of
from bot.geometry.terrain import Cover, Terrain
from bot.model.map_requests import AddCover, AddWall, LineRequest
from bot.model.names import find
from bot.resolver.map.squares import square_on

COVER_KINDS = {"partial": "hides up to half of someone", "good": "hides more than half"}
# Every step stores them all.
MOST_BUILT = 5000


def built(terrain: Terrain, request: LineRequest) -> tuple[Terrain, str]:
    """The new terrain, and what was done."""
    start = square_on(terrain, request.start)
    end = square_on(terrain, request.end) if request.end else start
    squares, where = line_of(start, end), f"at {start}" if start == end else f"from {start} to {end}"
    bare = cleared(terrain, set(squares))
    match request:
        case AddWall():
            return within_limit(replace(bare, walls=bare.walls.union(squares))), f"A wall {where}"
        case AddCover():
            kind = find(request.kind or "partial", [(each, each) for each in COVER_KINDS], "kind of cover")
            cover = (*bare.cover, *(Cover(square, kind) for square in squares))
            return within_limit(replace(bare, cover=cover)), f"{kind.title()} cover {where}"
    if bare == terrain:
        from_file = " A file's own walls stay as they are." if terrain.backdrop else ""
        raise Refusal(f"There is no wall, cover or door to clear {where}.{from_file}")
    return bare, f"Cleared {where}"


def cleared(terrain: Terrain, squares: set[Square]) -> Terrain:
    return replace(
        terrain,
        walls=terrain.walls - squares,
        cover=tuple(each for each in terrain.cover if each.at not in squares),
        doors=tuple(each for each in terrain.doors if each.at not in squares),
    )


def within_limit(terrain: Terrain) -> Terrain:
    if len(terrain.walls) + len(terrain.cover) + len(terrain.doors) > MOST_BUILT:
        raise Refusal(f"A map holds {MOST_BUILT:,} squares of wall, cover and doors. /map clear makes room.")
    return terrain
