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

# A report with its place among those of the step. A digest has none.
Numbered = tuple[int | None, Report]


def few_cards(reports: Sequence[Report]) -> Iterator[Numbered]:
    """At most MAX_CARDS for the channel, and as many for the caller alone."""
    shown: list[Numbered] = list(enumerate(reports))
    if len(shown) > MAX_CARDS:
        public = [(number, report) for number, report in shown if not report.private]
        private = [(number, report) for number, report in shown if report.private]
        shown = [*_digested(public), *_digested(private)]
    pinged: set[Player] = set()
    for number, report in shown:
        yield number, replace(report, pings=tuple(each for each in report.pings if each not in pinged))
        # An edit notifies nobody.
        if not (report.private or report.replaces):
            pinged.update(report.pings)


def _digested(cards: list[Numbered]) -> list[Numbered]:
    if len(cards) <= MAX_CARDS:
        return cards
    first = MAX_CARDS - LAST_CARDS - 1
    digest = _digest([report for _, report in cards[first:-LAST_CARDS]])
    return [*cards[:first], (None, digest), *cards[-LAST_CARDS:]]


def _digest(reports: list[Report]) -> Report:
    notes = [Note(each.headline) for each in reports[:MAX_HEADLINES]]
    if len(reports) > MAX_HEADLINES:
        notes.append(Note("/combat log file:markdown has the rest."))
    return Report(
        title=f"And {counted(len(reports), 'more card')}",
        entries=tuple(notes),
        offers=(WHAT_WAITS,),
        private=reports[0].private,
        discreet=any(each.discreet for each in reports),
        pings=tuple(dict.fromkeys(player for each in reports for player in each.pings)),
    )
