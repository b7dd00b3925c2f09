"""Tokens on the move: along a path from the round's allowance, or forced."""

import math
from typing import cast

from bot.errors import Refusal
from bot.geometry.paths import Path
from bot.geometry.squares import Point, Square, along, line_of
from bot.rules.common.on_the_map.moving import Allowance, move_text, set_down, way_into_reach
from bot.rules.common.on_the_map.routes import Routes
from bot.rules.common.on_the_map.sight import reaches, sightline
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.engine.positions import positions_in
from bot.rules.sr5.engine.typed_positions import reach_of
from bot.rules.sr5.mechanics.clouds import pass_through, set_cloud_place
from bot.rules.sr5.mechanics.gate import may
from bot.rules.sr5.mechanics.holds import partner
from bot.rules.sr5.mechanics.lasting import tether_metres
from bot.rules.sr5.mechanics.magic.spell_barriers import first_crossing, short_of_barriers
from bot.rules.sr5.mechanics.magic.spell_effects import follow_areas, step_through_areas
from bot.rules.sr5.mechanics.movement import CLINCHED_METRES, metres_left, move
from bot.rules.sr5.mechanics.vehicles.aboard import riders_of, travelling_with, vehicle_around
from bot.rules.sr5.mechanics.vehicles.driving import has_rates, running_rate, walking_rate
from bot.rules.sr5.mechanics.zones import expose
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.encounter import Encounter
from bot.rules.sr5.state.field import Trail, Zone

DIVE_METRES = 4
STEP_OUT_METRES = 10


def allowance(fight: Fight, combatant_id: int) -> Allowance:
    who, encounter = fight[combatant_id], fight.encounter
    if not may(encounter, who, "travel") or carried_by(encounter, who):
        return Allowance(0, 0)
    if who.traits.piloted and has_rates(who):
        moved = who.this_turn.moved
        return Allowance(max(walking_rate(who) - moved, 0), max(running_rate(who) - moved, 0))
    if not who.traits.on_foot:
        return Allowance(math.inf, math.inf)
    walking = max(who.walk_rate - who.this_turn.moved, 0)
    most = metres_left(fight, who.id) if may(encounter, who, "run") else walking
    if encounter.hold_of(who):
        most = min(walking, CLINCHED_METRES)
    if tether := who.effect("entangled"):
        most = min(most, tether_metres(fight, tether.source, tether.source_weapon))
    return Allowance(min(walking, most), most)


def carried_by(encounter: Encounter, who: Combatant) -> Combatant | None:
    """The vehicle on the map that they are in, and whose token theirs follows."""
    vehicle = vehicle_around(encounter, who)
    return vehicle if vehicle and encounter.square_of(vehicle.id) else None


def step_out(fight: Fight, combatant_id: int) -> None:
    """To the nearest free square."""
    if fight.encounter.square_of(combatant_id):
        routes = Routes(fight.encounter, combatant_id)
        if (path := routes.to_nearest(routes.is_free, STEP_OUT_METRES)) and path.metres:
            put_on(fight, combatant_id, path.end)
            fight.note(f"{fight[combatant_id].name} stands at {path.end}.")


def travel(fight: Fight, combatant_id: int, path: Path, *, interrupting: bool = False) -> None:
    """It costs whole metres, rounded up, and a test for each zone whose fire it crosses."""
    if fight.encounter.field.spell_areas:
        path = short_of_barriers(fight, combatant_id, path, interrupting=interrupting)
    squares, phase = tuple(path.squares), fight.encounter.turn.phase
    for zone in fight.encounter.field.zones if fight.in_exchange else ():
        together = [each.id for each in travelling_with(fight.encounter, fight[combatant_id])]
        if zone.firer not in together and _crosses(fight.encounter, zone, squares):
            for each_id in together:
                expose(fight, zone, each_id, in_the_open=True)
    put_on(fight, combatant_id, path.end)
    pass_through(fight, combatant_id, squares)
    if (held := partner(fight, combatant_id)) and fight.encounter.square_of(held.id) and path.metres:
        put_on(fight, held.id, squares[-2])
    step_through_areas(fight, combatant_id, squares)
    move(fight, combatant_id, math.ceil(path.metres), interrupting=interrupting)
    follow_areas(fight, combatant_id)
    others = (
        each for each in fight.encounter.field.trails if each.phase == phase and each.mover != combatant_id
    )
    fight.change_field(trails=(*others, Trail(combatant_id, phase, squares)))


