"""The channel's chase, alone or beside its fight."""

from typing import Any

from msgspec.structs import replace

from bot.errors import Refusal, Stale
from bot.model.chase_requests import EndChase, ShowChase, StartChase
from bot.model.choices import Choice, Typing
from bot.model.encounter import BaseEncounter
from bot.model.names import fold, matches
from bot.model.people import REFEREE, Caller
from bot.model.record import Report
from bot.model.requests import Attack, Press, Request, SettlePrompts
from bot.model.step import Context, Outcome
from bot.resolver import fights
from bot.resolver.crossover import riders
from bot.resolver.state import ChannelState
from bot.rules.common.roster import find_actors, groups
from bot.rules.sr2 import ruleset as sr2
from bot.rules.sr2.chase import choices as chase_choices
from bot.rules.sr2.chase import gunfire, mishap, play, roster
from bot.rules.sr2.chase import tracker as chase_tracker
from bot.rules.sr2.chase.road import Road
from bot.rules.sr2.chase.state import Chase, Vehicle
from bot.rules.sr2.fight.state import Encounter as Sr2Encounter
from bot.rules.sr2.fight.working_copy import Fight
from bot.rules.sr2.rows import CHASE_NAME


def resolve(state: ChannelState, request: Request, context: Context) -> Outcome[ChannelState]:
    if isinstance(request, StartChase):
        if state.chase:
            raise Refusal(
                "This channel already has a chase. The GM ends it with /chase end, or use a thread."
            )
        state = replace(state, chase=Chase(settings=state.encounter.settings if state.encounter else {}))
    if isinstance(request, Press) and state.chase is None:
        raise Stale("That button belongs to a chase that has ended.")
    chase = state.require_chase()
    if isinstance(request, ShowChase):
        return Outcome(state, tuple(replace(each, private=True, pings=()) for each in status(chase)))
    if isinstance(request, EndChase):
        return Outcome(replace(state, chase=None), (_signed(play.last_card(chase)),))
    road = Road(chase, context, riders.fight_of(state))
    play.play(road, request)
    return _with_crashes(state, road)


def settle(state: ChannelState, request: SettlePrompts, context: Context) -> Outcome[ChannelState]:
    outcome = resolve(state, request, context)
    return _then(outcome, fights.play(outcome.state, request, context)) if state.encounter else outcome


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
    actors = [who.id for who in find_actors(encounter, request.actor, context.caller)]
    fight, road = Fight(encounter, context), Road(chase, context, encounter)
    imposed = riders.at_vehicle(encounter, chase, vehicle, actors, range_typed=bool(request.range))
    gunfire.shoot(fight, road, vehicle.id, request, imposed)
    sr2.end_if_spent(fight)
    outcome = _with_crashes(replace(state, encounter=fight.encounter), road)
    return _then(outcome, fight.outcome().with_state(outcome.state))


def keep_up(outcome: Outcome[ChannelState], context: Context) -> Outcome[ChannelState]:
    """After any step, the chase and the fight each hear what the other did."""
    if outcome.state.chase:
        outcome = _after_the_fight(outcome, outcome.state.chase, context)
    return outcome.with_state(riders.with_seats_known(outcome.state))


def choices(state: ChannelState, typing: Typing, caller: Caller) -> list[Choice]:
    road = Road.looking_at(state.require_chase(), caller)
    road.fight = riders.fight_of(state)
    return chase_choices.choices(road, typing)


def targets(state: ChannelState, typing: Typing) -> list[Choice]:
    """The vehicles that a Shadowrun 2 fight can shoot at."""
    if (
        state.chase
        and isinstance(state.encounter, Sr2Encounter)
        and (typing.command, typing.option) == ("attack", "target")
    ):
        vehicles = state.chase.combatants.values()
        return [Choice(each.name, "vehicle") for each in vehicles if each.can_act and not each.is_runner]
    return []


def tracker(chase: Chase) -> Report:
    return chase_tracker.tracker(Road.looking_at(chase))


def waiting(chase: Chase) -> list[Report]:
    return [_signed(report) for report in play.waiting(chase)]


def status(chase: Chase) -> list[Report]:
    return [tracker(chase), *waiting(chase)]


def snapshot(state: ChannelState) -> dict[str, Any]:
    if state.chase is None:
        return {}
    return chase_tracker.snapshot(Road.looking_at(state.chase), alone=state.encounter is None)


def _after_the_fight(outcome: Outcome[ChannelState], chase: Chase, context: Context) -> Outcome[ChannelState]:
    """A vehicle whose driver has gone down crashes, and the chase ends if nobody pursues."""
    state = outcome.state
    road = Road(riders.seated_afresh(chase, riders.fight_of(state)), context)
    for before in chase.combatants.values():
        mishap.halt_if_disabled(road, before)
    roster.drop_disabled(road)
    if road.entries:
        road.report("Nobody at the wheel")
    outcome = _then(outcome, _with_crashes(state, road))
    if not play.has_escaped(road.encounter):
        return outcome
    card = replace(_signed(play.last_card(road.encounter)), data=snapshot(outcome.state))
    return _then(outcome, Outcome(replace(outcome.state, chase=None), (card,)))


def _with_crashes(state: ChannelState, road: Road) -> Outcome[ChannelState]:
    played = road.outcome()
    outcome = replace(played, reports=tuple(map(_signed, played.reports))).with_state(
        replace(state, chase=played.state)
    )
    for impact in road.impacts:
        fight = riders.fight_of(outcome.state)
        if fight and (damage := riders.crash_damage(fight, impact)):
            hurt = fights.play(outcome.state, damage, replace(road.context, caller=REFEREE))
            first, *rest = hurt.reports
            outcome = _then(
                outcome,
                replace(hurt, reports=(replace(first, title=f"The crash: {first.title}"), *rest)),
            )
    return outcome


def _signed(report: Report) -> Report:
    return replace(report, footer=CHASE_NAME)


def _then(first: Outcome[ChannelState], second: Outcome[ChannelState]) -> Outcome[ChannelState]:
    return replace(
        first, state=second.state, reports=first.reports + second.reports, rolls=first.rolls + second.rolls
    )
