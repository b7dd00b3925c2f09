"""What waits for me: the cards that a step had no room to post."""

from msgspec.structs import replace

from bot.model.record import Report
from bot.model.step import Outcome
from bot.model.waiting import WAITING, WHAT_WAITS
from bot.resolver import views
from bot.table.sitting import Change, Sitting

__all__ = ["WAITING", "show"]

SHOWN = 3


def show(sitting: Sitting) -> Change:
    """The oldest come first, since attacks land in order. The GM may answer for anyone."""
    caller = sitting.context.caller
    cards = [
        each for each in views.waiting(sitting.state) if caller.is_gm or any(map(caller.owns, each.pings))
    ]
    if not cards:
        return sitting.reply(Report(title="Nothing waits for you", private=True))
    shown = [replace(each, private=True, pings=()) for each in cards[:SHOWN]]
    if len(cards) > SHOWN:
        more = f"{len(cards) - SHOWN} more to come"
        shown.append(Report(title=more, offers=(WHAT_WAITS,), private=True))
    return Change(Outcome(sitting.state, tuple(shown)))
