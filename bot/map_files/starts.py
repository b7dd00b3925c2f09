"""Guesses where the two sides start on a map with walls. Its file does not say which side is indoors."""

import math

from msgspec.structs import replace

from bot.geometry.ground import Ground
from bot.geometry.paths import nearby
from bot.geometry.squares import Square
from bot.geometry.terrain import FloorPlan, Terrain

# In squares of walking.
OPENING_GAP = 12
# Anything smaller is a cupboard or the inside of a pillar.
SMALLEST_ROOM = 8


def starts_on(terrain: Terrain, plan: FloorPlan) -> tuple[Square, ...]:
    """In the largest room that walls and doors close in, and a short walk from there.

    With no such room the map is open ground, and needs no guess.
    """
    rooms = [room for room in _rooms(Ground(terrain, plan)) if len(room) >= SMALLEST_ROOM]
    indoors = [room for room in rooms if not any(_is_on_the_edge(terrain, square) for square in room)]
    beside_doors = {square for door in terrain.doors for square in (door.at, *door.at.neighbours)}
    with_doors = [room for room in rooms if beside_doors.intersection(room)]
    # A map that is cropped to its building has every room on the edge.
    likely = [room for room in indoors if room in with_doors] or with_doors or indoors
    if not likely:
        return ()
    room = max(likely, key=len)
    middle = (sum(each.column for each in room) / len(room), sum(each.row for each in room) / len(room))
    opposition = min(room, key=lambda square: math.dist(square, middle))
    opened = Ground(replace(terrain, doors=()), plan)
    walk = list(nearby(opened, opposition, OPENING_GAP * terrain.scale))
    roomy = (square for square in reversed(walk) if len(list(opened.steps_from(square))) == 8)
    players = next(roomy, walk[-1])
    return players, opposition


def _rooms(ground: Ground) -> list[list[Square]]:
    terrain, rooms, seen = ground.terrain, [], set[Square]()
    for square in (Square(column, row) for row in range(terrain.rows) for column in range(terrain.columns)):
        if square not in seen and ground.has_room(square):
            rooms.append(list(nearby(ground, square)))
            seen.update(rooms[-1])
    return rooms


def _is_on_the_edge(terrain: Terrain, square: Square) -> bool:
    return square.column in (0, terrain.columns - 1) or square.row in (0, terrain.rows - 1)
