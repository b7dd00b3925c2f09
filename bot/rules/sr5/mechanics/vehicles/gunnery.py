"""Firing a mounted weapon, finding a target by sensor, and a Pilot's defense."""

from bot.model.record import Note
from bot.model.terms import Pool, Term
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.gate import forbid_once
from bot.rules.sr5.mechanics.pools import skill_pool
from bot.rules.sr5.mechanics.vehicles import autosofts
from bot.rules.sr5.mechanics.vehicles.control import control_of
from bot.rules.sr5.mechanics.vehicles.rolls import control_terms, through_the_link, vehicle_limit
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.encounter import Encounter
from bot.rules.sr5.state.weapon import Weapon

PASSIVE = "passive-targeting"
# Of a person, a drone and whatever else is no vehicle.
SMALL_SIGNATURE = -3


def signature(target: Combatant) -> Term:
    usual = 0 if target.traits.operated == "from-inside" else SMALL_SIGNATURE
    return Term("signature", target.stats.get("signature", usual))


def gunnery_pool(
    encounter: Encounter, vehicle: Combatant, weapon: Weapon, target: Combatant | None, *, passive: bool
) -> Pool:
    control = control_of(encounter, vehicle)
    if control == "pilot":
        pool = autosofts.pilot_pool(encounter, vehicle, autosofts.TARGETING, weapon.name)
    else:
        attribute = "logic" if passive or control == "remote" else "agility"
        pool = skill_pool(encounter.operator(vehicle), "gunnery", attribute)
    pool = pool.plus(*control_terms(encounter, vehicle))
    return pool.plus(signature(target)) if passive and target else pool


def gunnery_limit(
    encounter: Encounter, vehicle: Combatant, accuracy: int | None, *, passive: bool
) -> int | None:
    if passive and (sensor := vehicle_limit(encounter, vehicle, "sensor")):
        return sensor
    return through_the_link(encounter, vehicle, accuracy) if accuracy else accuracy


def gunnery_rating(encounter: Encounter, vehicle: Combatant, weapon: Weapon) -> int:
    """The skill, or the autosoft that stands for it."""
    if control_of(encounter, vehicle) != "pilot":
        return encounter.operator(vehicle).rating("gunnery") or vehicle.stat("autosoft")
    found = autosofts.autosoft_for(encounter, vehicle, autosofts.TARGETING, weapon.name)
    return found.rating if found else 0


def require_targeting(fight: Fight, vehicle: Combatant, weapon: Weapon) -> None:
    """A sheet that says nothing of autosofts is not held to them, and fires on its bare Pilot."""
    encounter = fight.encounter
    if control_of(encounter, vehicle) != "pilot" or gunnery_rating(encounter, vehicle, weapon):
        return
    if autosofts.running(encounter, vehicle) or autosofts.loaded(vehicle):
        forbid_once(
            fight,
            f"{vehicle.name}'s Pilot cannot fire the {weapon.name} without a Targeting autosoft for it. "
            "Fire it by /act action:remote control, or give it one with the stat targeting=3.",
        )
        return
    remark = f"{vehicle.name} fires on its bare Pilot: the stat targeting=3 gives it an autosoft."
    if not any(isinstance(each, Note) and remark in (each.text, each.secret) for each in fight.entries):
        fight.note(secret=remark, about=vehicle)


def pilot_defense(encounter: Encounter, vehicle: Combatant) -> tuple[Pool, int | None] | None:
    """The pool and limit on its Pilot. None where it defends as anyone does: a driven one, or a plain car."""
    if control_of(encounter, vehicle) != "pilot":
        return None
    is_drone = vehicle.traits.operated == "remotely"
    if not (is_drone or autosofts.autosoft_for(encounter, vehicle, autosofts.EVASION)):
        return None
    pool = autosofts.pilot_pool(encounter, vehicle, autosofts.EVASION)
    return pool, vehicle_limit(encounter, vehicle, "handling")
