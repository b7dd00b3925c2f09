"""Cones and lanes. Someone is in one when their square's centre is."""

import math

import shapely

from bot.geometry.squares import Point, Square, along, turned
from bot.geometry.terrain import Terrain

# A centre on the very edge is inside, whatever rounding does to it.
_DIGITS = 6


def cone(terrain: Terrain, apex: Square, far_end: Square, width: float) -> tuple[Point, ...]:
    """The corners of a triangle that is `width` metres wide at its far end."""
    if apex == far_end:
        return (apex.centre, apex.centre, apex.centre)
    left, right = _either_side(terrain, far_end.centre, apex.centre, width)
    return (apex.centre, left, right)


def lane(terrain: Terrain, start: Square, through: Square, length: float, width: float) -> tuple[Point, ...]:
    """The corners of a strip that runs `length` metres on from `through`, away from the start."""
    end = along(start.centre, through.centre, 1 + length / terrain.metres(start, through))
    near_left, near_right = _either_side(terrain, through.centre, start.centre, width)
    far_left, far_right = _either_side(terrain, end, start.centre, width)
    return (near_left, near_right, far_right, far_left)


def metres_outside(terrain: Terrain, corners: tuple[Point, ...], square: Square) -> float:
    """0 for a square that is inside. One corner alone is a point."""
    gap = shapely.distance(shapely.MultiPoint(corners).convex_hull, shapely.Point(square.centre))
    return round(float(gap) * terrain.scale, _DIGITS)


def _either_side(terrain: Terrain, middle: Point, facing: Point, width: float) -> tuple[Point, Point]:
    aside = turned(middle, facing, 90)
    share = width / 2 / terrain.scale / math.dist(middle, facing)
    return along(middle, aside, share), along(middle, aside, -share)
