"""Plays /map."""

from typing import Any

from msgspec.structs import replace

from bot.errors import Refusal
from bot.geometry.squares import Square, read_size, read_square
from bot.geometry.terrain import Terrain
from bot.model import map_requests as requests
from bot.model.choices import Choice, Typing
from bot.model.encounter import BaseEncounter
from bot.model.map_view import MOST_COLUMNS, MOST_ROWS
from bot.model.people import Caller
from bot.model.record import Entry, Note, Report
from bot.model.step import Outcome
from bot.model.wording import listed
from bot.resolver.map import building, doors, placing
from bot.resolver.map.layouts import BLANK, find_layout, layouts
from bot.resolver.map.squares import off_the_map, square_on, will_not_do
from bot.resolver.map.view import map_view
from bot.resolver.rulesets import Encounter
from bot.resolver.state import ChannelState
from bot.rules.common.roster import find_combatants, name_choices

SMALLEST_SCALE, LARGEST_SCALE = 0.1, 100


def resolve(state: ChannelState, request: requests.MapRequest, caller: Caller) -> Outcome[ChannelState]:
    encounter, report = _play(state.require_encounter(), request, caller)
    return Outcome(replace(state, encounter=encounter), (report,))


def choices(encounter: Encounter, typing: Typing, caller: Caller) -> list[Choice]:
    fight: BaseEncounter[Any] = encounter
    match typing.option:
        case "layout":
            return [Choice(each.name, each.summary) for each in layouts().values()]
        case "kind":
            return [Choice(kind, summary) for kind, summary in building.COVER_KINDS.items()]
        case "name" if caller.is_gm:
            return name_choices(fight, list(fight.combatants.values()))
        case "at" if encounter.map:
            reached = doors.doors_within_reach(encounter, caller)
            return [Choice(str(door.at), "open" if door.is_open else "shut") for door in reached]
    return []


def _play(encounter: Encounter, request: requests.MapRequest, caller: Caller) -> tuple[Encounter, Report]:
    match request:
        case requests.NewMap():
            return _lay(encounter, _drawn_terrain(request), request.scale)
        case requests.LayImportedMap():
            return _lay(encounter, request.terrain, request.scale, request.remarks)
    if encounter.map is None:
        raise Refusal("This fight has no map. The GM lays one out with /map new.")
    match request:
        case requests.PlaceOnMap():
            return _place(encounter, request)
        case requests.LineRequest():
            terrain, title = building.built(encounter.map, request)
            return _rebuild(encounter, terrain, title, read_square(request.start))
        case requests.SetDoor():
            terrain, title = doors.with_door_set(encounter, request, caller)
            if caller.is_gm:
                return _rebuild(encounter, terrain, title, read_square(request.at))
            return replace(encounter, map=terrain), Report(title=title, footer=caller.player.name)
        case requests.ShowMap():
            around = square_on(encounter.map, request.around) if request.around else None
            view = replace(map_view(encounter), framing="whole" if request.whole else "wide", focus=around)
            scale = Note(_measurements(encounter.map), detail=True)
            return encounter, Report(
                title="The map",
                entries=(scale, *_how_to_look_closer(encounter.map), view),
                private=not request.public,
            )
    ended = Report(title="The map is put away", entries=(Note("Ranges and cover are typed again."),))
    return encounter.on_map(None), ended


def _drawn_terrain(request: requests.NewMap) -> Terrain:
    layout = find_layout(request.layout) if request.layout else BLANK
    if request.size is None:
        return layout.terrain
    if layout != BLANK:
        raise Refusal(f"The {layout.name.lower()} has a size of its own. Leave out size.")
    columns, rows = read_size(request.size)
    return Terrain(columns=columns, rows=rows)


def _lay(
    encounter: Encounter, terrain: Terrain, scale: float | None, remarks: tuple[str, ...] = ()
) -> tuple[Encounter, Report]:
    if scale is not None:
        if not SMALLEST_SCALE <= scale <= LARGEST_SCALE:
            raise Refusal(f"A square is {SMALLEST_SCALE} to {LARGEST_SCALE} metres, as in scale:1.5.")
        terrain = replace(terrain, scale=scale)
    everyone = encounter.combatants.values()
    bare = encounter.on_map(terrain)
    laid = placing.with_unseen_placed(placing.with_newcomers_placed(bare, everyone), encounter.unseen)
    entries: tuple[Entry, ...] = (
        *(Note(remark, tone="warning") for remark in remarks),
        Note(
            f"{_measurements(terrain)} Everyone starts with their side, and /map place moves them.",
            detail=True,
        ),
        *_how_to_look_closer(terrain),
        replace(map_view(laid), framing="whole"),
    )
    return laid, Report(title="The map is laid out", entries=entries)


