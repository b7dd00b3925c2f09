"""The buttons and menus on a fight's cards."""

from bot.errors import NotYours, Refusal, Stale
from bot.model.requests import Act, Attack, Press
from bot.rules.common.prompts import ANSWER, read_answer
from bot.rules.common.roster import require_control
from bot.rules.newera.actions.acts import declare_act
from bot.rules.newera.actions.declare import declare_attack
from bot.rules.newera.cards.buttons import ATTACK, END_TURN, HURRY, QUICK
from bot.rules.newera.engine.fight import Fight
from bot.rules.newera.rows import ACTS
from bot.rules.newera.state.combatant import Combatant
from bot.rules.newera.timeline import runner, turns


def press(fight: Fight, pressed: Press) -> None:
    if pressed.verb == ANSWER:
        prompt, (choice,) = read_answer(fight.encounter, pressed, fight.caller)
        fight.pressed = prompt.action
        runner.answer(fight, prompt, choice)
    elif pressed.verb == HURRY:
        _hurry(fight, pressed.ref)
    elif pressed.ref != fight.encounter.turn:
        raise Stale("That turn has ended already.")
    elif pressed.verb == END_TURN:
        turns.next_turn(fight)
    elif pressed.verb == QUICK and (who := fight.encounter.acting):
        _quick_action(fight, who, pressed)
    else:
        raise Stale("That button no longer applies.")


def _hurry(fight: Fight, action_id: int) -> None:
    action = fight.action(action_id)
    if action is None or not action.owed:
        raise Stale("That action is no longer under way.")
    if not fight.caller.is_gm:
        raise NotYours("Only the GM may land an action before its frames have passed.")
    fight.pressed = action_id
    fight.note("The GM lands it early.", tone="warning")
    fight.revise(action, owed=0, notes=(*action.notes, *fight.take_notes()))


def _quick_action(fight: Fight, who: Combatant, pressed: Press) -> None:
    require_control(fight.caller, who)
    done, _, what = pressed.option.partition(".")
    if done != str(len(who.done)):
        raise Stale(f"{who.name} has acted since. Use the buttons on the newest card.")
    if what != ATTACK:
        runner.begin(fight, declare_act(fight, who.id, ACTS[what], Act(action=what)))
        return
    target = next((each for each in fight.everyone if (str(each.id),) == pressed.values), None)
    if target is None:
        raise Refusal("Pick one target who is still in the fight.")
    runner.begin(fight, declare_attack(fight, who.id, Attack(target=target.name), target))
