"""Finds squares for people: those whom the GM places, newcomers, and those in the way of a new wall."""

from collections.abc import Collection, Iterable, Sequence
from itertools import chain, islice
from typing import Any

from msgspec.structs import replace

from bot.geometry.squares import Square
from bot.geometry.terrain import Terrain
from bot.model.encounter import BaseCombatant, BaseEncounter
from bot.resolver.rulesets import Encounter

# How many squares apart two sides start on open ground, if there is room.
OPENING_GAP = 12
# How many of the nearest squares are searched for one with elbow room.
SEARCHED = 60


def side_numbers(encounter: BaseEncounter[Any]) -> dict[str, int]:
    """By team: 0 for that of the first player, 1 for the first other, and so on."""
    # The unseen come last, so that they change nobody's colour.
    everyone = sorted(encounter.combatants.values(), key=lambda who: who.unseen)
    players = next((who.team for who in everyone if who.player), "players")
    teams = dict.fromkeys([players, *(who.team for who in everyone)])
    return {team: number for number, team in enumerate(teams)}


def with_newcomers_placed(encounter: Encounter, newcomers: Iterable[BaseCombatant]) -> Encounter:
    """Each near their own side, or where that side starts. A rider is on their vehicle's square."""
    assert encounter.map
    sides, placed = side_numbers(encounter), [each for each in newcomers if each.has_a_place]
    for who in placed:
        allies = (
            encounter.square_of(each.id) for each in encounter.combatants.values() if each.team == who.team
        )
        anchor = next(filter(None, allies), None) or _start_of(encounter.map, sides[who.team])
        if square := _roomy_square(encounter, anchor):
            encounter = replace(encounter, placement=encounter.placement.suggesting(who.id, square))
        assert encounter.map
    carriers = encounter.carriers
    for rider in (each.id for each in placed if each.id in carriers):
        if square := encounter.square_of(carriers[rider]):
            encounter = replace(encounter, placement=encounter.placement.moving(rider, square))
    return encounter


def with_unseen_placed(
    encounter: Encounter, newcomers: Collection[int] = (), loaded: Collection[int] = ()
) -> Encounter:
    """Newcomers get a square, and so does any that is walled in. Nobody seen makes way for them.

    Those `loaded` bring a square, which may be taken.
    """
    squares, ground = encounter.unseen_squares, encounter.ground
    displaced = [key for key, at in squares.items() if key in loaded or not ground.has_room(at)]
    if not (newcomers or displaced):
        return encounter
    known = with_moved_aside(encounter.with_unseen(), displaced)
    known = with_newcomers_placed(known, [known.combatants[key] for key in newcomers])
    return replace(
        encounter, unseen_squares={key: at for key in encounter.unseen if (at := known.square_of(key))}
    )


def with_moved_aside(encounter: Encounter, ids: Iterable[int]) -> Encounter:
    for each in ids:
        encounter = with_placed_around(encounter, [each], encounter.placement.squares[each])
    return encounter


def with_placed_around(encounter: Encounter, ids: Sequence[int], middle: Square) -> Encounter:
    """The first on that square if it is free, and the rest as near as they can walk to it."""
    for each in ids:
        encounter = replace(encounter, placement=encounter.placement.without(each))
    for each in ids:
        if square := free_square(encounter, middle):
            encounter = replace(encounter, placement=encounter.placement.moving(each, square))
    return encounter


def free_square(encounter: Encounter, near: Square) -> Square | None:
    """None when the map is full."""
    # Here, so that a table without a map never loads shapely.
    from bot.geometry.paths import nearby

    ground, taken = encounter.ground, set(encounter.placement.squares.values())
    start = ground.nearest_with_room(near)
    walkable = (square for square in nearby(ground, start) if square not in taken) if start else ()
    return next(iter(walkable), None) or ground.nearest_with_room(near, taken)


def _roomy_square(encounter: Encounter, anchor: Square) -> Square | None:
    """Out of doorways and off the furniture, and not shoulder to shoulder if that can be helped."""
    from bot.geometry.paths import nearby

    ground, taken = encounter.ground, set(encounter.placement.squares.values())
    start = ground.nearest_with_room(anchor)
    if start is None:
        return None
    unwanted = taken | {each.at for each in ground.terrain.cover} | {each.at for each in ground.terrain.doors}
    free = [square for square in islice(nearby(ground, start), SEARCHED) if square not in unwanted]
    apart = (square for square in free if taken.isdisjoint(square.neighbours))
    return next(chain(apart, free), None) or free_square(encounter, start)


def _start_of(terrain: Terrain, side: int) -> Square:
    """Where the map does not say, the sides face each other across its middle."""
    if side < len(terrain.starts):
        return terrain.starts[side]
    column, row = terrain.columns // 2, terrain.rows // 2
    across, down = min(OPENING_GAP // 2, terrain.columns // 3), min(OPENING_GAP // 2, terrain.rows // 3)
    sideways = [Square(column - across, row), Square(column + across, row)]
    upright = [Square(column, row + down), Square(column, row - down)]
    starts = sideways + upright if across >= down else upright + sideways
    return starts[side % len(starts)]
