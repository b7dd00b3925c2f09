"""Keeps who drives a vehicle and who sits in it in step."""

from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.vehicles.aboard import is_worked_by_hand, seat, seat_driver, vehicle_around
from bot.rules.sr5.mechanics.vehicles.handover import hand_over
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.ride import Ride


def follow_seats(fight: Fight, before: Combatant) -> None:
    """After the stat `driver` or `aboard` has changed. Nobody drives by hand from outside."""
    who = fight[before.id]
    if who.driver != before.driver:
        if (
            before.driver
            and before.driver in fight
            and fight[before.driver].ride == Ride(vehicle=who.id, as_driver=True)
        ):
            fight.change(before.driver, ride=None)
        seat_driver(fight, who.id)
    if who.traits.piloted:
        return
    seated_in = who.ride.vehicle if who.ride else None
    if seated_in:
        seat(fight, who.id, seated_in)
    left = vehicle_around(fight.encounter, before)
    if left and left.id != seated_in:
        let_go_of_the_wheel(fight, who.id, left.id)
        # A hand-over leaves the driver in their seat.
        fight.change(who.id, ride=who.ride)


def let_go_of_the_wheel(fight: Fight, rider_id: int, vehicle_id: int) -> None:
    """One that they drove by hand is left to its Pilot."""
    vehicle = fight[vehicle_id]
    if vehicle.driver == rider_id and is_worked_by_hand(vehicle):
        hand_over(fight, vehicle_id, None)
