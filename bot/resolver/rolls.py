"""Rolls that need no encounter, and the buttons on their cards."""

from msgspec.structs import replace

from bot.dice import notation
from bot.errors import Refusal, Stale
from bot.model.requests import Attack, Press, RollDice
from bot.model.step import Context, Outcome
from bot.resolver.state import ChannelState
from bot.rules.common import summed_roll
from bot.rules.sr5 import free_attack, free_roll
from bot.rules.sr5.state import Encounter as Sr5Encounter


def roll(state: ChannelState, request: RollDice, context: Context) -> Outcome[ChannelState]:
    expression = notation.parse(request.dice)
    if request.tn is not None:
        raise Refusal("Target numbers belong to Shadowrun 2. For a Shadowrun 5 test, try threshold:3.")
    if expression.is_summed and expression.plain_d6 is None:
        return summed_roll.roll(expression, request, context).with_state(state)
    return _with_sr5(state, free_roll.roll(_sr5_encounter(state), request, context))


def attack_without_encounter(state: ChannelState, request: Attack, context: Context) -> Outcome[ChannelState]:
    return free_attack.attack(request, context).with_state(state)


def press(state: ChannelState, pressed: Press, context: Context) -> Outcome[ChannelState]:
    match context.memo:
        case summed_roll.KeptRequest(request=request) | free_roll.KeptRoll(request=request) if (
            pressed.verb == summed_roll.AGAIN
        ):
            return roll(state, request, context)
        case free_roll.KeptRoll() as kept:
            return _with_sr5(state, free_roll.spend_edge(_sr5_encounter(state), kept, pressed, context))
        case free_attack.KeptAttack() as waiting:
            return free_attack.press(waiting, pressed, context).with_state(state)
    raise Stale("That button has expired. Make the roll again.")


def _sr5_encounter(state: ChannelState) -> Sr5Encounter | None:
    return state.encounter if isinstance(state.encounter, Sr5Encounter) else None


def _with_sr5(state: ChannelState, outcome: Outcome[Sr5Encounter | None]) -> Outcome[ChannelState]:
    return outcome.with_state(replace(state, encounter=outcome.state or state.encounter))
