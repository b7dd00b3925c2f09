"""The range that the fight's own chase gives to an attack between two of its vehicles."""

from collections.abc import Sequence

from bot.errors import Refusal
from bot.model.imposed import NOTHING_IMPOSED, Imposed
from bot.rules.sr5.mechanics.vehicles.aboard import vehicle_around
from bot.rules.sr5.state.chase import LOST, SHORT, Chase
from bot.rules.sr5.state.encounter import Encounter


def situate(
    encounter: Encounter, chase: Chase, attackers: Sequence[int], targets: Sequence[int], *, range_typed: bool
) -> Imposed:
    """Those aboard a moving vehicle have its modifiers in a chase or out of one, so they are not here."""
    if range_typed:
        return NOTHING_IMPOSED
    found = {_between(encounter, chase, attacker, target) for attacker in attackers for target in targets}
    if len(found) > 1:
        raise Refusal("The chase puts those shots at different ranges. Attack one vehicle, or give a range.")
    return next(iter(found), NOTHING_IMPOSED)


def _between(encounter: Encounter, chase: Chase, attacker_id: int, target_id: int) -> Imposed:
    own, other = _carrier(encounter, chase, attacker_id), _carrier(encounter, chase, target_id)
    if own is None or other is None:
        return NOTHING_IMPOSED
    if own == other:
        return Imposed(band=SHORT)
    band = chase.range_between(own, other)
    if band == LOST:
        lost = encounter.combatants[other if chase.has(own) else own]
        raise Refusal(f"{lost.name} is out of the chase. If there is still a shot, give its range.")
    return Imposed(band=band, metres=chase.metres(band))


def _carrier(encounter: Encounter, chase: Chase, combatant_id: int) -> int | None:
    """The chase's vehicle that they are, or are aboard."""
    if chase.names(combatant_id):
        return combatant_id
    vehicle = vehicle_around(encounter, encounter.combatants[combatant_id])
    return vehicle.id if vehicle and chase.names(vehicle.id) else None
