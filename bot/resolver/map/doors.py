"""/map door."""

import math

from msgspec.structs import replace

from bot.errors import NotYours, Refusal
from bot.geometry.squares import Square
from bot.geometry.terrain import Door, Terrain
from bot.model.map_requests import SetDoor
from bot.model.people import Caller
from bot.resolver.map.building import cleared, within_limit
from bot.resolver.map.squares import square_on
from bot.resolver.map.view import map_view
from bot.resolver.rulesets import Encounter

# In squares, from a square's centre to a door that is a line: one that names it, and one that can reach it.
NAMING, REACHING = 0.6, 1.2


def with_door_set(encounter: Encounter, request: SetDoor, caller: Caller) -> tuple[Terrain, str]:
    """The new terrain, and what was done."""
    terrain = encounter.ground.terrain
    square = square_on(terrain, request.at)
    door = _door_named(terrain, square)
    if not caller.is_gm and door not in doors_within_reach(encounter, caller):
        raise _out_of_reach(encounter, caller)
    if door is None:
        bare, door = cleared(terrain, {square}), Door(square, bool(request.is_open))
        return within_limit(replace(bare, doors=(*bare.doors, door))), f"A door at {square}, {_state(door)}"
    swung = replace(door, is_open=not door.is_open if request.is_open is None else request.is_open)
    if swung == door:
        raise Refusal(f"The door at {square} is {_state(door)} already.")
    if not (swung.is_open or door.gap) and square in encounter.placement.squares.values():
        raise Refusal(f"The door at {square} will not shut: someone is in the doorway.")
    doors = tuple(swung if each == door else each for each in terrain.doors)
    return replace(terrain, doors=doors), f"The door at {square} is now {_state(swung)}"


def doors_within_reach(encounter: Encounter, caller: Caller) -> list[Door]:
    """The GM reaches all of them, and a player those beside a combatant of theirs who is on their feet."""
    view = map_view(encounter)
    if caller.is_gm:
        return list(view.terrain.doors)
    own = {who.name for who in encounter.combatants.values() if caller.owns(who.player)}
    standing = [token.at for token in view.tokens if token.name in own and not token.is_down]
    return [door for door in view.terrain.doors if any(_is_beside(door, square) for square in standing)]


def _out_of_reach(encounter: Encounter, caller: Caller) -> NotYours:
    """The same whether or not a door is there, which the players may not know."""
    doors = doors_within_reach(encounter, caller)
    way_out = f"The nearest that would do is {doors[0].at}." if doors else "Move next to it first."
    return NotYours(f"You can open or shut only a door beside you, and only the GM adds one. {way_out}")


def _door_named(terrain: Terrain, square: Square) -> Door | None:
    """A door that is a line answers to the squares on both sides of it."""
    near = (door for door in terrain.doors if door.at == square or _squares_to_gap(door, square) <= NAMING)
    return min(near, key=lambda door: (door.at != square, _squares_to_gap(door, square)), default=None)


def _is_beside(door: Door, square: Square) -> bool:
    return _squares_to_gap(door, square) <= REACHING if door.gap else door.at.touches(square)


def _squares_to_gap(door: Door, square: Square) -> float:
    # Here, so that a table without a map never loads shapely.
    from bot.geometry.areas import metres_outside

    one_metre_squares = Terrain(columns=1, rows=1)
    return metres_outside(one_metre_squares, door.gap, square) if door.gap else math.inf


def _state(door: Door) -> str:
    return "open" if door.is_open else "shut"
