"""Whom a rigger's attack comes from, and which drones fire together."""

from bot.rules.sr5.mechanics.vehicles.autosofts import console_rating
from bot.rules.sr5.mechanics.vehicles.control import (
    control_of,
    jumped_into,
    machine_owner,
    machines_of,
    with_its_owner,
)
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.encounter import Encounter
from bot.rules.sr5.state.matrix import interface_of

# The acts that someone who is jumped in takes with the machine, unasked.
DONE_AS_THE_MACHINE = (
    "take-aim",
    "steady",
    "ready",
    "change-mode",
    "observe",
    "full-defense",
    "move",
    "shake-lock",
)


def is_rigger(who: Combatant) -> bool:
    return bool(who.stat("control-rig") or console_rating(who))


def embodied(encounter: Encounter, who: Combatant) -> Combatant:
    """The machine that they are jumped into, which is their body for now, or else themselves."""
    if not who.effects:
        # Whoever is jumped in is in VR, which is an effect.
        return who
    return jumped_into(encounter, who) or who


def usual_gunner(encounter: Encounter, who: Combatant) -> Combatant:
    """That, or for a rigger or anyone in VR, an armed machine that they have by remote."""
    if not (who.effects or "control-rig" in who.stats or "console" in who.stats):
        return who
    if inside := jumped_into(encounter, who):
        return inside
    if not is_rigger(who) and interface_of(who) == "ar":
        return who
    armed = (each for each in encounter.crew(who) if each.driver and each.is_up and each.weapons)
    return next((each for each in armed if control_of(encounter, each) == "remote"), who)


def swarm_of(encounter: Encounter, drone: Combatant) -> list[Combatant]:
    """The armed machines of one owner that are on their Pilots, this one among them."""
    whole = with_its_owner(encounter, drone)
    owner = machine_owner(whole, drone) if drone.traits.piloted else None
    swarm = [
        each
        for each in (machines_of(whole, owner) if owner else ())
        if each.id in encounter.combatants
        if each.weapons and each.player == drone.player and control_of(encounter, each) == "pilot"
    ]
    return swarm if drone in swarm else []
