"""Rolls that need no encounter, and the buttons on their cards."""

from msgspec.structs import replace

from bot.dice import notation
from bot.errors import Stale
from bot.model.requests import Attack, Press, RollDice
from bot.model.step import Context, Outcome
from bot.resolver import fights
from bot.resolver.state import ChannelState
from bot.rules.common import summed_roll
from bot.rules.newera.state.encounter import Encounter as NewEraEncounter
from bot.rules.sr2 import free_roll as sr2_roll
from bot.rules.sr2.fight.state import Encounter as Sr2Encounter
from bot.rules.sr5.cards.roll import KeptRoll
from bot.rules.sr5.commands import free_attack
from bot.rules.sr5.commands import roll as free_roll
from bot.rules.sr5.state.encounter import Encounter as Sr5Encounter


def roll(state: ChannelState, request: RollDice, context: Context) -> Outcome[ChannelState]:
    """A target number makes it Shadowrun 2's anywhere. Otherwise it is read as the channel's fight would."""
    expression, encounter = notation.parse(request.dice), state.encounter
    sr2_fight = encounter if isinstance(encounter, Sr2Encounter) else None
    if request.tn is not None or (sr2_fight and not expression.is_summed):
        return sr2_roll.roll(sr2_fight, expression, request, context).with_state(state)
    if isinstance(encounter, NewEraEncounter) and any(
        isinstance(part.term, str) for part in expression.parts
    ):
        return fights.play(state, request, context)
    counts_hits = encounter is None or isinstance(encounter, Sr5Encounter)
    if expression.is_summed and (expression.plain_d6 is None or not counts_hits):
        return summed_roll.roll(expression, request, context).with_state(state)
    return _with_sr5(state, free_roll.roll(_sr5_encounter(state), request, context))


def attack_without_encounter(state: ChannelState, request: Attack, context: Context) -> Outcome[ChannelState]:
    return free_attack.attack(request, context).with_state(state)


def press(state: ChannelState, pressed: Press, context: Context) -> Outcome[ChannelState]:
    match context.memo:
        case summed_roll.KeptRequest(request=request) | KeptRoll(request=request) if (
            pressed.verb == summed_roll.AGAIN
        ):
            return roll(state, request, context)
        case KeptRoll() as kept:
            return _with_sr5(state, free_roll.spend_edge(_sr5_encounter(state), kept, pressed, context))
        case free_attack.KeptAttack() as waiting:
            return free_attack.press(waiting, pressed, context).with_state(state)
    raise Stale("That button has expired. Make the roll again.")


def _sr5_encounter(state: ChannelState) -> Sr5Encounter | None:
    return state.encounter if isinstance(state.encounter, Sr5Encounter) else None


def _with_sr5(state: ChannelState, outcome: Outcome[Sr5Encounter | None]) -> Outcome[ChannelState]:
    return outcome.with_state(replace(state, encounter=outcome.state or state.encounter))