def close_in(fight: Fight, who: Combatant, target: Combatant, reach: int, *, may_move: bool = True) -> None:
    """Move into reach of the target, or refuse."""
    if fight.encounter.map is None:
        return
    if path := way_into_reach(fight, who, target, reach, allowance(fight, who.id).most if may_move else 0):
        _go(fight, who.id, path)


def _go(fight: Fight, combatant_id: int, path: Path) -> None:
    """A move that is part of another action."""
    how = f"moves {math.ceil(path.metres)} m"
    fight.note(f"{move_text(fight.encounter, fight[combatant_id], how, path.end)}.")
    travel(fight, combatant_id, path)


def put_on(fight: Fight, combatant_id: int, square: Square) -> None:
    """What was typed about where they stood gives way to the map. A vehicle takes its riders along."""
    set_down(fight, combatant_id, square)
    for rider in riders_of(fight.encounter, fight[combatant_id]):
        if fight.encounter.square_of(rider.id):
            put_on(fight, rider.id, square)
    follow_areas(fight, combatant_id)
    for cloud in fight.encounter.field.clouds:
        if cloud.at:
            set_cloud_place(fight, cloud, combatant_id, inside=False)
    field, positions = fight.encounter.field, positions_in(fight.encounter)
    if not (field.zones or field.grenades):
        return
    grenades = (positions.left_by(each, combatant_id) if each.at else each for each in field.grenades)
    zones = (positions.with_place(each, combatant_id, "clear") if each.cone else each for each in field.zones)
    fight.change_field(zones=tuple(zones), grenades=tuple(grenades))


def drive(fight: Fight, attacker_id: int, target_id: int, metres: int, toward: Square | None = None) -> None:
    """Force someone straight away from the attacker, or toward a square and no farther."""
    start, point = fight.encounter.square_of(target_id), point_beyond(fight.encounter, attacker_id, target_id)
    if not (start and point and metres):
        return
    if vehicle := carried_by(fight.encounter, fight[target_id]):
        fight.note(f"{fight[target_id].name} stays aboard {vehicle.name}.")
        return
    routes, length = Routes(fight.encounter, target_id), float(metres)
    if toward and toward != start:
        point, length = toward.centre, min(metres, routes.ground.terrain.metres(start, toward))
    end = routes.driven(point, length)
    if crossing := first_crossing(fight, fight[target_id], tuple(line_of(start, end))):
        end = next(filter(routes.is_free, reversed(line_of(start, crossing[1]))), start)
    put_on(fight, target_id, end)
    fight.note(f"{fight[target_id].name} {'has no room, and stays' if end == start else 'ends up'} at {end}.")


def knock_away(fight: Fight, attacker_id: int, owner_id: int, weapon_name: str, metres: int) -> None:
    """A weapon that has been dropped flies on, away from the attacker."""
    start, point = fight.encounter.square_of(owner_id), point_beyond(fight.encounter, attacker_id, owner_id)
    if start and point:
        ground = fight.encounter.ground
        share = metres / ground.terrain.scale / math.dist(start.centre, point)
        end = ground.thrown_toward(start, along(start.centre, point, share))
        fight.update(placement=fight.encounter.placement.dropping(owner_id, weapon_name, end))
        fight.note(f"The {weapon_name} lands at {end}.")


def point_beyond(encounter: Encounter, attacker_id: int, target_id: int) -> Point | None:
    """Somewhere straight behind the target. None unless both are on the map."""
    start, end = encounter.square_of(attacker_id), encounter.square_of(target_id)
    if not start or not end:
        return None
    return along(start.centre, end.centre, 2) if start != end else end.neighbours[0].centre


def has_cover_to_dive_for(encounter: Encounter, combatant_id: int, firer_id: int) -> bool:
    """Where the map cannot tell, it is the GM's call."""
    firer = encounter.square_of(firer_id)
    if not firer or not encounter.square_of(combatant_id):
        return True
    return Routes(encounter, combatant_id).to_cover(firer, DIVE_METRES) is not None


