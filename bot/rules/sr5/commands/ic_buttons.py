"""A press that runs IC's whole turn. Pressing it twice runs it once."""

from bot.errors import Stale
from bot.model.requests import MatrixAction, Press
from bot.rules.common.roster import require_control
from bot.rules.sr5.actions.matrix.ic import IC_ATTACK, PERCEPTION
from bot.rules.sr5.cards.ic_buttons import LOOK
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.exchange.runner import begin
from bot.rules.sr5.mechanics.matrix.icons import change_presence


def press(fight: Fight, pressed: Press) -> None:
    phase, _, target = pressed.option.partition("/")
    if phase != str(fight.encounter.turn.phase) or pressed.ref not in fight:
        raise Stale("That button was for an earlier turn.")
    ic, target = fight[pressed.ref], target or "".join(pressed.values[:1])
    require_control(fight.caller, ic)
    if ic.budget.simple:
        raise Stale(f"{ic.name} has acted this turn. End turn moves on.")
    change_presence(fight, ic.id, tapped=fight.encounter.turn.phase)
    if target == LOOK:
        begin(fight, [ic.id], MatrixAction(action=PERCEPTION.id))
    elif target.isdecimal() and int(target) in fight:
        begin(fight, [ic.id], MatrixAction(action=IC_ATTACK.id, target=fight[int(target)].name))
    else:
        raise Stale("That target has left the fight.")
