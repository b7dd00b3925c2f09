"""A Shadowrun 2 chase beside a fight: shots at its vehicles, and drivers who go down."""

from functools import partial
from typing import Any

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.choices import Choice, Typing
from bot.model.encounter import BaseEncounter
from bot.model.names import fold, matches
from bot.model.record import Report
from bot.model.requests import Attack, Press
from bot.model.step import Context, Outcome
from bot.resolver.chases import end_if_over, then, with_crashes
from bot.resolver.crossover import riders, wheel
from bot.resolver.state import ChannelState
from bot.rules.common.panels.pages import Chosen
from bot.rules.common.roster import find_actors, groups
from bot.rules.sr2 import ruleset as sr2
from bot.rules.sr2.chase import gunfire, mishap, roster
from bot.rules.sr2.chase.road import Road
from bot.rules.sr2.chase.state import Chase, Vehicle
from bot.rules.sr2.fight.panel import answer_press
from bot.rules.sr2.fight.preview import VehicleTarget
from bot.rules.sr2.fight.state import Encounter as Sr2Encounter
from bot.rules.sr2.fight.working_copy import Fight


def vehicle_under_fire(state: ChannelState, request: Attack) -> Vehicle | None:
    """The chase's vehicle that an attack names, if it names no combatant."""
    fight: BaseEncounter[Any] | None = riders.fight_of(state)
    if fight is None or state.chase is None:
        return None
    names = [*(who.name for who in fight.combatants.values()), *groups(fight)]
    named: list[tuple[str, Vehicle | None]] = [(name, None) for name in names]
    taken = set(map(fold, names))
    named += [(each.name, each) for each in state.chase.combatants.values() if fold(each.name) not in taken]
    found = matches(request.target, named)
    return found[0][1] if len(found) == 1 else None


def shoot(state: ChannelState, vehicle: Vehicle, request: Attack, context: Context) -> Outcome[ChannelState]:
    encounter, chase = state.encounter, state.require_chase()
    if vehicle.is_runner:
        raise Refusal(
            f"{vehicle.name} is on foot, and is shot as a combatant. If the fight has none for them, the GM "
            f"uses /combat add, then names them in /chase set name:{vehicle.name} riders:…"
        )
    if not isinstance(encounter, Sr2Encounter):
        raise Refusal(
            f"{vehicle.name} has only Shadowrun 2 numbers. Attack one of its riders, or give it Shadowrun 5 "
            f'ones with /combat add name:{vehicle.name} stats:"kind=vehicle body=11 armor=6".'
        )
    sr2.HANDLERS.check(request)
    actors = [who.id for who in find_actors(encounter, request.actor, context.caller)]
    fight, road = Fight(encounter, context), Road(chase, context, encounter)
    imposed = riders.at_vehicle(encounter, chase, vehicle, actors, range_typed=bool(request.range))
    gunfire.shoot(fight, road, vehicle.id, request, imposed)
    sr2.end_if_spent(fight)
    outcome = with_crashes(replace(state, encounter=fight.encounter), road.step(), context)
    return then(outcome, fight.outcome().with_state(outcome.state))


def keep_up(outcome: Outcome[ChannelState], context: Context) -> Outcome[ChannelState]:
    """After any step, the chase and the fight each hear what the other did."""
    if outcome.state.chase:
        outcome = end_if_over(_after_the_fight(outcome, outcome.state.chase, context))
    return outcome.with_state(riders.with_seats_known(outcome.state))


def vehicle_targets(state: ChannelState, typing: Typing) -> list[Choice]:
    """The vehicles that a Shadowrun 2 fight can shoot at."""
    if (
        state.chase
        and isinstance(state.encounter, Sr2Encounter)
        and (typing.command, typing.option) == ("attack", "target")
    ):
        return [Choice(each.name, "vehicle") for each in _shootable(state.chase)]
    return []


def panel_beside_chase(state: ChannelState, pressed: Press, context: Context) -> Report | Chosen | None:
    """A Shadowrun 2 fight's panel, with the vehicles among its targets. None in any other channel."""
    encounter, chase = state.encounter, state.chase
    if chase is None or not isinstance(encounter, Sr2Encounter):
        return None
    vehicles = [
        VehicleTarget(each, partial(riders.at_vehicle, encounter, chase, each)) for each in _shootable(chase)
    ]
    return answer_press(Fight(encounter, riders.on_the_road(state, context)), pressed, vehicles)


def _shootable(chase: Chase) -> list[Vehicle]:
    return [each for each in chase.combatants.values() if each.can_act and not each.is_runner]


def _after_the_fight(outcome: Outcome[ChannelState], chase: Chase, context: Context) -> Outcome[ChannelState]:
    """A vehicle that is wrecked or whose driver has gone down crashes, and a disabled one stops."""
    state = outcome.state
    fight = riders.fight_of(state)
    road = Road(wheel.told_afresh(chase, fight), context)
    wheel.say_whose_skill(road, chase, fight)
    for vehicle in chase.combatants.values():
        mishap.halt_if_disabled(road, vehicle)
    roster.drop_disabled(road)
    if road.entries:
        road.report("On the road")
    return then(outcome, with_crashes(state, road.step(), context))
