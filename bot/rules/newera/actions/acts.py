"""/act: everything that is not an attack."""

import re

from bot.errors import Refusal
from bot.model.requests import Act
from bot.model.terms import Term
from bot.rules.common.on_the_map.moving import move_text
from bot.rules.newera.engine.fight import Fight
from bot.rules.newera.mechanics.checks import Situation, check, succeeds
from bot.rules.newera.mechanics.conditions import PRONE, afflict, treat, treatable
from bot.rules.newera.mechanics.damage import report_health
from bot.rules.newera.mechanics.hands import carried, why_unwieldy, wielding
from bot.rules.newera.mechanics.options import one_target, read_switches
from bot.rules.newera.rows import ACTS, ActRow
from bot.rules.newera.state.combatant import SIDES, Combatant, Condition
from bot.rules.newera.state.encounter import DeclaredAct

TAKING_IN_HAND = ("ready", "pick-up")
# The rows that `perform` has code for, besides those that treat.
OWN_PROCEDURES = ("move", "stand", "drop-prone", *TAKING_IN_HAND)


def declare_act(fight: Fight, actor_id: int, act: ActRow, request: Act) -> DeclaredAct:
    who = fight[actor_id]
    if not (act.offstage and fight.caller.is_gm):
        fight.require_able(who)
    if request.target and not act.treats:
        raise Refusal(f"{act.name} has no target. To say who does it, use as.")
    frames, feet = _read_distance(who, request.value) if act.id == "move" else (act.frames, 0)
    declared = DeclaredAct(
        id=fight.context.ids.next(),
        actor=actor_id,
        kind=act.id,
        cost=(Term(act.name.lower(), frames),),
        target=(one_target(fight, request.target) if request.target else who).id if act.treats else None,
        item=_item(who, act, request.value) if act.id in TAKING_IN_HAND else "",
        modifier=request.modifier,
        switches=read_switches(request.switches),
        forced=fight.force or act.offstage,
        feet=feet,
    )
    if reason := why_pointless(fight, declared):
        raise Refusal(reason)
    return declared


def why_pointless(fight: Fight, declared: DeclaredAct) -> str:
    who, act, patient = fight[declared.actor], ACTS[declared.kind], fight[declared.target or declared.actor]
    if act.id in ("stand", "drop-prone") and who.has(PRONE.id) != (act.id == "stand"):
        return f"{who.name} is {'prone' if who.has(PRONE.id) else 'standing'} already."
    if act.id in TAKING_IN_HAND:
        weapon = next((each for each in who.weapons if each.name == declared.item), None)
        return why_unwieldy(who, weapon) if weapon else f"{who.name} no longer has the {declared.item}."
    if not act.treats:
        return ""
    if patient.is_dead:
        return f"{patient.name} is dead."
    if act.id == "stabilize":
        if patient.failed_ability:
            return f"{patient.name} has no {patient.failed_ability.title()} left: only medical care helps."
        return "" if patient.is_dying else f"{patient.name} is not dying. Name who is with target."
    if treatable(patient, act) or (act.includes and patient.losses):
        return ""
    return f"{patient.name} has nothing that {act.name} treats. {act.summary}"


def perform(fight: Fight, declared: DeclaredAct) -> None:
    who, act = fight[declared.actor], ACTS[declared.kind]
    if act.treats:
        _tend(fight, declared, act)
    elif act.id == "move":
        how = f"{'crawls' if who.has(PRONE.id) else 'moves'} {declared.feet} feet"
        fight.verdict(
            move_text(fight.encounter, who, how, declared.to) if declared.to else f"{who.name} {how}"
        )
    elif act.id == "stand":
        treat(fight, who.id, act)
        fight.verdict(f"{who.name} stands up")
    elif act.id == "drop-prone":
        afflict(fight, who.id, PRONE)
        fight.verdict(f"{who.name} drops prone")
    elif act.id in TAKING_IN_HAND:
        fight.put(wielding(who, carried(who, declared.item), off_hand="off-hand" in declared.switches))
        fight.verdict(f"{who.name} takes the {declared.item} in hand")
    elif _passes(fight, declared, act):
        treat(fight, who.id, act)
        _put_on(fight, who.id, act)
        fight.verdict(f"{who.name} {'succeeds at' if act.skill else 'uses'} {act.name}")


def _passes(fight: Fight, declared: DeclaredAct, act: ActRow) -> bool:
    """Make the action's check, if it has one, and report a failure."""
    situation = Situation.typed(declared.modifier, declared.switches)
    if act.skill and not succeeds(
        check(fight, fight[declared.actor], act.skill, "test", situation, difficulty=act.difficulty)
    ):
        fight.verdict(f"{act.name} fails", "bad")
        return False
    return True


def _put_on(fight: Fight, who_id: int, act: ActRow) -> None:
    for condition_id in act.puts_on:
        afflict(fight, who_id, Condition(id=condition_id, side=SIDES[0]))


def _tend(fight: Fight, declared: DeclaredAct, act: ActRow) -> None:
    patient = fight[declared.target or declared.actor]
    if not _passes(fight, declared, act):
        return
    treat(fight, patient.id, act)
    _put_on(fight, patient.id, act)
    if act.id == "stabilize":
        fight.change(patient.id, hp=1)
    if act.includes and patient.losses:
        fight.change(patient.id, losses={})
        fight.note("Ability damage and injury are mended.", tone="good")
    if act.offstage:
        fight.note("Whether there is time and skill for this is the GM's call.", detail=True)
    report_health(fight, patient)
    fight.verdict(f"{patient.name} is {'stabilized' if act.id == 'stabilize' else 'treated'}", "good")


def _item(who: Combatant, act: ActRow, typed: str | None) -> str:
    picking_up = act.id == "pick-up"
    fitting = [each for each in who.weapons if each.dropped == picking_up and not each.held]
    if typed:
        weapon = carried(who, typed)
        if picking_up and not weapon.dropped:
            raise Refusal(f"{who.name} has not dropped the {weapon.name}.")
        return weapon.name
    if not fitting:
        raise Refusal(f"{who.name} has nothing {'to pick up' if picking_up else 'put away'}.")
    return min(fitting, key=lambda each: each.shield).name


def _read_distance(who: Combatant, typed: str | None) -> tuple[int, int]:
    """The frames that a move takes, and the feet that it covers."""
    match = re.fullmatch(
        r"([1-9][0-9]{0,2}) ?(?:(frames?)|ft|feet|foot|')?", (typed or "1 frame").strip().lower()
    )
    if not match:
        raise Refusal("value is the feet to move, or the frames, as in value:12 or value:2 frames.")
    if not who.speed:
        raise Refusal(f"{who.name} has no speed to move with. /combat set changes it.")
    number = int(match[1])
    return (number, number * who.speed) if match[2] else (-(-number // who.speed), number)
