"""A press on the button of a grenade that lies waiting."""

from bot.errors import NotYours, Refusal, Stale
from bot.model.requests import Act, Press
from bot.rules.common.roster import find_combatant, require_control
from bot.rules.sr5.actions.attack.area.blasts import live
from bot.rules.sr5.actions.attack.area.grenades import REACTIONS, reaction_problem
from bot.rules.sr5.actions.attack.resolution.allies import played_by
from bot.rules.sr5.cards.grenade_buttons import able_to_react
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.engine.positions import positions_in
from bot.rules.sr5.exchange.runner import begin
from bot.rules.sr5.rows.actions import ACTS


def press(fight: Fight, pressed: Press) -> None:
    act_id, _, grenade_id = pressed.option.partition("/")
    grenade = live(fight, grenade_id)
    if grenade is None or act_id not in [row.id for row in REACTIONS]:
        raise Stale("That grenade has gone off, or was undone.")
    row = ACTS[act_id]
    if pressed.actor:
        who = find_combatant(fight.encounter, pressed.actor)
        require_control(fight.caller, who)
    elif able := played_by(fight.caller, able_to_react(fight, grenade, row, fight.everyone)):
        who = able[0]
    elif near := played_by(
        fight.caller, [fight[each] for each in positions_in(fight.encounter).from_blast(grenade)]
    ):
        problem = reaction_problem(fight, near[0].id, grenade, row)
        raise Refusal(problem or f"Another grenade is nearer to {near[0].name}. Use the buttons on its card.")
    else:
        raise NotYours("That is for someone near the grenade, and you play nobody who is.")
    begin(fight, [who.id], Act(action=row.id))
