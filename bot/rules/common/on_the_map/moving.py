"""Reading /move into a path, and closing in for a blow. What a move costs is each game's own."""

import math
import re
from typing import Any, NamedTuple

from msgspec.structs import replace

from bot.errors import Refusal
from bot.geometry.paths import Path
from bot.geometry.squares import Square, read_square
from bot.model.encounter import BaseCombatant, BaseEncounter
from bot.model.requests import Move
from bot.model.step import RefusalWithWayOut
from bot.model.wording import listed
from bot.rules.common.on_the_map.routes import Routes, opened
from bot.rules.common.on_the_map.sight import (
    in_the_dark,
    kept_from_players,
    line_between,
    read_aim,
    sightline,
    tokens,
    why_no_room,
)
from bot.rules.common.roster import find_combatant
from bot.rules.common.working_copy import WorkingCopy

MOVING = "actor force to toward away through"
Working = WorkingCopy[Any, Any]
_WAY = re.compile(r"(?:(towards?|away from|away|to)\s+)?(.+)", re.IGNORECASE)
_SQUARE = re.compile(r"[a-z]{1,2}[0-9]{1,3}", re.IGNORECASE)


class Allowance(NamedTuple):
    """The metres that someone has left."""

    walking: float
    most: float


def read_way(typed: str) -> Move | None:
    """The move that one option's words ask for: `C4`, `toward Sam` or `away from Sam`."""
    if not (found := _WAY.fullmatch(typed)):
        return None
    way, where = (found[1] or "to").lower(), found[2]
    if way.startswith("away"):
        return Move(away=where)
    return Move(to=where) if way == "to" and _SQUARE.fullmatch(where) else Move(toward=where)


def plan_move(
    working: Working, who: BaseCombatant, request: Move, allowance: Allowance, *, in_a_group: bool = False
) -> Path:
    """It opens any door that is named. A forced move may be longer than the allowance.

    Someone `in_a_group` gets as near as they can, which may be no nearer.
    """
    encounter = working.encounter
    if encounter.map is None:
        raise Refusal("This fight has no map to move on. The GM starts one with /map new, or use /act.")
    _square_of(encounter, who)
    if sum(map(bool, (request.to, request.toward, request.away, request.through))) != 1:
        raise Refusal("Say where, in one way: to:C4 for a square, or toward:G1 for a combatant.")
    routes, most = Routes(encounter, who.id), math.inf if working.force else allowance.most
    if request.to and in_a_group:
        goal = read_aim(encounter, request.to)
        way = routes.to(goal) if routes.is_free(goal) else routes.up_to(goal)
        return routes.within(way, most) if way else routes.to_best(lambda each: math.dist(each, goal), most)
    if request.to:
        return _to_square(routes, who, request, read_square(request.to), most)
    if request.through:
        return _through_door(working, routes, who, request, most)
    other = find_combatant(encounter, request.toward or request.away or "")
    if other.id == who.id:
        raise Refusal(f"{who.name} is the one who moves. Name someone else, or say who moves with as.")
    require_known(working, who, other)
    if request.away:
        path = routes.away_from([_square_of(encounter, other)], allowance.walking or allowance.most)
    elif (way := routes.up_to(_square_of(encounter, other))) is None:
        raise Refusal(f"No way leads {who.name} up to {other.name}.{_door_hint(routes)}")
    elif not way.metres and not in_a_group:
        raise Refusal(f"{who.name} is next to {other.name} already.")
    else:
        path = routes.within(way, most)
    if not path.metres and not in_a_group:
        raise Refusal(f"{who.name} has too little movement or room left to go that way.")
    return path


def way_into_reach(
    working: Working, who: BaseCombatant, target: BaseCombatant, reach: int, metres: float
) -> Path | None:
    """The move that a blow needs first, of at most `metres`. None if it needs none, or is forced."""
    line = line_between(working.encounter, who.id, target.id)
    if line is None:
        return None
    require_known(working, who, target)
    path = Routes(working.encounter, who.id).up_to(working.encounter.placement.squares[target.id], reach)
    if path and path.metres <= metres:
        return path if path.metres else None
    reason = f"{target.name} is out of {who.name}'s reach, {line.metres:g} m away"
    if path is None:
        working.forbid(f"{reason}, and no way leads there.")
    elif metres:
        working.forbid(f"{reason}: too far to go now. /move toward:{target.name} gets closer.")
    else:
        working.forbid(f"{reason}.")
    return None


