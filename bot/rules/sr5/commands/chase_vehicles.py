"""The fight's side of /chase add and /chase set: new vehicles, their stats and who rides in them.

Each is the /combat command that does it, told on the chase's one card.
"""

from collections.abc import Callable
from typing import Any

from bot.errors import Refusal
from bot.model.chase_requests import AddVehicle
from bot.model.names import fold, matches, split_list
from bot.model.people import Player
from bot.model.requests import AddCombatant, Request, SetCombatant
from bot.model.wording import listed
from bot.rules.common.roster import controlled, groups, require_control
from bot.rules.sr5.characters.templates import from_template, outfitted
from bot.rules.sr5.commands import roster
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.vehicles.aboard import has_seats, riders_of, seat
from bot.rules.sr5.rows.gear import VEHICLES, VehicleRow
from bot.rules.sr5.state.combatant import Combatant


def vehicles_to_add(fight: Fight, request: AddVehicle) -> tuple[list[Combatant], bool]:
    """Those of the fight, or new ones from the catalogue. Also whether an NPC's numbers were typed."""
    if model := VEHICLES.find(request.vehicle) if request.vehicle else _namesake(fight, request.name):
        vehicles = _bring_in(fight, request, model)
        is_secret = bool(request.stats) and fight.encounter.hides(vehicles[0])
        outfit(fight, vehicles, None, None, request.riders)
    else:
        vehicles = _of_the_fight(fight, request)
        is_secret = outfit(fight, vehicles, request.stats, request.player, request.riders)
    return [fight[each.id] for each in vehicles], is_secret


def _names(fight: Fight) -> list[tuple[str, str]]:
    return [(name, name) for name in (*(each.name for each in fight.everyone), *groups(fight.encounter))]


def _namesake(fight: Fight, typed: str) -> VehicleRow | None:
    return None if matches(typed, _names(fight)) else VEHICLES.exactly(typed)


def _of_the_fight(fight: Fight, request: AddVehicle) -> list[Combatant]:
    known = listed((each.name for each in fight.everyone if each.traits.piloted), "or")
    way_out = f"Name {known}, or for a new one" if known else "For a new one,"
    way_out += " give its model, as in vehicle:Ford Americar."
    if not all(matches(each, _names(fight)) for each in split_list(request.name)):
        raise Refusal(f"The fight has no vehicle called “{request.name[:40]}”. {way_out}")
    if request.count > 1:
        raise Refusal("count is for new vehicles, with vehicle. A group's name adds all of it.")
    named = controlled(fight.encounter, request.name, fight.caller)
    if person := next((each for each in named if not each.traits.piloted), None):
        raise Refusal(f"{person.name} is no vehicle or drone. {way_out}")
    return named


def _bring_in(fight: Fight, request: AddVehicle, row: VehicleRow) -> list[Combatant]:
    known = {each.id for each in fight.everyone}
    model = outfitted(fight.encounter, from_template(row), request.stats, None)
    if model.unseen:
        raise Refusal("A vehicle in a chase is seen. Leave out unseen.")
    addition = AddCombatant(name=request.name, count=request.count, player=request.player)
    _on_this_card(fight, lambda fight, addition: roster.enlist(fight, addition, model), addition)
    return [each for each in fight.everyone if each.id not in known]


def outfit(
    fight: Fight, vehicles: list[Combatant], stats: str | None, player: Player | None, riders: str | None
) -> bool:
    """Returns whether an NPC's numbers were typed."""
    if stats or player:
        change = SetCombatant(name=",".join(each.name for each in vehicles), stats=stats, player=player)
        _on_this_card(fight, roster.set_stats, change)
        if any(fight[each.id].unseen or not fight[each.id].traits.piloted for each in vehicles):
            raise Refusal("Only a vehicle that is seen can be in a chase. Leave out unseen and kind.")
    if riders:
        if len(vehicles) > 1:
            raise Refusal("Riders get into one vehicle at a time. Use /chase set with its name.")
        _seat(fight, fight[vehicles[0].id], riders)
    return bool(stats) and any(fight.encounter.hides(fight[each.id]) for each in vehicles)


def _seat(fight: Fight, vehicle: Combatant, typed: str) -> None:
    """The riders named take the place of any before. Its driver stays."""
    named = [] if fold(typed) in ("none", "nobody") else controlled(fight.encounter, typed, fight.caller)
    if named and not has_seats(vehicle):
        raise Refusal(f"{vehicle.name} has no seats. Leave out riders.")
    if machine := next((each for each in named if not each.traits.on_foot), None):
        raise Refusal(f"{machine.name} cannot take a seat. Name only people as riders.")
    for rider in riders_of(fight.encounter, vehicle):
        if rider not in named and rider.id != vehicle.driver:
            require_control(fight.caller, rider)
            fight.change(rider.id, ride=None)
    for rider in named:
        seat(fight, rider.id, vehicle.id, as_driver=rider.id == vehicle.driver)
    aboard = riders_of(fight.encounter, vehicle)
    fight.note(f"{vehicle.name} carries {listed(each.name for each in aboard) or 'nobody'}.")


def _on_this_card(fight: Fight, play: Callable[[Fight, Any], object], request: Request) -> None:
    play(fight, request)
    fight.entries = list(fight.reports.pop().entries)