def _how_to_look_closer(terrain: Terrain) -> tuple[Note, ...]:
    if terrain.columns <= MOST_COLUMNS and terrain.rows <= MOST_ROWS:
        return ()
    middle = Square(terrain.columns // 2, terrain.rows // 2)
    return (Note(f"To read the squares of any part: /map show around:{middle}.", detail=True),)


def _place(encounter: Encounter, request: requests.PlaceOnMap) -> tuple[Encounter, Report]:
    fight: BaseEncounter[Any] = encounter
    named = find_combatants(fight, request.name)
    ids, names = [who.id for who in named], listed(who.name for who in named)
    lifted = replace(encounter, placement=encounter.placement.without(*ids))
    if request.at.strip().lower() == requests.OFF_THE_MAP:
        return lifted, _for_the_gm(lifted, f"Off the map: {names}", [], None)
    if nowhere := listed(who.name for who in named if not who.has_a_place):
        raise Refusal(f"What is only in the Matrix has no place on the map: {nowhere}.")
    _require_outside(fight, ids)
    square = read_square(request.at)
    there = [key for key, at in lifted.placement.squares.items() if at == square]
    # Players would wonder at someone who makes way for nobody.
    is_seen = not any(who.unseen for who in named)
    giving_way = [key for key in there if is_seen and key in lifted.placement.suggested]
    staying = [key for key in there if key not in giving_way]
    _require_room(lifted, square, staying if len(ids) == 1 else [])
    placed = placing.with_placed_around(lifted, [*ids, *giving_way], square)
    if not all(map(placed.square_of, ids)):
        raise Refusal(f"The map has too few free squares for {names}.")
    for key in giving_way:
        if aside := placed.square_of(key):
            placed = replace(placed, placement=placed.placement.suggesting(key, aside))
    title = f"{names} {'is at' if len(ids) == 1 else 'are around'} {square}"
    return placed, _for_the_gm(placed, title, giving_way, square)


def _require_outside(fight: BaseEncounter[Any], ids: list[int]) -> None:
    """A rider's token is on their vehicle's square, if that has one."""
    for rider, vehicle in fight.carriers.items():
        if rider in ids and vehicle not in ids and fight.square_of(rider) and fight.square_of(vehicle):
            who, around = fight.combatants[rider].name, fight.combatants[vehicle].name
            raise Refusal(
                f"{who} is in {around}, and goes where it does. Place {around}, "
                f"or put them out with /combat set name:{who} stats:aboard=none."
            )


def _require_room(encounter: Encounter, square: Square, occupants: list[int]) -> None:
    ground = encounter.ground
    if ground.has_room(square) and not occupants:
        return
    nearest = placing.free_square(encounter, square)
    if square not in ground.terrain:
        raise off_the_map(ground.terrain, square, nearest)
    if occupants:
        raise will_not_do(f"{encounter.combatants[occupants[0]].name} is at {square}.", nearest)
    is_door = any(door.at == square for door in ground.terrain.doors)
    raise will_not_do(f"{square} is {'a shut door' if is_door else 'inside a wall'}.", nearest)


def _rebuild(encounter: Encounter, terrain: Terrain, title: str, focus: Square) -> tuple[Encounter, Report]:
    encounter = replace(encounter, map=terrain)
    squares = encounter.placement.squares
    walled_in = [key for key, at in squares.items() if not encounter.ground.has_room(at)]
    encounter = placing.with_unseen_placed(placing.with_moved_aside(encounter, walled_in))
    return encounter, _for_the_gm(encounter, title, walled_in, focus)


def _for_the_gm(encounter: Encounter, title: str, moved_aside: list[int], focus: Square | None) -> Report:
    """Private, so that setting up neither fills the channel nor gives an ambush away."""
    notes = (
        Note(f"{encounter.combatants[key].name} makes way, to {encounter.square_of(key) or 'off the map'}.")
        for key in moved_aside
    )
    view = replace(map_view(encounter), framing="wide", focus=focus)
    return Report(title=title, entries=(*notes, view), private=True)


def _measurements(terrain: Terrain) -> str:
    return f"{terrain.columns} × {terrain.rows} squares of {terrain.scale:g} m."
