"""Rolls that need no encounter, and the buttons on their cards."""

from msgspec.structs import replace

from bot.dice import notation
from bot.errors import Stale
from bot.model.requests import Attack, Press, RollDice
from bot.model.step import Context, Outcome
from bot.resolver.rulesets import DEFAULT_RULES, RULESETS, Encounter, rules_claiming
from bot.resolver.state import ChannelState
from bot.rules.common import summed_roll


def roll(state: ChannelState, request: RollDice, context: Context) -> Outcome[ChannelState]:
    """A game's own option makes it that game's anywhere. Otherwise the channel's game reads it, if it can."""
    rules = rules_claiming(request)
    if rules is None and RULESETS[state.rules].reads(request):
        rules = state.rules
    if rules is None and (expression := notation.parse(request.dice)).is_summed:
        return summed_roll.roll(expression, request, context).with_state(state)
    return _played(state, rules or DEFAULT_RULES, request, context)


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
