"""What becomes of vehicles under way as a round ends."""

from msgspec.structs import replace

from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.vehicles.aboard import UNCONTROLLED
from bot.rules.sr5.mechanics.vehicles.driving import awaits_driving, halt, lose_control, ride_of
from bot.rules.sr5.mechanics.vehicles.handover import hand_over
from bot.rules.sr5.state.combatant import Combatant


def vehicles_as_round_ends(fight: Fight) -> None:
    for vehicle in (each for each in fight.everyone if each.ride and each.ride.under_way):
        lost = vehicle.effect(UNCONTROLLED.id)
        if not vehicle.is_up or vehicle.has("disabled"):
            halt(fight, vehicle.id)
        elif lost:
            if lost.ends == "turn" and lost.until <= fight.encounter.turn.number:
                _pilot_takes_over(fight, vehicle)
        elif ride_of(vehicle).by_token and not vehicle.this_turn.moved:
            halt(fight, vehicle.id)
        elif awaits_driving(fight.encounter, vehicle):
            fight.note(f"Nobody spent a Complex Action on driving {vehicle.name}.")
            lose_control(fight, vehicle.id)


def _pilot_takes_over(fight: Fight, vehicle: Combatant) -> None:
    """The driver keeps their seat."""
    fight.note(f"{vehicle.name}'s Pilot takes over.")
    if vehicle.driver is None:
        return
    hand_over(fight, vehicle.id, None)
    if vehicle.driver in fight and (seat := fight[vehicle.driver].ride) and seat.vehicle == vehicle.id:
        fight.change(vehicle.driver, ride=replace(seat, as_driver=False))
