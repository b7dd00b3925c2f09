"""Who is in which vehicle, and what it does for them."""

from collections.abc import Iterable

from msgspec.structs import replace

from bot.model.terms import Term
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.gate import may
from bot.rules.sr5.rows.effects import EFFECTS
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.encounter import Encounter
from bot.rules.sr5.state.ride import Ride
from bot.rules.sr5.state.strike import Blow, Strike

UNCONTROLLED = EFFECTS["uncontrolled"]
CRAMPED = Term("cramped", -2)


def has_seats(vehicle: Combatant) -> bool:
    return vehicle.traits.operated == "from-inside"


def is_worked_by_hand(vehicle: Combatant) -> bool:
    """Whether its driver, if it has one, works it by hand."""
    return vehicle.rigging.control in (None, "manual")


def vehicle_around(encounter: Encounter, who: Combatant) -> Combatant | None:
    """The one that they sit in. Whoever drives by hand does, even in a fight stored without seats."""
    if who.ride and who.ride.vehicle in encounter.combatants:
        return encounter.combatants[who.ride.vehicle]
    driven = (each for each in encounter.combatants.values() if each.driver == who.id and has_seats(each))
    return next((each for each in driven if is_worked_by_hand(each)), None)


def riders_of(encounter: Encounter, vehicle: Combatant) -> list[Combatant]:
    """Everyone in it, its driver included, in the order of joining."""
    if not has_seats(vehicle):
        return []
    possible = (each for each in encounter.combatants.values() if each.ride or each.id == vehicle.driver)
    return [
        each for each in possible if (around := vehicle_around(encounter, each)) and around.id == vehicle.id
    ]


def travelling_with(encounter: Encounter, who: Combatant) -> list[Combatant]:
    """The vehicle that they are or are in, and then all who are in it. Anyone else is alone."""
    vehicle = vehicle_around(encounter, who) or who
    return [vehicle, *riders_of(encounter, vehicle)]


def with_fellow_travellers(encounter: Encounter, caught: Iterable[Combatant]) -> list[Combatant]:
    """What catches a vehicle or anyone in it catches them all."""
    return list({each.id: each for who in caught for each in travelling_with(encounter, who)}.values())


def is_moving(encounter: Encounter, vehicle: Combatant) -> bool:
    """Whether it is under way, at enough of a speed to matter."""
    return bool(vehicle.ride and vehicle.ride.under_way) and may(encounter, vehicle, "speed", "move")


def is_cramped(encounter: Encounter, rider: Combatant) -> bool:
    vehicle = vehicle_around(encounter, rider)
    return vehicle is not None and not vehicle.stat("open-top")


def shelter_from(encounter: Encounter, target: Combatant, attacker_id: int | None = None) -> Combatant | None:
    """The vehicle whose body is between them and the attacker."""
    vehicle = vehicle_around(encounter, target)
    if vehicle is None or vehicle.stat("open-top") or target.plane == "astral":
        return None
    is_inside = any(each.id == attacker_id for each in riders_of(encounter, vehicle))
    return None if is_inside else vehicle


def through_the_hull(
    encounter: Encounter, target: Combatant, blow: Blow, attacker_id: int | None = None
) -> Blow:
    vehicle = shelter_from(encounter, target, attacker_id)
    return replace(blow, hull=vehicle.armor) if vehicle else blow


def on_a_rider(encounter: Encounter, strike: Strike) -> Strike:
    target = encounter.combatants[strike.target]
    return replace(strike, blow=through_the_hull(encounter, target, strike.blow, strike.attacker))


def jolting(encounter: Encounter, rider: Combatant, acting_as: Combatant) -> Term:
    """What an uncontrolled vehicle costs those in it. Its own rolls have that from its effect."""
    vehicle = vehicle_around(encounter, rider)
    jolts = vehicle and vehicle.id != acting_as.id and vehicle.has(UNCONTROLLED.id)
    return Term("uncontrolled vehicle", UNCONTROLLED.modifiers["action"] if jolts else 0)


def seat(fight: Fight, rider_id: int, vehicle_id: int, *, as_driver: bool = False) -> None:
    """Their token joins the vehicle's."""
    fight.change(rider_id, ride=Ride(vehicle=vehicle_id, as_driver=as_driver))
    if square := fight.encounter.square_of(vehicle_id):
        fight.update(placement=fight.encounter.placement.moving(rider_id, square))


def seat_driver(fight: Fight, vehicle_id: int) -> None:
    """Whoever is given its wheel is in it, unless they steer from afar or sit in another."""
    vehicle = fight[vehicle_id]
    if vehicle.driver is None or vehicle.driver not in fight or not has_seats(vehicle):
        return
    if fight[vehicle.driver].ride is None and vehicle.rigging.control != "remote":
        seat(fight, vehicle.driver, vehicle_id, as_driver=True)
