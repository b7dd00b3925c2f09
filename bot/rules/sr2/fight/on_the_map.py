"""Range, reach and movement on a map."""

import math
from bisect import bisect_left

from msgspec.structs import replace

from bot.geometry.paths import Path
from bot.model.names import split_list
from bot.model.requests import Attack, Move
from bot.model.step import RefusalWithWayOut
from bot.rules.common.on_the_map.moving import (
    Allowance,
    move_text,
    note_surroundings,
    plan_move,
    set_down,
    way_into_reach,
)
from bot.rules.common.roster import find_actors, still_able
from bot.rules.sr2.contender import jinking_distance
from bot.rules.sr2.fight.acts import RUNNING_MULTIPLIER
from bot.rules.sr2.fight.state import Combatant, Weapon
from bot.rules.sr2.fight.working_copy import Fight
from bot.rules.sr2.phase_cards import end_turn_for

# For a gun whose stats give none, by its hands: a heavy pistol's and an assault rifle's.
USUAL_RANGES = {1: (5, 20, 40, 60), 2: (15, 40, 100, 250)}


def allowance(who: Combatant) -> Allowance:
    if who.has("prone") or not who.can_act:
        return Allowance(0, 0)
    walk, run = who.stat("quickness"), who.stat("quickness") * RUNNING_MULTIPLIER
    if who.jink:
        run = jinking_distance(run)
    if who.has_serious("leg"):
        walk, run = walk // 2, run // 2
    return Allowance(max(walk - who.moved, 0), max(run - who.moved, 0))


def move(fight: Fight, request: Move) -> None:
    movers = still_able(find_actors(fight.encounter, request.actor, fight.caller))
    for mover in movers:
        who = fight.begin_action(mover.id, 0)
        if who.has("prone"):
            fight.forbid(f"{who.name} is prone. To get up, use /act action:stand.")
        path = plan_move(fight, who, request, allowance(who), in_a_group=len(movers) > 1)
        if path.metres > allowance(who).most:
            fight.forbid(f"That is farther than {who.name} can run in one turn.")
        fight.verdict(_travel(fight, who, path))
        if len(movers) == 1:
            note_surroundings(fight, who, path.squares[0])
    fight.report("Move", offers=end_turn_for(fight, *(who.id for who in movers)))


def close_in(fight: Fight, who: Combatant, target: Combatant, reach: int) -> None:
    if path := way_into_reach(fight, who, target, reach, allowance(who).most):
        fight.note(f"{_travel(fight, who, path)}.")


def band_at(fight: Fight, weapon: Weapon, metres: float) -> int:
    ends = weapon.ranges or USUAL_RANGES[weapon.hands]
    if not weapon.ranges:
        usual = "/".join(map(str, ends))
        fight.note(f"The {weapon.name} has no ranges in its stats, so they count as {usual} m.", detail=True)
    if metres > ends[-1]:
        fight.forbid(f"{metres:g} m is beyond the {weapon.name}'s extreme range of {ends[-1]} m.")
    return bisect_left(ends[:-1], metres)


def refuse_out_of_sight(fight: Fight, who: Combatant, target: Combatant, request: Attack) -> None:
    reason = f"{target.name} is out of {who.name}'s sight."
    if not fight.force:
        blind = replace(request, switches=",".join([*split_list(request.switches), "blind fire"]))
        raise RefusalWithWayOut(f"{reason} Move, or add with:blind fire.", "Blind Fire", blind)
    fight.forbid(reason)


def _travel(fight: Fight, who: Combatant, path: Path) -> str:
    """Make the move, and give the words for it."""
    if not path.metres:
        return f"{who.name} stays at {path.end}"
    metres = math.ceil(path.metres)
    runs = who.pace == "running" or metres > allowance(who).walking
    fight.change(who.id, pace="running" if runs else "walking", in_cover=False, moved=who.moved + metres)
    set_down(fight, who.id, path.end)
    return move_text(fight.encounter, who, f"{'runs' if runs else 'walks'} {metres} m", path.end)
