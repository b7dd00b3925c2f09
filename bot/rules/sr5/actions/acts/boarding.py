"""Getting into a vehicle, and out of it."""

from bot.errors import Refusal
from bot.model.wording import listed
from bot.rules.sr5.actions.acts.context import ActContext
from bot.rules.sr5.mechanics.effects import remove_effect
from bot.rules.sr5.mechanics.movement import leave_position
from bot.rules.sr5.mechanics.travel import close_in, step_out
from bot.rules.sr5.mechanics.vehicles.aboard import has_seats, is_moving, seat, vehicle_around
from bot.rules.sr5.mechanics.vehicles.seats import let_go_of_the_wheel
from bot.rules.sr5.state.combatant import Combatant


def get_in(context: ActContext) -> None:
    fight, vehicle = context.fight, _vehicle_to_board(context)
    _require_standing_still(context, vehicle)
    close_in(fight, context.actor, vehicle, 0)
    remove_effect(fight, context.actor_id, "running", "sprinting", "prone")
    seat(fight, context.actor_id, vehicle.id)
    fight.change(context.actor_id, cover="none")
    leave_position(fight, context.actor_id)
    context.did(f"gets into {vehicle.name}")


def _vehicle_to_board(context: ActContext) -> Combatant:
    """With only one in the fight, it need not be named."""
    vehicles = context.targets or [each for each in context.fight.everyone if has_seats(each) and each.is_up]
    if len(vehicles) != 1:
        names = listed((each.name for each in vehicles), "or")
        raise Refusal(f"Name one vehicle with target: {names}." if vehicles else "There is no vehicle here.")
    if not has_seats(vehicles[0]):
        raise Refusal(f"{vehicles[0].name} has no seats. Name a vehicle with target.")
    return vehicles[0]


def get_out(context: ActContext) -> None:
    """A driver who had it by hand leaves it to its Pilot."""
    fight, who = context.fight, context.actor
    vehicle = vehicle_around(fight.encounter, who)
    if vehicle is None:
        raise Refusal(f"{who.name} is in no vehicle.")
    _require_standing_still(context, vehicle)
    context.pay()
    context.did(f"gets out of {vehicle.name}")
    let_go_of_the_wheel(fight, who.id, vehicle.id)
    fight.change(who.id, ride=None)
    step_out(fight, who.id)


def _require_standing_still(context: ActContext, vehicle: Combatant) -> None:
    if is_moving(context.fight.encounter, vehicle):
        context.fight.forbid(f"{vehicle.name} is moving. Its driver stops it with /act action:park.")


PROCEDURES = {"get-in": get_in, "get-out": get_out}
