"""A press on a private panel, which shows a page or makes a request as if it had been typed."""

from collections.abc import Callable

from msgspec.structs import replace

from bot.errors import NotYours, Stale
from bot.model.record import Report
from bot.model.requests import Press, Request
from bot.model.step import Context, Outcome
from bot.resolver.crossover import riders
from bot.resolver.crossover.chases import panel_beside_chase
from bot.resolver.rulesets import chase_rules_of, ruleset_of
from bot.resolver.state import ChannelState
from bot.rules.common.panels.pages import Chosen, HasPanels

Play = Callable[[ChannelState, Request, Context], Outcome[ChannelState]]


def press(state: ChannelState, pressed: Press, context: Context, play: Play) -> Outcome[ChannelState]:
    answer = _answer(state, pressed, context)
    if isinstance(answer, Report):
        return Outcome(state, (answer,))
    request = answer.request
    if (request.gm_only or getattr(request, "force", False)) and not context.caller.is_gm:
        raise NotYours("Only the GM may do that.")
    outcome = play(state, request, context)
    return outcome if outcome.form else replace(outcome, reports=(answer.closed, *outcome.reports))


def _answer(state: ChannelState, pressed: Press, context: Context) -> Report | Chosen:
    if pressed.scope == "chase" and state.chase:
        return chase_rules_of(state.chase).panel(state.chase, pressed, context)
    if pressed.scope == "fight" and state.encounter:
        if answer := panel_beside_chase(state, pressed, context):
            return answer
        rules = ruleset_of(state.encounter)
        if isinstance(rules, HasPanels):
            return rules.panel(state.encounter, pressed, riders.on_the_road(state, context))
    raise Stale(f"That panel belongs to a {pressed.scope} that has ended.")
