"""/matrix."""

from bot.model.requests import MatrixAction
from bot.rules.common.roster import find_actor
from bot.rules.sr5.actions.matrix.catalogue import ROWS
from bot.rules.sr5.actions.matrix.restating import restated
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.exchange.runner import begin


def take_matrix_action(fight: Fight, request: MatrixAction) -> None:
    """What is no deed, such as letting time pass, needs nobody to be named."""
    named = request.actor
    row = ROWS.match(request.action)
    if row and not (named or row.deeds) and fight.caller.is_gm and fight.everyone:
        named = fight.everyone[0].name
    actor = find_actor(fight.encounter, named, fight.caller)
    if not named and fight.caller.controls((operator := fight.operator(actor.id)).player):
        # A machine that was taken over in its own turn still has that turn.
        actor = operator
    # In full, so that the Level stays the same if the exchange is played again.
    begin(fight, [actor.id], restated(fight.encounter, actor, request))
