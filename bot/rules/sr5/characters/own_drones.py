"""The drones that the stat `drones` brings into a fight."""

from msgspec.structs import replace

from bot.rules.sr5.characters.templates import from_template, outfitted
from bot.rules.sr5.rows.gear import VEHICLES
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.encounter import Encounter


def drones_of(owner: Combatant) -> list[Combatant]:
    """Each is on its Pilot."""
    drones = []
    for model_id, weapon_id in owner.rigging.drones:
        drone = outfitted(Encounter(), from_template(VEHICLES[model_id]), None, weapon_id or None)
        drones.append(replace(drone, side=owner.side, rigging=replace(drone.rigging, owner=owner.id)))
    return drones
