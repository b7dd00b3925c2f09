"""Plays a request in the channel's encounter, with what lies outside its ruleset joined on."""

from msgspec.structs import replace

from bot.model.requests import Request
from bot.model.step import Context, Outcome
from bot.resolver.crossover import hit_locations, riders
from bot.resolver.rulesets import Encounter, ruleset_of
from bot.resolver.state import ChannelState


def play(state: ChannelState, request: Request, context: Context) -> Outcome[ChannelState]:
    encounter = state.require_encounter()
    ruleset = ruleset_of(encounter)
    outcome = ruleset.resolve(encounter, request, riders.on_the_road(state, context))
    return hit_locations.describe(signed(state, outcome), context)


def signed(state: ChannelState, outcome: Outcome[Encounter]) -> Outcome[ChannelState]:
    """What a ruleset played, back in the channel's state and with the game's name on its cards."""
    name = ruleset_of(outcome.state).name
    reports = tuple(replace(report, game=report.game or name) for report in outcome.reports)
    return replace(outcome, reports=reports).with_state(replace(state, encounter=outcome.state))
