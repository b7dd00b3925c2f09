"""The channel's chase, alone or beside its fight."""

from typing import Any

from msgspec.structs import replace

from bot.errors import Refusal, Stale
from bot.model.chase_requests import EndChase, ShowChase, StartChase
from bot.model.choices import Choice, Typing
from bot.model.people import REFEREE, Caller
from bot.model.record import Report
from bot.model.requests import Damage, Press, Request, SettlePrompts
from bot.model.step import Context, Outcome
from bot.resolver import fights
from bot.resolver.crossover import aftermath, riders
from bot.resolver.rulesets import CHASES, DEFAULT_CHASE, Chase, chase_rules_of
from bot.resolver.state import ChannelState
from bot.rules.common.chase import ChaseStep


def resolve(state: ChannelState, request: Request, context: Context) -> Outcome[ChannelState]:
    if isinstance(request, StartChase):
        state = _started(state)
    if isinstance(request, Press) and state.chase is None:
        raise Stale("That button belongs to a chase that has ended.")
    chase = state.require_chase()
    if isinstance(request, ShowChase):
        return Outcome(state, tuple(replace(each, private=True, pings=()) for each in status(chase)))
    if isinstance(request, EndChase):
        return Outcome(replace(state, chase=None), (_last_card(chase),))
    step = chase_rules_of(chase).resolve(chase, riders.fight_of(state), request, context)
    return with_crashes(state, step, context)


def settle(state: ChannelState, request: SettlePrompts, context: Context) -> Outcome[ChannelState]:
    outcome = resolve(state, request, context)
    return then(outcome, fights.play(outcome.state, request, context)) if state.encounter else outcome


def end_if_over(outcome: Outcome[ChannelState]) -> Outcome[ChannelState]:
    chase = outcome.state.chase
    if chase is None or not chase_rules_of(chase).is_over(chase):
        return outcome
    card = replace(_last_card(chase), data=snapshot(outcome.state))
    return then(outcome, Outcome(replace(outcome.state, chase=None), (card,)))


def with_crashes(state: ChannelState, step: ChaseStep[Chase], context: Context) -> Outcome[ChannelState]:
    """A step of the chase, and then what its maneuvers and crashes do in the fight."""
    chase = step.outcome.state
    reports = tuple(_signed(chase, report) for report in step.outcome.reports)
    outcome = replace(step.outcome, reports=reports).with_state(replace(state, chase=chase))
    outcome = then(outcome, aftermath.after_maneuvers(outcome.state, step.drivers, context))
    for dent in step.dents:
        if damage := aftermath.twins_damage(outcome.state, dent):
            outcome = _hurt(outcome, damage, context)
            outcome = outcome.with_state(aftermath.with_dent_known(outcome.state, dent))
    for crash in step.crashes:
        fight = riders.fight_of(outcome.state)
        if fight and (damage := riders.crash_damage(fight, aftermath.without_twins(outcome.state, crash))):
            outcome = _hurt(outcome, damage, context)
    return outcome


def choices(state: ChannelState, typing: Typing, caller: Caller) -> list[Choice]:
    chase = state.require_chase()
    return chase_rules_of(chase).choices(chase, riders.fight_of(state), typing, caller)


def tracker(chase: Chase) -> Report:
    return chase_rules_of(chase).tracker(chase)


def waiting(chase: Chase) -> list[Report]:
    return [_signed(chase, report) for report in chase_rules_of(chase).waiting(chase)]


def status(chase: Chase) -> list[Report]:
    return [tracker(chase), *waiting(chase)]


def snapshot(state: ChannelState) -> dict[str, Any]:
    if state.chase is None:
        return {}
    return chase_rules_of(state.chase).snapshot(state.chase, alone=state.encounter is None)


def then(first: Outcome[ChannelState], second: Outcome[ChannelState]) -> Outcome[ChannelState]:
    return replace(
        first, state=second.state, reports=first.reports + second.reports, rolls=first.rolls + second.rolls
    )


def _hurt(outcome: Outcome[ChannelState], damage: Damage, context: Context) -> Outcome[ChannelState]:
    hurt = fights.play(outcome.state, damage, replace(context, caller=REFEREE))
    first, *rest = hurt.reports
    return then(outcome, replace(hurt, reports=(replace(first, title=f"The crash: {first.title}"), *rest)))


def _started(state: ChannelState) -> ChannelState:
    if state.chase:
        raise Refusal("This channel already has a chase. The GM ends it with /chase end, or use a thread.")
    settings = state.encounter.settings if state.encounter else {}
    return replace(state, chase=replace(CHASES[DEFAULT_CHASE].start(), settings=settings))


def _last_card(chase: Chase) -> Report:
    return _signed(chase, chase_rules_of(chase).last_card(chase))


def _signed(chase: Chase, report: Report) -> Report:
    return replace(report, game=chase_rules_of(chase).name)
