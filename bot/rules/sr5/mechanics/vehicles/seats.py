"""Keeps who drives a vehicle and who sits in it in step."""

from bot.errors import Refusal
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.vehicles.aboard import (
    is_worked_by_hand,
    riders_of,
    seat,
    seat_driver,
    travelling_with,
    vehicle_around,
)
from bot.rules.sr5.mechanics.vehicles.handover import hand_over
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.encounter import Encounter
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


def share_sight(fight: Fight, before: Encounter) -> None:
    """Those in a vehicle go out of sight with it, and whoever of them is shown shows the rest."""
    was_unseen = {key for key, who in before.with_unseen().combatants.items() if who.unseen}
    for who in [each for each in fight.everyone if each.unseen != (each.id in was_unseen)]:
        vehicle, *riders = travelling_with(fight.encounter, who)
        if not who.unseen and vehicle.id in was_unseen:
            for each in (vehicle, *riders):
                fight.change(each.id, unseen=False)
        elif who.unseen and not who.player:
            for rider in riders_of(fight.encounter, who):
                if rider.player:
                    raise Refusal(
                        f"{who.name} cannot be unseen with {rider.name} in it. "
                        f"/combat set name:{rider.name} stats:aboard=none puts them out."
                    )
                fight.change(rider.id, unseen=True)


def let_go_of_the_wheel(fight: Fight, rider_id: int, vehicle_id: int) -> None:
    """One that they drove by hand is left to its Pilot."""
    vehicle = fight[vehicle_id]
    if vehicle.driver == rider_id and is_worked_by_hand(vehicle):
        hand_over(fight, vehicle_id, None)
