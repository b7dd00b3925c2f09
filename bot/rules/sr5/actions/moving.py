"""/move."""

import math

from bot.model.requests import Move
from bot.model.wording import listed
from bot.rules.common.on_the_map.moving import move_text, note_surroundings, plan_move
from bot.rules.sr5.actions.attack.area.blasts import lies_waiting, step_away
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.gate import require_free
from bot.rules.sr5.mechanics.travel import allowance, carried_by, travel


def move(fight: Fight, request: Move) -> None:
    """A group that is sent to one square gathers around it."""
    named = fight.exchange.actors
    movers = [each for each in named if fight[each].is_up] or list(named)
    fight.revise(title=f"{listed(fight[each].name for each in movers)} · Move")
    move_all(fight, movers, request)


def move_all(fight: Fight, movers: list[int], request: Move) -> None:
    for mover_id in movers:
        require_free(fight, mover_id, "travel")
        if vehicle := carried_by(fight.encounter, fight[mover_id]):
            fight.forbid(
                f"{fight[mover_id].name} is {'driving' if vehicle.driver == mover_id else 'in'} "
                f"{vehicle.name}. Move it with as:{vehicle.name}, or get out with /act action:get out."
            )
        left = allowance(fight, mover_id)
        path = plan_move(fight, fight[mover_id], request, left, in_a_group=len(movers) > 1)
        if not path.metres:
            fight.note(f"{fight[mover_id].name} stays at {path.end}.")
            continue
        who, metres = fight[mover_id], math.ceil(path.metres)
        gait = "runs" if who.has("running") or metres > left.walking else "walks"
        gait = "moves" if not who.traits.on_foot else "crawls" if who.has("prone") else gait
        fight.verdict(move_text(fight.encounter, who, f"{gait} {metres} m", path.end))
        travel(fight, mover_id, path)
        if len(movers) == 1:
            note_surroundings(fight, who, path.squares[0])
        off_the_map = [each for each in fight.encounter.field.grenades if lies_waiting(each) and not each.at]
        step_away(fight, mover_id, metres, off_the_map)
