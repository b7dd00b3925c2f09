"""Locking a vehicle's sensors on a target, and shaking such a lock."""

from bot.errors import Refusal
from bot.model.record import Roll
from bot.model.terms import Pool
from bot.model.wording import counted
from bot.rules.sr5.actions.acts.context import ActContext
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.declaration import Declaration
from bot.rules.sr5.mechanics.effects import add_effect, end_effect
from bot.rules.sr5.mechanics.gate import may, require_free
from bot.rules.sr5.mechanics.monitors import health_word
from bot.rules.sr5.mechanics.pools import action_test, resist_test, skill_pool
from bot.rules.sr5.mechanics.vehicles.control import vehicle_of
from bot.rules.sr5.mechanics.vehicles.gunnery import signature
from bot.rules.sr5.mechanics.vehicles.rolls import vehicle_roll
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.encounter import Encounter

LOCK = "sensor-lock"


def lock_on(context: ActContext) -> None:
    fight, target = context.fight, context.subject
    vehicle = vehicle_of(fight.encounter, context.actor)
    if vehicle is None:
        raise Refusal(
            f"{context.actor.name} controls no vehicle or drone whose sensors could lock on. "
            "Take control of one, or name one that is on its Pilot with as."
        )
    if len(context.targets) > 1 or target.id == vehicle.id:
        raise Refusal("A sensor lock is on one target, other than the machine itself, as in target:G1.")
    if target.plane == "astral" or not (target.traits.on_foot or target.traits.piloted):
        raise Refusal(f"{target.name} has no body for sensors to find. Name another target.")
    if target.status == "dead":
        fight.forbid(f"{target.name} is {health_word(target)} already.")
    require_free(fight, vehicle.id, "action", "seeing")
    pool, limit = _sensing(fight.encounter, vehicle, target, context.declared)
    key = f"{LOCK} {vehicle.id}"
    roll = action_test(
        fight, key, vehicle.id, pool, context.declared, limit=limit, against=target.id, label=context.row.name
    )
    net = roll.scored - (_evade(fight, key, target).scored if may(fight.encounter, target, "action") else 0)
    if net <= 0:
        fight.verdict(f"{vehicle.name} gets no lock on {target.name}", "warning")
        return
    held = (-each.dice for each in target.effects if each.id == LOCK and each.against == vehicle.id)
    penalty = max([net, *held])
    add_effect(fight, target.id, LOCK, dice=-penalty, against=vehicle.id)
    fight.verdict(f"{vehicle.name} locks on to {target.name}: −{penalty} to defend against it", "good")


def shake_off(context: ActContext) -> None:
    """One roll, against that of each machine that has a lock."""
    fight, who = context.fight, locked_one(context.fight.encounter, context.actor)
    if who is None:
        raise Refusal(f"No sensor has a lock on {context.actor.name}.")
    pool, limit = _evading(fight.encounter, who)
    key = f"shake-lock {who.id}"
    hits = action_test(fight, key, who.id, pool, context.declared, limit=limit, label=context.row.name).scored
    for lock in (each for each in who.effects if each.id == LOCK and each.against in fight):
        vehicle = fight[lock.against or 0]
        pool, limit = _sensing(fight.encounter, vehicle, who)
        found = resist_test(fight, f"{key} {vehicle.id}", vehicle.id, pool, "sensors", limit=limit).scored
        if hits > found:
            end_effect(fight, who.id, lock)
            fight.verdict(
                f"{who.name} shakes {vehicle.name}'s lock, by {counted(hits - found, 'hit')}", "good"
            )
        else:
            fight.verdict(f"{vehicle.name} keeps its lock on {who.name}", "warning")


def locked_one(encounter: Encounter, who: Combatant) -> Combatant | None:
    """They themselves, or else a machine that they work."""
    return next((each for each in (who, *encounter.crew(who)) if each.has(LOCK)), None)


def _sensing(
    encounter: Encounter, vehicle: Combatant, target: Combatant, declared: Declaration | None = None
) -> tuple[Pool, int | None]:
    roll = vehicle_roll(encounter, vehicle, "sensors", declared=declared)
    return roll.pool.plus(signature(target)), roll.limit


def _evading(encounter: Encounter, who: Combatant) -> tuple[Pool, int | None]:
    if not who.traits.piloted:
        return skill_pool(who, "sneaking", "agility"), who.physical_limit
    roll = vehicle_roll(encounter, who, "evasion")
    return roll.pool, roll.limit


def _evade(fight: Fight, key: str, target: Combatant) -> Roll:
    pool, limit = _evading(fight.encounter, target)
    return resist_test(fight, f"{key} evade", target.id, pool, "evasion", limit=limit)


PROCEDURES = {"sensor-lock": lock_on, "shake-lock": shake_off}
