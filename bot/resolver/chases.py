"""The channel's chase: alone, beside its fight, or as a part of that fight."""

from typing import Any

from msgspec.structs import replace

from bot.errors import NotYours, Refusal, Stale
from bot.model.chase_requests import EndChase, ShowChase, StartChase
from bot.model.choices import Choice, Typing
from bot.model.names import find
from bot.model.people import REFEREE, Caller
from bot.model.record import Note, Offer, Report
from bot.model.requests import Damage, Press, Request, SettlePrompts
from bot.model.step import Context, Outcome
from bot.resolver import fights
from bot.resolver.crossover import aftermath, riders
from bot.resolver.rulesets import (
    CHASES,
    DEFAULT_CHASE,
    DEFAULT_CHASE_GAME,
    OWN_CHASES,
    RULESETS,
    Chase,
    chase_rules_of,
    ruleset_of,
)
from bot.resolver.state import ChannelState
from bot.rules.common.chase import ChaseStep

SWITCH = "switch"


def resolve(state: ChannelState, request: Request, context: Context) -> Outcome[ChannelState]:
    if isinstance(request, StartChase):
        return _start(state, request, context)
    if isinstance(request, Press) and state.chase is None:
        raise Stale("That button belongs to a chase that has ended.")
    if isinstance(request, Press) and request.verb == SWITCH:
        return _switch(state, request, context)
    if _is_the_fights(state):
        return fights.play(state, request, context)
    chase = state.require_chase()
    if isinstance(request, ShowChase):
        return Outcome(state, tuple(replace(each, private=True, pings=()) for each in status(chase)))
    if isinstance(request, EndChase):
        return Outcome(replace(state, chase=None), (_last_card(chase),))
    return _play(state, request, context)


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
    if state.encounter and _is_the_fights(state):
        return ruleset_of(state.encounter).choices(state.encounter, typing, caller)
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


def _is_the_fights(state: ChannelState) -> bool:
    return state.chase is None and state.encounter is not None and state.encounter.has_own_chase


def _play(state: ChannelState, request: Request, context: Context) -> Outcome[ChannelState]:
    chase = state.require_chase()
    step = chase_rules_of(chase).resolve(chase, riders.fight_of(state), request, context)
    return with_crashes(state, step, context)


def _start(state: ChannelState, request: StartChase, context: Context) -> Outcome[ChannelState]:
    if state.chase or _is_the_fights(state):
        raise Refusal("This channel already has a chase. The GM ends it with /chase end, or use a thread.")
    games = [(each, each) for each in (DEFAULT_CHASE_GAME, *OWN_CHASES)]
    game = find(request.rules or DEFAULT_CHASE_GAME, games, "ruleset of a chase")
    if game in OWN_CHASES:
        return _start_in_the_fight(state, game, request, context)
    settings = state.encounter.settings if state.encounter else {}
    state = replace(state, chase=replace(CHASES[DEFAULT_CHASE].start(), settings=settings))
    outcome = _play(state, replace(request, rules=None), context)
    if state.encounter is None or state.rules not in OWN_CHASES:
        return outcome
    press = Press("chase", SWITCH, option=f"{request.terrain}/{request.range}")
    opening, *rest = outcome.reports
    offers = (*opening.offers, Offer(f"Use {RULESETS[state.rules].name} rules", press))
    return replace(outcome, reports=(replace(opening, offers=offers), *rest))


def _start_in_the_fight(
    state: ChannelState, game: str, request: StartChase, context: Context
) -> Outcome[ChannelState]:
    if state.fight_in(game) is None:
        name = RULESETS[game].name
        way_out = (
            f"This one uses {ruleset_of(state.encounter).name}, so leave out rules."
            if state.encounter
            else "Start one with /combat start, and then start the chase."
        )
        raise Refusal(f"A {name} chase runs on the vehicles and initiative of a {name} fight. {way_out}")
    return fights.play(state, request, context)


def _switch(state: ChannelState, pressed: Press, context: Context) -> Outcome[ChannelState]:
    """The opening card's button: the fight's own chase takes the place of one that has not begun."""
    chase = state.require_chase()
    if not context.caller.is_gm:
        raise NotYours("Only the GM may choose the chase's rules.")
    if chase.turn_id or state.encounter is None or state.rules not in OWN_CHASES:
        raise Stale("It is too late to switch. End this chase with /chase end, and start another.")
    terrain, _, opening_range = pressed.option.partition("/")
    request = StartChase(rules=state.rules, terrain=terrain, range=opening_range)
    outcome = _start(replace(state, chase=None), request, context)
    if not chase.combatants:
        return outcome
    opening, *rest = outcome.reports
    dropped = Note("The vehicles added so far had the other rules' numbers. Add them again.", tone="warning")
    return replace(outcome, reports=(replace(opening, entries=(*opening.entries, dropped)), *rest))


def _last_card(chase: Chase) -> Report:
    return _signed(chase, chase_rules_of(chase).last_card(chase))


def _signed(chase: Chase, report: Report) -> Report:
    return replace(report, game=chase_rules_of(chase).name)
