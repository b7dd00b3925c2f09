"""Who controls a vehicle or drone, and how."""

from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.encounter import Encounter
from bot.rules.sr5.state.matrix import interface_of
from bot.rules.sr5.state.rigging import Control, Hijack

# Each overrides those after it.
PRECEDENCE: tuple[Control, ...] = ("jumped-in", "remote", "manual", "pilot")


def usual_control(vehicle: Combatant) -> Control:
    """That of a driver who has not said otherwise."""
    return "remote" if vehicle.traits.operated == "remotely" else "manual"


def control_of(encounter: Encounter, vehicle: Combatant) -> Control:
    """Someone in VR has no hands for a wheel."""
    operator = encounter.operator(vehicle)
    if operator.id == vehicle.id:
        return "pilot"
    control = vehicle.rigging.control or usual_control(vehicle)
    return "remote" if control == "manual" and interface_of(operator) != "ar" else control


def hijack_of(encounter: Encounter, vehicle: Combatant) -> Hijack | None:
    return next((each for each in encounter.field.hijacks if each.vehicle == vehicle.id), None)


def machine_owner(encounter: Encounter, vehicle: Combatant) -> Combatant | None:
    """With none named, it is its driver's, or else its player's character's. A hacker never owns it."""
    if encounter.field.hijacks and hijack_of(encounter, vehicle):
        return encounter.combatants.get(vehicle.rigging.owner or 0)
    if named := encounter.combatants.get(vehicle.rigging.owner or vehicle.driver or 0):
        return named
    if vehicle.player is None:
        return None
    played = (each for each in encounter.combatants.values() if each.player == vehicle.player)
    return max(
        (each for each in played if each.traits.on_foot and not each.is_retainer),
        key=lambda each: (
            each.character == vehicle.character,
            each.stat("control-rig"),
            each.stat("console"),
        ),
        default=None,
    )


def with_its_owner(encounter: Encounter, vehicle: Combatant) -> Encounter:
    """The GM's view, if its owner is unseen. For its rules only: no card may name whom this finds."""
    return encounter.with_unseen() if vehicle.rigging.owner in encounter.unseen else encounter


def machines_of(encounter: Encounter, who: Combatant) -> list[Combatant]:
    """The vehicles and drones that they own and that still work, in the order of joining."""
    machines = (each for each in encounter.combatants.values() if each.traits.piloted and each.is_up)
    return [each for each in machines if (owner := machine_owner(encounter, each)) and owner.id == who.id]


def jumped_into(encounter: Encounter, who: Combatant) -> Combatant | None:
    for each in encounter.combatants.values():
        if each.driver == who.id and each.rigging.control == "jumped-in":
            return each
    return None


def vehicle_of(encounter: Encounter, who: Combatant) -> Combatant | None:
    """A machine, or the one that a person is jumped into, sits at the wheel of, or works remotely."""
    if who.traits.piloted:
        return who
    worked = [each for each in encounter.crew(who) if each.driver == who.id and each.is_up]
    closeness = ("jumped-in", "manual", "remote")
    return min(worked, key=lambda each: closeness.index(control_of(encounter, each)), default=None)
