"""Rolls that need no encounter, and the buttons on their cards."""

from msgspec.structs import replace

from bot.dice import notation
from bot.dice.source import BudgetedDice
from bot.dice.tree import Expression
from bot.errors import Stale
from bot.model.record import Report, Roll
from bot.model.requests import Attack, Press, RollDice
from bot.model.step import Context, Outcome
from bot.resolver.rulesets import DEFAULT_RULES, RULESETS, Encounter, rules_claiming
from bot.resolver.state import ChannelState
from bot.rules.common import summed_roll
from bot.rules.common.options import refuse_other_options


def roll(state: ChannelState, request: RollDice, context: Context) -> Outcome[ChannelState]:
    expressions = notation.parse_line(request.dice)
    if len(expressions) == 1:
        return _one_roll(state, request, context)
    return _several_rolls(state, expressions, request, context)


def _one_roll(state: ChannelState, request: RollDice, context: Context) -> Outcome[ChannelState]:
    """A game's own option makes it that game's anywhere. Otherwise the channel's game reads it, if it can."""
    rules = rules_claiming(request)
    if rules is None and RULESETS[state.rules].reads(request):
        rules = state.rules
    if rules is None and (expression := notation.parse(request.dice)).is_summed:
        return summed_roll.roll(expression, request, context).with_state(state)
    return _played(state, rules or DEFAULT_RULES, request, context)


def _several_rolls(
    state: ChannelState, expressions: tuple[Expression, ...], request: RollDice, context: Context
) -> Outcome[ChannelState]:
    """`1d20+5; 2d6` is each roll as it would be alone, on one card and from one budget of dice."""
    refuse_other_options(
        request,
        "limit threshold tn private actor modifier buy",
        by="A line of several rolls",
        way_out="Make that roll by itself, as in /roll dice:12.",
    )
    context = replace(context, dice=BudgetedDice(context.dice))
    reports: list[Report] = []
    rolls: tuple[Roll, ...] = ()
    for expression in expressions:
        outcome = _one_roll(state, replace(request, dice=expression.source), context)
        state, rolls = outcome.state, rolls + outcome.rolls
        reports += outcome.reports
    card = Report(
        title=_one_title([report.title for report in reports]),
        entries=tuple(entry for report in reports for entry in report.entries),
        offers=(summed_roll.again_offer(context.step),),
        footer=reports[0].footer,
        game=reports[0].game,
        private=request.private,
        discreet=any(report.discreet for report in reports),
    )
    return Outcome(state, (card,), rolls, summed_roll.KeptRequest(id=context.step, request=request))


def _one_title(titles: list[str]) -> str:
    """`Ghost rolls 1d20; 2d6`: the roller is named once."""
    opening = "".join(titles[0].rpartition(" rolls ")[:2])
    return "; ".join([titles[0], *(title.removeprefix(opening) for title in titles[1:])])


def attack_without_encounter(state: ChannelState, request: Attack, context: Context) -> Outcome[ChannelState]:
    return _played(state, DEFAULT_RULES, request, context)


def press(state: ChannelState, pressed: Press, context: Context) -> Outcome[ChannelState]:
    if isinstance(context.memo, summed_roll.KeptRequest) and pressed.verb == summed_roll.AGAIN:
        return roll(state, context.memo.request, context)
    for rules, ruleset in RULESETS.items():
        if isinstance(context.memo, ruleset.memos):
            return _played(state, rules, pressed, context)
    raise Stale("That button has expired. Make the roll again.")


def _played(
    state: ChannelState, rules: str, request: RollDice | Attack | Press, context: Context
) -> Outcome[ChannelState]:
    outcome: Outcome[Encounter | None] = RULESETS[rules].roll(state.fight_in(rules), request, context)
    return outcome.with_state(replace(state, encounter=outcome.state or state.encounter))
