"""Details: the button that opens a public card in full, for whoever pressed it."""

from msgspec.structs import replace

from bot.errors import Stale
from bot.model.record import Entry, Note, Offer, Report, Roll, Section
from bot.model.redaction import redact
from bot.model.requests import Press
from bot.store import channels
from bot.table.sitting import Change, Sitting, decode_entry

DETAILS = "details"
LABEL = "Details"


def with_details(report: Report, step: int, number: int) -> Report:
    """The card at that place in a stored step, with the button if its public face leaves anything out."""
    if report.private:
        return report
    if any(map(_has_more, report.entries)) or redact(report, for_gm=False) != report:
        offer = Offer(LABEL, Press("table", DETAILS, step, str(number)))
        return replace(report, offers=(*report.offers, offer))
    return report


def is_details(offer: Offer) -> bool:
    return offer.press.scope == "table" and offer.press.verb == DETAILS


def without_details(report: Report) -> Report:
    """For a card that is drawn whole."""
    return replace(report, offers=tuple(offer for offer in report.offers if not is_details(offer)))


async def show(sitting: Sitting, press: Press) -> Change:
    step = await channels.read_step(sitting.database, sitting.call.channel, press.ref)
    reports = decode_entry(step.entry).reports if step else ()
    report = {str(number): each for number, each in enumerate(reports)}.get(press.option)
    if step is None or report is None or report.private:
        raise Stale("That card is no longer in the log.")
    # The GM of this fight may have been a player in an earlier one.
    for_gm = sitting.context.caller.is_gm and step.fight == sitting.channel.record.fight
    report = redact(report, for_gm=for_gm)
    if step.undone:
        report = replace(report, entries=(Note("This was undone.", tone="warning"), *report.entries))
    # The GM's holds the buttons that act for NPCs. A player's are on the public card.
    offers = report.offers if for_gm and not step.undone else ()
    return sitting.reply(
        replace(report, offers=offers, private=True, discreet=False, replaces=False, pings=())
    )


def _has_more(entry: Entry) -> bool:
    match entry:
        case Roll():
            return entry.kind != "test" or any(term.label for term in entry.pool.base + entry.pool.modifiers)
        case Note() | Section():
            return entry.folded
    return False
