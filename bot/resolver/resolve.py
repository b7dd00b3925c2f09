"""Sends each request to the rules that own it."""

from dataclasses import replace as replace_outcome

from msgspec.structs import replace

from bot.errors import Stale
from bot.model import requests
from bot.model.odds_requests import OddsQuestion
from bot.model.requests import Press, Request
from bot.model.step import Context, Outcome
from bot.resolver import encounters, help_pages, odds, reference, rolls
from bot.resolver.rulesets import ruleset_of
from bot.resolver.state import ChannelState


def resolve(state: ChannelState, request: Request, context: Context) -> Outcome[ChannelState]:
    """Pure but for the dice and ids in `context`. A Refusal changes nothing."""
    match request:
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
        case requests.EndCombat():
            return encounters.end(state)
        case requests.ChangeSetting():
            return encounters.change_setting(state, request, context)
        case requests.ShowStatus(name=None):
            return encounters.status(state)
        case OddsQuestion():
            return odds.answer(state, request, context)
        case requests.ShowHelp():
            return Outcome(state, (help_pages.page(request.topic),))
        case requests.ShowRule():
            return Outcome(state, (reference.show_rule(state, request.name),))
    return resolve_in_encounter(state, request, context)


def resolve_in_encounter(state: ChannelState, request: Request, context: Context) -> Outcome[ChannelState]:
    encounter = state.require_encounter()
    ruleset = ruleset_of(encounter)
    outcome = ruleset.resolve(encounter, request, context)
    signed = tuple(replace(report, footer=report.footer or ruleset.name) for report in outcome.reports)
    return replace_outcome(outcome, reports=signed).with_state(replace(state, encounter=outcome.state))
