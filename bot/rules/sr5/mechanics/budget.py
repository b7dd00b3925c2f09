"""Paying for actions. Going past the budget is a note on the card, never a refusal."""

from msgspec.structs import replace

from bot.rules.common.tables import RuleRow
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.effects import end_effects, remove_effect
from bot.rules.sr5.mechanics.gate import require_free, why_barred
from bot.rules.sr5.mechanics.magic.service import join_the_fight
from bot.rules.sr5.mechanics.monitors import suffer
from bot.rules.sr5.rows.base import Cost
from bot.rules.sr5.rows.effects import EFFECTS
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.settings import ACTION_COUNTING

SIMPLE_ACTIONS = 2
HALVES: dict[Cost, int] = {"simple": 1, "complex": 2}


def take_action(
    fight: Fight,
    combatant_id: int,
    cost: Cost,
    *,
    attack: bool = False,
    shooting: bool = False,
    aiming: bool = False,
    tending: bool = False,
) -> None:
    """Spend an action, with all that follows from having acted."""
    if cost == "complex":
        require_free(fight, combatant_id, "complex")
    if attack and "services" in fight[combatant_id].stats:
        join_the_fight(fight, combatant_id)
    charge(fight, combatant_id, cost, attack=attack)
    if cost != "none":
        having_acted(fight, combatant_id, cost, shooting=shooting, aiming=aiming, tending=tending)


def having_acted(
    fight: Fight,
    combatant_id: int,
    cost: Cost,
    *,
    shooting: bool = False,
    aiming: bool = False,
    tending: bool = False,
) -> None:
    """What any action ends or sets off, whether or not the budget counts it."""
    who = fight.operator(combatant_id)
    keeps_recoil = shooting or cost not in HALVES
    end_suppression(fight, combatant_id)
    for each in fight.encounter.crew(who):
        fight.change(each.id, recoil=each.recoil if keeps_recoil else 0, aims=each.aims if aiming else ())
    for each_id in {combatant_id, who.id}:
        fight.change(each_id, unaware=False)
        remove_effect(fight, each_id, "last-action")
        # An interrupt uses these up only if it rolls with them.
        if cost != "interrupt":
            end_effects(fight, each_id, lambda effect: EFFECTS[effect.id].one_action)
    if who.has("bleedout") and not tending:
        suffer(fight, who.id, 1, "P", "Bleedout")


def charge(fight: Fight, combatant_id: int, cost: Cost, *, attack: bool = False) -> None:
    """Only count an action, as for one that another implies."""
    who, encounter = fight.operator(combatant_id), fight.encounter
    if not encounter.turn.number or cost in ("none", "interrupt"):
        return
    if who.initiative.delay == "holding" and cost in HALVES:
        who = fight.change_initiative(who.id, delay="acting")
    budget = replace(
        who.budget,
        simple=who.budget.simple + HALVES.get(cost, 0),
        free=who.budget.free + (cost == "free"),
        attacks=who.budget.attacks + attack,
    )
    fight.change(who.id, budget=budget)
    if not ACTION_COUNTING.is_on(encounter):
        return
    if cost in HALVES and not may_act_now(fight, who):
        volley = fight.in_exchange and len(fight.exchange.actors) > 1
        fight.remark(f"It is not {who.group if volley and who.group else who.name}'s turn.")
    elif attack and budget.attacks > 1:
        fight.remark(f"{who.name} has already attacked this turn.")
    elif cost in HALVES and budget.simple > SIMPLE_ACTIONS:
        fight.remark(f"{who.name} is past two Simple Actions or one Complex Action this turn.")
    elif cost == "free" and budget.free > 1:
        fight.remark(f"{who.name} has already used a Free Action this pass.")


def actions_left(who: Combatant) -> str:
    match who.budget.simple:
        case 0:
            return "2 Simple Actions or 1 Complex"
        case 1:
            return "1 Simple Action left"
    return "No actions left"


def may_act_now(fight: Fight, who: Combatant) -> bool:
    """A group that fires a volley takes its phases together."""
    volley = fight.encounter.actor in fight.exchange.actors if fight.in_exchange else False
    return (
        fight.encounter.actor == who.id
        or bool(who.initiative.delay)
        or who.unseen
        or who.has("last-action")
        or (volley and not who.initiative.acted)
    )


def interrupt_problem(fight: Fight, combatant_id: int, name: str, points: int) -> str:
    """Why this combatant cannot take an interrupt, or nothing if they can."""
    barred = why_barred(fight.encounter, fight[combatant_id], "interrupt")
    return barred or score_problem(fight, combatant_id, name, points)


def score_problem(fight: Fight, combatant_id: int, name: str, points: int) -> str:
    who = fight.operator(combatant_id)
    if who.initiative.rolled is None:
        return f"{name} costs {points} initiative, which has not been rolled yet. /combat next rolls it."
    if fight.score(who.id) < points:
        return f"{name} costs {points} initiative, and {who.name}'s score is {fight.score(who.id)}."
    return ""


def pay_initiative(fight: Fight, combatant_id: int, name: str, points: int) -> None:
    if not points:
        return
    if problem := score_problem(fight, combatant_id, name, points):
        fight.forbid(problem)
    fight.shift_score(combatant_id, -points)
    fight.note(f"{fight[combatant_id].name} pays {points} initiative for {name}.", detail=True)


def take_interrupt(fight: Fight, combatant_id: int, name: str, points: int) -> None:
    pay_initiative(fight, combatant_id, name, points)
    take_action(fight, combatant_id, "interrupt")


def once_a_turn(fight: Fight, combatant_id: int, row: RuleRow) -> None:
    who = fight[combatant_id]
    if row.is_among(who.this_turn.used):
        fight.forbid(f"{row.name} works once a round, and {who.name} has used it.")
    fight.change_this_turn(who.id, used=(*who.this_turn.used, row.id))


def end_suppression(fight: Fight, firer_id: int) -> None:
    """Of this combatant, and of all that act as one with it."""
    zones = fight.encounter.field.zones
    for firer in fight.encounter.crew(fight[firer_id]) if zones else ():
        if any(zone.firer == firer.id for zone in zones):
            zones = tuple(zone for zone in zones if zone.firer != firer.id)
            fight.change_field(zones=zones)
            fight.note(f"{firer.name}'s suppressive fire ends.")
