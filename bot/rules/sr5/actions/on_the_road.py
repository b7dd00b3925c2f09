"""Which part of a chase bears on an attack, on suppressive fire and on a spell."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from bot.model.imposed import NOTHING_IMPOSED, Imposed, Situate
from bot.model.requests import Attack, Cast, Suppress
from bot.rules.sr5.actions.attack.area.blasts import read_metres
from bot.rules.sr5.actions.chase import gunfire
from bot.rules.sr5.actions.magic.declaration import spells_named
from bot.rules.sr5.state.encounter import Encounter
from bot.rules.sr5.state.exchange import Play


def imposed_on(
    encounter: Encounter, actors: Sequence[int], request: Play, situate: Situate | None
) -> Imposed:
    if encounter.field.chase and encounter.chase:
        situate = partial(gunfire.situate, encounter, encounter.chase)
    if situate is None:
        return NOTHING_IMPOSED
    match request:
        case Attack() if request.target:
            targets = list(read_metres(encounter, request.target))
            return situate(actors, targets, range_typed=bool(request.range))
        case Suppress() if request.targets:
            targets = list(read_metres(encounter, request.targets))
            return replace(situate(actors, targets, range_typed=bool(request.range)), at_vehicle=False)
        case Cast():
            return _on_a_spell(encounter, actors, request, situate)
    return NOTHING_IMPOSED


def _on_a_spell(encounter: Encounter, actors: Sequence[int], request: Cast, situate: Situate) -> Imposed:
    """A combat spell is an attack from a vehicle, but only an indirect one has to be aimed like a shot."""
    spell = spells_named(encounter.combatants[actors[0]], request)[0]
    if not spell.is_hostile or not request.target:
        return NOTHING_IMPOSED
    metres = read_metres(encounter, request.target)
    nearest = min(metres, key=metres.__getitem__)
    imposed = situate(actors, [nearest], range_typed=bool(request.range))
    if spell.kind != "indirect":
        return replace(imposed, jinks=(), at_vehicle=False)
    return replace(imposed, at_vehicle=False) if spell.area else imposed
