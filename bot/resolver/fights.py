"""Plays a request in the channel's encounter, with what lies outside its ruleset joined on."""

from msgspec.structs import replace

from bot.model.requests import Cast, Request, Suppress
from bot.model.step import Context, Outcome
from bot.resolver.crossover import hit_locations, riders
from bot.resolver.rulesets import ruleset_of
from bot.resolver.state import ChannelState


def play(state: ChannelState, request: Request, context: Context) -> Outcome[ChannelState]:
    encounter = state.require_encounter()
    ruleset = ruleset_of(encounter)
    if isinstance(request, Suppress):
        request = riders.suppressing(state, request, context)
    elif isinstance(request, Cast):
        request = riders.casting(state, request, context)
    outcome = ruleset.resolve(encounter, request, riders.on_the_road(state, context))
    signed = tuple(replace(report, footer=report.footer or ruleset.name) for report in outcome.reports)
    played = replace(outcome, reports=signed).with_state(replace(state, encounter=outcome.state))
    return hit_locations.describe(played, context)
