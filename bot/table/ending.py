"""/combat end: what is pending is played out first, and the saved sheets take the fight as that leaves it."""

from msgspec.structs import replace

from bot.model.requests import EndCombat
from bot.resolver.resolve import resolve
from bot.resolver.winding_up import wound_up
from bot.table import log, reopening
from bot.table.sitting import Change, Sitting
from bot.table.threads import off_the_loop_if_crowded


async def end_fight(sitting: Sitting, request: EndCombat) -> Change:
    """It is all one step, so taking the end back makes everything pending again."""
    last = await off_the_loop_if_crowded(sitting.state, lambda: wound_up(sitting.state, sitting.context))
    ending = Change(resolve(last.state, request, sitting.context), parting=last.state)
    ending = await log.with_summary(sitting, await reopening.with_way_back(sitting, ending))
    outcome = replace(ending.outcome, reports=(*last.reports, *ending.outcome.reports), rolls=last.rolls)
    return replace(ending, outcome=outcome)
