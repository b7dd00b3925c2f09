"""A pick in a hacker's quick menu. Picking twice acts once."""

from bot.errors import Stale
from bot.model.requests import MatrixAction, Press
from bot.rules.common.roster import require_control
from bot.rules.sr5.cards.matrix_buttons import SEARCH
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.exchange.runner import begin
from bot.rules.sr5.mechanics.matrix.icons import icon_name
from bot.rules.sr5.state.matrix import Icon


def press(fight: Fight, pressed: Press) -> None:
    if pressed.option != str(fight.encounter.turn.phase) or pressed.ref not in fight:
        raise Stale("That menu was for an earlier turn.")
    who = fight[pressed.ref]
    require_control(fight.caller, who)
    if who.budget.simple:
        raise Stale(f"{who.name} has acted this turn. Actions… has what is left.")
    action, _, aim = "".join(pressed.values[:1]).partition("/")
    if action == SEARCH and not aim:
        begin(fight, [who.id], MatrixAction(action=action))
        return
    target, _, device = aim.partition("/")
    if not (target.isdecimal() and int(target) in fight):
        raise Stale("That target has left the fight.")
    name = icon_name(fight.encounter, Icon(int(target), device))
    begin(fight, [who.id], MatrixAction(action=action, target=name))
