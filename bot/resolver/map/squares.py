"""Reads a typed square, or refuses it with the nearest that would do."""

from bot.errors import Refusal
from bot.geometry.squares import Square, read_square
from bot.geometry.terrain import Terrain


def square_on(terrain: Terrain, typed: str) -> Square:
    square = read_square(typed)
    if square not in terrain:
        raise off_the_map(terrain, square, terrain.nearest_on_map(square))
    return square


def off_the_map(terrain: Terrain, square: Square, nearest: Square | None) -> Refusal:
    last = Square(terrain.columns - 1, terrain.rows - 1)
    return will_not_do(f"{square} is off the map, which runs from A1 to {last}.", nearest)


def will_not_do(reason: str, nearest: Square | None) -> Refusal:
    way_out = f"The nearest square that would do is {nearest}." if nearest else "No square is free."
    return Refusal(f"{reason} {way_out}")
