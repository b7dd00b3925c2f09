"""/move."""

from bot.model.requests import Move
from bot.model.terms import Term
from bot.rules.common.on_the_map.moving import plan_move
from bot.rules.common.roster import find_actors, still_able
from bot.rules.newera.engine.fight import Fight
from bot.rules.newera.mechanics.on_the_map import allowance, feet_in, frames_for
from bot.rules.newera.state.encounter import DeclaredAct
from bot.rules.newera.timeline import runner, turns


def move(fight: Fight, request: Move) -> None:
    movers = still_able(find_actors(fight.encounter, request.actor, fight.caller))
    for mover in movers:
        turns.share_turn(fight, mover.id)
        who = fight[mover.id]
        fight.require_able(who)
        path = plan_move(fight, who, request, allowance(fight, who), in_a_group=len(movers) > 1)
        declared = DeclaredAct(
            id=fight.context.ids.next(),
            actor=who.id,
            kind="move",
            cost=(Term("move", frames_for(who, path)),),
            forced=fight.force,
            feet=feet_in(path.metres),
            to=path.end,
        )
        runner.begin(fight, declared)
