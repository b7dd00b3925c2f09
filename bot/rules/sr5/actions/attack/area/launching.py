"""Throwing or launching a warhead: its trigger, and the roll that places it."""

import math
from typing import Literal

from bot.errors import Refusal
from bot.model.terms import Term
from bot.rules.sr5.actions.attack.area.blasts import THRESHOLD, blow_at, place, scattered
from bot.rules.sr5.actions.attack.area.grenades import arrive
from bot.rules.sr5.actions.attack.planning.declaration import AttackDeclaration
from bot.rules.sr5.actions.attack.planning.plan import Plan
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.engine.positions import positions_in
from bot.rules.sr5.mechanics.aiming import warn_of_allies
from bot.rules.sr5.mechanics.budget import charge
from bot.rules.sr5.mechanics.distances import Range
from bot.rules.sr5.mechanics.switches import defense_terms
from bot.rules.sr5.rows.gear import WarheadRow
from bot.rules.sr5.state.damage_code import read_damage
from bot.rules.sr5.state.field import Grenade
from bot.rules.sr5.state.strike import Blow, Stage
from bot.rules.sr5.state.weapon import Weapon

Trigger = Literal["timer", "wireless", "manual", "motion"]
TRIGGERS: dict[str, Trigger] = {
    "timer": "timer",
    "wireless": "wireless",
    "manual-trigger": "manual",
    "motion-sensor": "motion",
}
TIMER_DELAY = 10
MISSILE_SCATTER, ROCKET_SCATTER = 4, 5


def launch(fight: Fight, thrower_id: int, declared: AttackDeclaration, plan: Plan, *, unerring: bool) -> None:
    """An `unerring` one lands on the spot with no roll."""
    attack_roll = plan.attack_rolls[0]
    if plan.action.rounds > 1:
        raise Refusal(f"A launcher places one warhead at a time, so it cannot use {plan.action.name}.")
    grenade = _armed(fight, thrower_id, declared, plan)
    if grenade.trigger == "motion" and not declared.targets:
        raise Refusal("A motion sensor makes it an attack on someone. Name them with target.")
    if grenade.at and not grenade.is_harmless:
        caught = positions_in(fight.encounter).from_blast(grenade)
        warn_of_allies(fight, thrower_id, caught, declared.targets, grenade.name, asks=True)
    if not (grenade.at and grenade.came_from):
        _warn_thrower(fight, grenade, attack_roll.at)
    if grenade.trigger == "wireless":
        charge(fight, thrower_id, "free")
    if unerring:
        arrive(fight, grenade)
        return
    motion = grenade.trigger == "motion"
    roll = fight.test(
        grenade.id,
        thrower_id,
        "attack",
        attack_roll.pool,
        limit=attack_roll.limit,
        threshold=None if motion else THRESHOLD,
        push=plan.push,
    )
    if not motion:
        landed = grenade if roll.passed else scattered(fight, grenade.id, thrower_id, grenade, roll.scored)
        arrive(fight, landed)
        return
    place(fight, grenade)
    strike = attack_roll.strikes[0]
    fight.queue(
        strike,
        stage=Stage.NOTICE if strike.notice else Stage.IMPACT,
        grenade=grenade.id,
        hits=roll.scored,
        glitch=roll.glitch,
        defense=strike.defense + (() if "area-attack" in plan.switches else defense_terms(("area-attack",))),
    )


def _warn_thrower(fight: Fight, grenade: Grenade, at: Range) -> None:
    """Only those who are named are hurt, since there may be a wall between."""
    if grenade.thrower in positions_in(fight.encounter).from_blast(grenade) or at.nearest != at.farthest:
        return
    who, metres = fight[grenade.thrower], math.ceil(at.nearest)
    if blow := blow_at(fight, positions_in(fight.encounter).with_metres(grenade, {who.id: metres}), who.id):
        fight.note(
            f"At {metres} m, {who.name} is within the blast too ({blow.dv}{blow.track}). Whether anything "
            f"shields them is the GM's call; {who.name}@{metres} among the targets counts them in.",
            tone="warning",
        )


def _scatter_dice(weapon: Weapon, warhead: WarheadRow) -> int:
    if warhead.rocket:
        return MISSILE_SCATTER if warhead.guided else ROCKET_SCATTER
    return (weapon.ranges.scatter if weapon.ranges else 0) or 1


def _armed(fight: Fight, thrower_id: int, declared: AttackDeclaration, plan: Plan) -> Grenade:
    triggers = [TRIGGERS[each] for each in plan.switches if each in TRIGGERS]
    if len(triggers) > 1:
        raise Refusal("A grenade has one trigger: timer, wireless, manual trigger or motion sensor.")
    weapon = plan.attack_rolls[0].weapon
    warhead = weapon.blast
    assert warhead, "only a weapon with a blast is launched"
    code = declared.damage or read_damage(warhead.damage)
    return Grenade(
        id=f"{fight.exchange.id}.{thrower_id}",
        name=warhead.name,
        warhead=weapon.warhead,
        thrower=thrower_id,
        blow=Blow(
            parts=(Term(warhead.name.lower(), code.value),),
            track=code.track,
            ap=warhead.ap if declared.ap is None else declared.ap,
            element=code.element,
        ),
        trigger=triggers[0] if triggers else "wireless",
        typed_metres=declared.given_metres,
        at=declared.at,
        came_from=fight.encounter.square_of(thrower_id),
        fall_off=warhead.fall_off,
        radius=warhead.radius,
        scatter=_scatter_dice(weapon, warhead),
        turn=fight.encounter.turn.number + 1,
        count=max(fight.score(thrower_id) - TIMER_DELAY, 0),
    )
