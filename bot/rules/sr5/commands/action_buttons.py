"""A press on a button that takes an action. Pressing it twice takes the action once."""

from bot.errors import NotYours, Stale
from bot.model.requests import Act, Press, Reload
from bot.rules.common.roster import find_combatant, require_control
from bot.rules.sr5.actions.attack.resolution.allies import played_by
from bot.rules.sr5.cards.action_buttons import (
    ACT,
    ANY_FOE,
    RELOAD,
    VOLLEY,
    able_foes,
    is_worth_doing,
    squad_of,
    stamp_of,
)
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.exchange.runner import begin
from bot.rules.sr5.mechanics.magic.sustaining import tag_of, upkeeps
from bot.rules.sr5.mechanics.usual_attack import usual_attack, usual_shot
from bot.rules.sr5.rows.actions import ACTS, ActRow
from bot.rules.sr5.state.combatant import Combatant


def press(fight: Fight, pressed: Press) -> None:
    phase, *rest = pressed.option.split("/")
    if phase != str(fight.encounter.turn.phase) or not (pressed.ref in fight or pressed.ref == ANY_FOE):
        raise Stale("That button was for an earlier turn.")
    if pressed.ref == ANY_FOE:
        _press_as_foe(fight, ACTS[rest[0]], int(rest[1]), pressed.actor)
        return
    who = fight[pressed.ref]
    require_control(fight.caller, who)
    if pressed.verb == ACT:
        act_id, target, stamp, value = rest
        if (
            stamp != stamp_of(fight, who, act_id)
            or not is_worth_doing(fight, who, act_id)
            or (target and int(target) not in fight)
        ):
            raise Stale(f"That is done, or {who.name} has acted since. /act can still do it.")
        named = fight[int(target)].name if target else None
        begin(fight, [who.id], Act(action=act_id, target=named, value=value or None))
    elif pressed.verb == RELOAD:
        if not who.in_hand or who.in_hand.rounds > int(rest[0]):
            raise Stale(f"{who.name} has reloaded already. /reload does it again.")
        begin(fight, [who.id], Reload())
    else:
        targets = [
            fight[int(each)].name for each in pressed.values if each.isdecimal() and int(each) in fight
        ]
        if fight.operator(who.id).budget.attacks or not targets:
            raise Stale(
                f"{who.name} has attacked this turn, or the target is gone. Actions… can still do it."
            )
        if pressed.verb == VOLLEY:
            # A second tap must not fire the others again, if the leader held fire the first time.
            squad = [each for each in squad_of(fight, who) if not each.budget.attacks] or [who]
            begin(fight, [each.id for each in squad], usual_shot(squad, ",".join(targets)))
        else:
            begin(fight, [who.id], usual_attack(fight.encounter, who, ",".join(targets)))
            # A tap shows the channel no options, so a hidden caster's card need not be discreet.
            fight.begun = None


def drop(fight: Fight, pressed: Press) -> None:
    kept = upkeeps(fight[pressed.ref]) if pressed.ref in fight else []
    tags = (pressed.option, *pressed.values)
    if not (upkeep := next((each for each in kept if tag_of(each) in tags), None)):
        raise Stale("That spell has ended already.")
    require_control(fight.caller, fight[pressed.ref])
    begin(fight, [pressed.ref], Act(action="drop-spell", value=tag_of(upkeep)))


def _press_as_foe(fight: Fight, row: ActRow, mover_id: int, actor: str | None) -> None:
    """It acts for the presser's first able combatant, once: a double click must not bring in a second."""
    if mover_id not in fight:
        raise Stale("Whoever moved has left the fight.")
    mover, caller = fight[mover_id], fight.caller
    able = [find_combatant(fight.encounter, actor)] if actor else able_foes(fight, mover, row)
    own = played_by(caller, able)
    done = _have_interrupted(fight, mover, row)
    if any(each.id == own[0].id if actor and own else caller.controls(each.player) for each in done):
        raise Stale(f"That is done. For another, use /act action:{row.name} target:{mover.name} with as.")
    if not own:
        raise NotYours(f"That is for a foe of {mover.name}'s who can afford it, and you play none.")
    begin(fight, [own[0].id], Act(action=row.id, target=mover.name))


def _have_interrupted(fight: Fight, mover: Combatant, row: ActRow) -> list[Combatant]:
    return [
        fight[actor]
        for each in fight.encounter.exchanges
        if each.before.turn == fight.encounter.turn and each.request == Act(action=row.id, target=mover.name)
        for actor in each.actors
        if actor in fight
    ]
