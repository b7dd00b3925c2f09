"""A press on a private panel, which shows a page or makes a request as if it had been typed."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from bot.errors import NotYours, Stale
from bot.model.record import Note, Report
from bot.model.requests import Cast, Press, Request, Summon
from bot.model.step import Context, Outcome
from bot.model.wording import listed
from bot.resolver import views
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
    if isinstance(request, Press) and request.scope == "memo":
        context = replace(context, memo=next(each for each in context.free_rolls if each.id == request.ref))
    outcome = play(state, request, context)
    if outcome.form:
        return outcome
    if isinstance(request, (Cast, Summon)):
        # Only a typed command shows the channel its Force.
        outcome = replace(outcome, reports=tuple(replace(each, discreet=False) for each in outcome.reports))
    closed = _with_whom_it_waits_for(answer.closed, outcome.reports, context)
    return replace(outcome, reports=(closed, *_without_second_pings(state, outcome.reports)))


def _with_whom_it_waits_for(closed: Report, reports: Sequence[Report], context: Context) -> Report:
    """The GM's End turn answers for everyone, and is the next button under their thumb."""
    asked = {each.id: each.name for report in reports if _asks(report) for each in report.pings}
    others = listed(name for user, name in asked.items() if user != context.caller.player.id)
    if not (others and closed.offers and context.caller.is_gm):
        return closed
    warning = Note(f"Waiting for {others}. Ending the turn now answers for them.", tone="waiting")
    return replace(closed, entries=(warning,))


def _without_second_pings(before: ChannelState, reports: Sequence[Report]) -> Sequence[Report]:
    """An answer from a panel posts the waiting card anew, which is no news to those still to answer."""
    if not any(map(_asks, reports)):
        return reports
    asked = {each.key: each.pings for each in views.waiting(before)}
    return [replace(each, pinged_before=asked.get(each.key, ())) for each in reports]


def _asks(report: Report) -> bool:
    return bool(report.pings) and report.key not in views.TURN_CARDS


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