def set_down(working: Working, combatant_id: int, square: Square) -> None:
    working.update(placement=working.encounter.placement.moving(combatant_id, square))


def move_text(encounter: BaseEncounter[Any], who: BaseCombatant, how: str, end: Square) -> str:
    """`how` is as in "walks 3 m"."""
    arrived = replace(encounter, placement=encounter.placement.moving(who.id, end))
    if who.id in kept_from_players(arrived):
        return f"{who.name} moves out of the players' sight"
    return f"{who.name} {how} to {end}"


def note_surroundings(working: Working, who: BaseCombatant, start: Square) -> None:
    """What a move has come to, for a reader who has no picture."""
    encounter, unknown = working.encounter, kept_from_players(working.encounter)
    if who.id in unknown:
        return
    ground, end = encounter.ground, encounter.placement.squares[who.id]
    lines = {
        foe.name: sightline(ground, square, end)
        for foe, square in tokens(encounter)
        if foe.team != who.team and foe.status == "up" and foe.id not in unknown
    }
    in_sight = [name for name, line in lines.items() if line.is_clear]
    facing = "No foe is in sight."
    if in_sight:
        nearest = min(in_sight, key=lambda name: lines[name].metres)
        line = lines[nearest]
        cover = "no" if line.cover == "none" else line.cover
        facing = f"Now {line.metres:g} m from {nearest}, with {cover} cover."
    before = replace(encounter, placement=encounter.placement.moving(who.id, start))
    working.note(facing if who.id in kept_from_players(before) else f"From {start}. {facing}")


def require_known(
    working: Working, who: BaseCombatant, other: BaseCombatant, way_out: str = "Move to a square first."
) -> None:
    if not working.force and other.id in in_the_dark(working.encounter, who):
        raise Refusal(f"Nobody on {who.name}'s side can see {other.name}. {way_out}")


def _square_of(encounter: BaseEncounter[Any], who: BaseCombatant) -> Square:
    if square := encounter.square_of(who.id):
        return square
    raise Refusal(f"{who.name} is not on the map. /map place puts them there.")


def _to_square(routes: Routes, who: BaseCombatant, request: Move, goal: Square, most: float) -> Path:
    if goal == routes.start:
        raise Refusal(f"{who.name} is at {goal} already.")
    path = routes.to(goal) if routes.is_free(goal) else None
    if path and path.metres <= most:
        return path
    if path:
        reason = f"{goal} is {round(path.metres, 1):g} m away, farther than {who.name} can go now."
        raise _with_nearest(reason, routes.within(path, most), who, request)
    if goal in routes.taken:
        reason = f"{routes.taken[goal]} is at {goal}."
    elif routes.ground.has_room(goal):
        reason = f"No way leads to {goal}.{_door_hint(routes)}"
    else:
        reason = why_no_room(routes.ground, goal)
    raise _with_nearest(reason, routes.to_best(lambda square: math.dist(square, goal), most), who, request)


def _through_door(working: Working, routes: Routes, who: BaseCombatant, request: Move, most: float) -> Path:
    square, terrain = read_square(request.through or ""), routes.ground.terrain
    door = next((each for each in terrain.doors if each.at == square), None)
    if door is None:
        nearest = sorted(terrain.doors, key=lambda each: math.dist(each.at, square))[:3]
        doors = f" Try {listed((str(each.at) for each in nearest), 'or')}." if nearest else ""
        raise Refusal(f"There is no door at {square}.{doors}")
    path = routes.through(door)
    if path is None:
        raise Refusal(f"No way leads {who.name} through the door at {square}.")
    if path.metres > most:
        reason = f"The far side of that door is farther than {who.name} can go now."
        raise _with_nearest(reason, routes.to_best(lambda each: math.dist(each, square), most), who, request)
    if not door.is_open:
        working.update(map=opened(terrain, door))
        working.note(f"{who.name} opens the door at {square}.")
    return path


def _with_nearest(reason: str, nearest: Path, who: BaseCombatant, request: Move) -> Refusal:
    if not nearest.metres:
        return Refusal(f"{reason} {who.name} can get no nearer than {nearest.end}, where they stand.")
    return RefusalWithWayOut(
        f"{reason} The nearest square that would do is {nearest.end}.",
        f"Move to {nearest.end}",
        replace(request, actor=who.name, to=str(nearest.end), through=None),
    )


def _door_hint(routes: Routes) -> str:
    is_any_shut = any(not door.is_open for door in routes.ground.terrain.doors)
    return " A shut door is opened with /move through." if is_any_shut else ""
