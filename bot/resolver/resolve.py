"""Sends each request to the rules that own it."""

from bot.errors import Stale
from bot.model import chase_requests, requests
from bot.model.encounter_requests import BringIn
from bot.model.map_requests import MapRequest
from bot.model.odds_requests import OddsQuestion
from bot.model.panels import DO, SHOW
from bot.model.requests import Press, Request
from bot.model.step import Context, Outcome
from bot.resolver import chases, encounters, fights, help_pages, odds, panels, prepared, reference, rolls
from bot.resolver.crossover import hit_locations, riders
from bot.resolver.crossover.chases import keep_up, shoot, vehicle_under_fire
from bot.resolver.map import commands as map_commands
from bot.resolver.state import ChannelState
from bot.resolver.unseen import playing as unseen


def resolve(state: ChannelState, request: Request, context: Context) -> Outcome[ChannelState]:
    """Pure but for the dice and ids in `context`. A Refusal changes nothing."""
    if not unseen.concerns(state, request):
        return _resolve_seen(state, request, context)
    if isinstance(request, Press) and request.scope == "fight" and request.verb in (SHOW, DO):
        known = state.known_to(context.caller)
        outcome = panels.press(known, request, context, lambda _, chosen, __: resolve(state, chosen, context))
        return outcome.with_state(state) if outcome.state is known else outcome
    return unseen.play(state, request, context, _resolve_seen)


def _resolve_seen(state: ChannelState, request: Request, context: Context) -> Outcome[ChannelState]:
    # A stored fight may not know its seats. Learning them is no change, so it waits for a real one.
    seated = riders.with_seats_known(state)
    outcome = _route(seated, request, context)
    return outcome.with_state(state) if outcome.state == seated else keep_up(outcome, context)


def _route(state: ChannelState, request: Request, context: Context) -> Outcome[ChannelState]:
    match request:
        case Press(scope="fight" | "chase") if request.verb in (SHOW, DO):
            return panels.press(state, request, context, _route)
        case chase_requests.RollHitLocation():
            return hit_locations.roll(state, context)
        case chase_requests.ChaseRequest() | chase_requests.MakeManeuver() | Press(scope="chase"):
            return chases.resolve(state, request, context)
        case requests.NextPhase() if state.chase and state.encounter is None:
            return chases.resolve(state, chase_requests.NextChasePhase(), context)
        case requests.SettlePrompts() if state.chase:
            return chases.settle(state, request, context)
        case requests.Attack() if vehicle := vehicle_under_fire(state, request):
            return shoot(state, vehicle, request, context)
        case MapRequest():
            return map_commands.resolve(state, request, context.caller)
        case requests.RollDice():
            return rolls.roll(state, request, context)
        case requests.Attack() if state.encounter is None:
            return rolls.attack_without_encounter(state, request, context)
        case Press(scope="memo"):
            return rolls.press(state, request, context)
        case Press(scope="fight") if state.encounter is None:
            raise Stale("That button belongs to a fight that has ended.")
        case requests.StartCombat():
            return encounters.start(state, request, context)
        case BringIn():
            return prepared.bring_in(state, request.saved, context)
        case requests.EndCombat():
            return encounters.end(state)
        case requests.ChangeSetting():
            return encounters.change_setting(state, request, context)
        case requests.ShowStatus(name=None):
            return encounters.status(state, context.caller)
        case OddsQuestion():
            return odds.answer(state, request, riders.on_the_road(state, context))
        case requests.ShowHelp():
            return Outcome(state, (help_pages.page(request.topic),))
        case requests.ShowRule():
            return Outcome(state, (reference.show_rule(state, request.name),))
    return fights.play(state, request, context)
