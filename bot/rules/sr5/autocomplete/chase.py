"""The legal values of /chase's options in a Shadowrun 5 chase."""

from collections.abc import Iterator

from bot.errors import Refusal
from bot.model.chase_requests import MakeManeuver
from bot.model.choices import Choice, Typing
from bot.rules.common.roster import name_choices
from bot.rules.sr5.actions.chase.declaration import find_vehicle
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.vehicles.chase import chase_of
from bot.rules.sr5.odds.maneuver_odds import Outlook, outlook
from bot.rules.sr5.rows.chases import CHASE_ACTIONS
from bot.rules.sr5.rows.gear import VEHICLES
from bot.rules.sr5.state.chase import range_name
from bot.rules.sr5.state.combatant import Combatant


def chase_choices(fight: Fight, typing: Typing) -> list[Choice]:
    encounter, chase = fight.encounter, chase_of(fight.encounter)
    own = [each for each in fight.everyone if fight.caller.controls(each.player)]
    match typing.option:
        case "vehicle":
            return [Choice(row.name, row.numbers()) for row in VEHICLES]
        case "riders":
            return [*name_choices(encounter, [each for each in own if each.traits.on_foot]), Choice("none")]
        case "name" if typing.command == "chase add":
            return name_choices(encounter, could_join(fight))
        case "name":
            return name_choices(encounter, [each for each in own if chase.names(each.id)])
        case "as":
            return [Choice(each.name) for each in own if chase.has(each.id)]
        case "maneuver" | "target":
            vehicle = find_vehicle(encounter, typing.others.get("as"), fight.caller)
            if typing.option == "target":
                return target_choices(fight, vehicle, typing.others.get("maneuver", ""))
            return list(maneuver_choices(fight, vehicle, typing.others.get("target")))
    return []


def could_join(fight: Fight) -> list[Combatant]:
    """The caller's vehicles that are not on the road."""
    on_the_road = chase_of(fight.encounter).on_the_road
    machines = (each for each in fight.everyone if each.traits.piloted and each.id not in on_the_road)
    return [
        each
        for each in machines
        if each.is_up and fight.caller.controls(each.player) and not (each.unseen or each.has("disabled"))
    ]


def maneuver_choices(fight: Fight, vehicle: Combatant, typed_target: str | None = None) -> Iterator[Choice]:
    """Each with its effect and chance: against the typed target, else the usual one, else the first legal."""
    others = (each.name for each in _others(fight, vehicle))
    targets = list(dict.fromkeys((typed_target, None, *others)))
    for row in CHASE_ACTIONS:
        outlooks = (_outlook_if_legal(fight, vehicle, row.id, target) for target in targets)
        if seen := next(filter(None, outlooks), None):
            yield Choice(row.name, str(seen))


def target_choices(fight: Fight, vehicle: Combatant, maneuver: str) -> list[Choice]:
    chase, row = chase_of(fight.encounter), CHASE_ACTIONS.match(maneuver)
    return [
        Choice(each.name, f"{range_name(chase.range_between(vehicle.id, each.id))} range")
        for each in _others(fight, vehicle)
        if row is None or _outlook_if_legal(fight, vehicle, row.id, each.name)
    ]


def _others(fight: Fight, vehicle: Combatant) -> list[Combatant]:
    return [fight[each] for each in chase_of(fight.encounter).on_the_road if each != vehicle.id]


def _outlook_if_legal(fight: Fight, vehicle: Combatant, maneuver: str, target: str | None) -> Outlook | None:
    try:
        return outlook(fight, vehicle.id, MakeManeuver(maneuver=maneuver, target=target))
    except Refusal:
        return None