def dive_for_cover(fight: Fight, combatant_id: int, firer_id: int) -> None:
    firer = fight.encounter.square_of(firer_id)
    if not firer or not fight.encounter.square_of(combatant_id):
        return
    if carried_by(fight.encounter, fight[combatant_id]):
        return
    if path := Routes(fight.encounter, combatant_id).to_cover(firer, DIVE_METRES):
        put_on(fight, combatant_id, path.end)
        fight.note(f"{fight[combatant_id].name} dives to {path.end}.")


def get_clear(fight: Fight, combatant_id: int, zones: list[Zone]) -> None:
    """Move to the nearest square that is neither in these zones nor beside them."""
    positions = positions_in(fight.encounter)
    path = Routes(fight.encounter, combatant_id).to_nearest(
        lambda square: not any(positions.is_under_fire(zone, square, or_beside=True) for zone in zones),
        allowance(fight, combatant_id).most,
    )
    if path is None:
        raise Refusal(f"{fight[combatant_id].name} has too little movement left to get clear of that fire.")
    _go(fight, combatant_id, path)


def fetch(fight: Fight, owner_id: int, weapon_name: str) -> None:
    """Move up to a weapon that lies on the map."""
    dropped = fight.encounter.placement.dropped
    square = next((each.at for each in dropped if (each.owner, each.name) == (owner_id, weapon_name)), None)
    if not square or not fight.encounter.square_of(owner_id):
        return
    path = Routes(fight.encounter, owner_id).up_to(square)
    if path is None or path.metres > allowance(fight, owner_id).most:
        fight.forbid(f"The {weapon_name} lies at {square}, farther than {fight[owner_id].name} can go now.")
    elif path.metres:
        _go(fight, owner_id, path)


def came_within(encounter: Encounter, watcher_id: int, mover_id: int, metres: int) -> bool:
    """Now or on their last move. Where the map cannot tell, they did."""
    post, square = encounter.square_of(watcher_id), encounter.square_of(mover_id)
    if not post or not square:
        return True
    trail = trail_of(encounter, mover_id)
    return any(
        encounter.ground.terrain.metres(post, each) <= metres
        for each in (trail.squares if trail else [square])
    )


def trail_of(encounter: Encounter, mover_id: int) -> Trail | None:
    """Their last move on the map in this turn, if they still stand where it ended."""
    end = encounter.square_of(mover_id)
    trails = (each for each in encounter.field.trails if each.phase == encounter.turn.phase)
    return next((each for each in trails if each.mover == mover_id and each.squares[-1] == end), None)


def passed_at(encounter: Encounter, foe: Combatant, mover_id: int, reach: int | None = None) -> Square | None:
    """The square from which the mover's last move left this foe's reach, if it did."""
    trail, post = trail_of(encounter, mover_id), encounter.square_of(foe.id)
    if not trail or not post:
        return None
    near = [
        reaches(encounter.ground, post, each, reach_of(foe) if reach is None else reach)
        for each in trail.squares
    ]
    left = (
        square for square, now, then in zip(trail.squares, near, near[1:], strict=False) if now and not then
    )
    return next(left, None)


def stop_short(fight: Fight, interceptor_id: int, mover_id: int, reach: int) -> None:
    """An Interception has stopped a move that the map shows as made, so it is taken back that far."""
    square = passed_at(fight.encounter, fight[interceptor_id], mover_id, reach)
    if square is None:
        return
    walked = cast(Trail, trail_of(fight.encounter, mover_id)).squares
    routes = Routes(fight.encounter, mover_id)
    square = next(filter(routes.is_free, reversed(walked[: walked.index(square) + 1])), walked[0])
    put_on(fight, mover_id, square)
    fight.note(f"{fight[mover_id].name} is back at {square}.")


def has_slipped_by(encounter: Encounter, foe: Combatant, mover_id: int) -> bool:
    """Whether a card invites this foe to intercept. Where the map cannot tell, it does."""
    is_known = trail_of(encounter, mover_id) and encounter.square_of(foe.id)
    return not is_known or passed_at(encounter, foe, mover_id) is not None


def _crosses(encounter: Encounter, zone: Zone, squares: tuple[Square, ...]) -> bool:
    """Whether any step lands in its fire with no cover."""
    positions = positions_in(encounter)
    return any(
        positions.is_under_fire(zone, each)
        and sightline(encounter.ground, Square.under(zone.cone[0]), each).cover == "none"
        for each in squares[1:]
    )
