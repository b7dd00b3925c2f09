"""/attack, /act, /weapon and the buttons: from a request to the actions that it begins."""

from msgspec.structs import replace

from bot.errors import NotYours, Refusal, Stale
from bot.model.requests import Act, Attack, ChangeWeapon, Press
from bot.rules.common.prompts import ANSWER, read_answer
from bot.rules.common.roster import find_actors, require_control
from bot.rules.common.tables import RuleRow, RuleTable
from bot.rules.newera.actions.acts import declare_act
from bot.rules.newera.actions.declare import declare_attack
from bot.rules.newera.cards import buttons
from bot.rules.newera.commands import free_checks
from bot.rules.newera.commands.weapon import change as change_weapon
from bot.rules.newera.engine.fight import Fight
from bot.rules.newera.mechanics.options import one_target
from bot.rules.newera.rows import ACTS, CHECKS, ActRow, SkillRow, find_row
from bot.rules.newera.state.combatant import Combatant
from bot.rules.newera.timeline import runner, turns

ACTS_AND_CHECKS: tuple[RuleTable[RuleRow], ...] = (RuleTable(ACTS.what, ACTS), RuleTable(CHECKS.what, CHECKS))


def attack(fight: Fight, request: Attack) -> None:
    target = one_target(fight, request.target)
    for number, who in enumerate(_still_up(fight, find_actors(fight.encounter, request.actor, fight.caller))):
        # The rest of a group holds back once the target is dead.
        if not (number and fight[target.id].is_dead):
            turns.share_turn(fight, who.id)
            runner.begin(fight, declare_attack(fight, who.id, request, fight[target.id]))


def act(fight: Fight, request: Act) -> None:
    row = find_row(request.action, *ACTS_AND_CHECKS)
    actors = _actors(fight, request, row)
    if isinstance(row, SkillRow):
        free_checks.by_act(fight, actors, row, request)
        return
    takes_frames = bool(ACTS[row.id].frames)
    for who in _still_up(fight, actors) if takes_frames else actors:
        if row.id != "abandon":
            if takes_frames:
                turns.share_turn(fight, who.id)
            runner.begin(fight, declare_act(fight, who.id, ACTS[row.id], request))
        elif action := fight.encounter.underway(who.id):
            runner.give_up(fight, action, f"{who.name} abandons it.")
        else:
            raise Refusal(f"{who.name} has no action under way.")


def weapon(fight: Fight, request: ChangeWeapon) -> None:
    if request.verb != "ready" or request.stats:
        change_weapon(fight, request)
    if request.verb == "ready":
        act(fight, Act(action="ready", value=request.name, actor=request.actor, switches=request.switches))


def press(fight: Fight, pressed: Press) -> None:
    if pressed.verb == ANSWER:
        prompt, (choice,) = read_answer(fight.encounter, pressed, fight.caller)
        fight.pressed = prompt.action
        runner.answer(fight, prompt, choice)
    elif pressed.verb == buttons.HURRY:
        _hurry(fight, pressed.ref)
    elif pressed.ref != fight.encounter.turn:
        raise Stale("That turn has ended already.")
    elif pressed.verb == buttons.END_TURN:
        turns.next_turn(fight)
    elif pressed.verb == buttons.QUICK and (who := fight.encounter.acting):
        _quick_action(fight, who, pressed)
    else:
        raise Stale("That button no longer applies.")


def _actors(fight: Fight, request: Act, row: RuleRow) -> list[Combatant]:
    """Care that the GM gives from outside the fight needs nobody in it but the patient."""
    if isinstance(row, ActRow) and row.offstage and fight.caller.is_gm and not request.actor:
        request = replace(request, actor=request.target)
    return find_actors(fight.encounter, request.actor, fight.caller)


def _still_up(fight: Fight, named: list[Combatant]) -> list[Combatant]:
    """A group goes on without those who are down. If all are, they stay, for a refusal to name."""
    return [each for each in named if each.status == "up" or fight.force] or named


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
    if what != buttons.ATTACK:
        runner.begin(fight, declare_act(fight, who.id, ACTS[what], Act(action=what)))
        return
    target = next((each for each in fight.everyone if (str(each.id),) == pressed.values), None)
    if target is None:
        raise Refusal("Pick one target who is still in the fight.")
    runner.begin(fight, declare_attack(fight, who.id, Attack(target=target.name), target))
