"""What a step has for the GM alone, when the step is someone else's."""

from msgspec.structs import replace

from bot.model.people import REFEREE
from bot.model.step import Outcome
from bot.resolver.state import ChannelState
from bot.table.sitting import Aside, Sitting


def set_aside(
    sitting: Sitting, outcome: Outcome[ChannelState]
) -> tuple[Outcome[ChannelState], tuple[Aside, ...]]:
    """They leave the outcome before it is logged, since a step's cards are its caller's to export."""
    meant = [each for each in outcome.reports if each.to_gm]
    if not meant:
        return outcome, ()
    caller = sitting.context.caller
    # A deadline has a GM's powers, but is nobody.
    if caller.is_gm and caller.player != REFEREE.player:
        return outcome, ()
    asides = tuple(Aside(gm, report) for gm in sitting.channel.record.gms if gm.id for report in meant)
    return replace(outcome, reports=tuple(each for each in outcome.reports if not each.to_gm)), asides
