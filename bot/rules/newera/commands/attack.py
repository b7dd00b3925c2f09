"""/attack."""

from bot.model.requests import Attack
from bot.rules.common.roster import find_actors, still_able
from bot.rules.newera.actions.declare import declare_attack
from bot.rules.newera.engine.fight import Fight
from bot.rules.newera.mechanics.options import one_target
from bot.rules.newera.timeline import runner, turns


def attack(fight: Fight, request: Attack) -> None:
    target = one_target(fight, request.target)
    actors = find_actors(fight.encounter, request.actor, fight.caller)
    for number, who in enumerate(actors if fight.force else still_able(actors)):
        # The rest of a group holds back once the target is dead.
        if not (number and fight[target.id].is_dead):
            turns.share_turn(fight, who.id)
            runner.begin(fight, declare_attack(fight, who.id, request, fight[target.id]))
