"""The drones that the stat `drones` brings into a fight."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from bot.model.names import fold
from bot.rules.common.panels.squads import lettered_apart
from bot.rules.sr5.characters.templates import from_template, outfitted
from bot.rules.sr5.rows.gear import VEHICLES
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.encounter import Encounter


def drones_of(owner: Combatant) -> list[Combatant]:
    """As the catalogue has them, each with a name of its own."""
    drones: list[Combatant] = []
    for model_id, weapon_id in owner.rigging.drones:
        drone = outfitted(Encounter(), from_template(VEHICLES[model_id]), None, weapon_id or None)
        drones.append(replace(drone, name=name_among(drone, (owner, *drones))))
    return drones


def name_among(drone: Combatant, others: Iterable[Combatant]) -> str:
    """Its own if that is free, and else its model's with the first free letter."""
    taken = {fold(each.name) for each in others}
    if lettered_apart(drone.name, taken) == drone.name:
        return drone.name
    return lettered_apart(re.sub(r" [B-Z]$", "", drone.name), taken)


def owned_by(owner: Combatant, drone: Combatant) -> Combatant:
    return replace(drone, side=owner.side, rigging=replace(drone.rigging, owner=owner.id))


def as_if_joined(encounter: Encounter, owner: Combatant, machines: Iterable[Combatant]) -> Encounter:
    """For a sheet that is drawn before the machines are there, whose console has to count them."""
    numbered = (replace(owned_by(owner, each), id=-number) for number, each in enumerate(machines, 1))
    return replace(
        encounter, combatants=encounter.combatants | {each.id: each for each in (owner, *numbered)}
    )
