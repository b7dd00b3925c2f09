"""The bound on what one step posts: past a few cards the rest become one, and nobody is pinged twice."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from bot.model.people import Player
from bot.model.record import Note, Report
from bot.model.waiting import WHAT_WAITS
from bot.model.wording import counted

MAX_CARDS = 10
# A step that moves the fight on ends with the new order and whose turn it is.
LAST_CARDS = 2
MAX_HEADLINES = 12


def few_cards(reports: Sequence[Report]) -> list[Report]:
    """At most MAX_CARDS for the channel, and as many for the caller alone."""
    public = _digested([each for each in reports if not each.private])
    private = _digested([each for each in reports if each.private])
    shown = reports if len(public) + len(private) == len(reports) else [*public, *private]
    return list(_pinging_once(shown))


def _digested(reports: list[Report]) -> list[Report]:
    if len(reports) <= MAX_CARDS:
        return reports
    first = MAX_CARDS - LAST_CARDS - 1
    return [*reports[:first], _digest(reports[first:-LAST_CARDS]), *reports[-LAST_CARDS:]]


def _digest(reports: list[Report]) -> Report:
    notes = [Note(each.headline) for each in reports[:MAX_HEADLINES]]
    if len(reports) > MAX_HEADLINES:
        notes.append(Note("/combat log has the rest.", detail=True))
    return Report(
        title=f"And {counted(len(reports), 'more card')}",
        entries=tuple(notes),
        offers=(WHAT_WAITS,),
        private=reports[0].private,
        discreet=any(each.discreet for each in reports),
        pings=tuple(dict.fromkeys(player for each in reports for player in each.pings)),
    )


def _pinging_once(reports: Sequence[Report]) -> Iterator[Report]:
    pinged: set[Player] = set()
    for report in reports:
        yield replace(report, pings=tuple(each for each in report.pings if each not in pinged))
        # An edit notifies nobody.
        if not (report.private or report.replaces):
            pinged.update(report.pings)
