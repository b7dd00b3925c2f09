"""Details: the button that opens a public card in full, for whoever pressed it."""

from msgspec.structs import replace

from bot.errors import Stale
from bot.model.encounter import Option
from bot.model.map_view import MapView
from bot.model.record import Entry, Note, Offer, Report, Roll, Section, Verdict
from bot.model.redaction import redact
from bot.model.requests import Press
from bot.resolver.views import TURN_CARDS
from bot.store import channels
from bot.table.sitting import Change, Sitting, decode_entry

DETAILS = "details"
LABEL = "Details"
SEARCHED_STEPS, RECENT_CARDS = 50, 25


def with_details(report: Report, step: int, number: int) -> Report:
    """The card at that place in a stored step, with the button if its public face leaves anything out."""
    if report.private:
        return report
    if any(map(_has_more, report.entries)) or redact(report, for_gm=False) != report:
        offer = Offer(LABEL, Press("table", DETAILS, step, str(number)))
        return replace(report, offers=(*report.offers, offer))
    return report


def is_details(offer: Offer) -> bool:
    return offer.press.scope == "table" and offer.press.verb == DETAILS and not offer.options


def without_details(report: Report) -> Report:
    """For a card that is drawn whole."""
    return replace(report, offers=tuple(offer for offer in report.offers if not is_details(offer)))


async def with_recent_cards(sitting: Sitting, status: Change) -> Change:
    """A retired card has no Details button, so the private view of the tracker lists the latest."""
    fight = sitting.channel.record.fight
    steps = await channels.recent_steps(sitting.database, sitting.call.channel, fight, SEARCHED_STEPS)
    options: dict[object, Option] = {}
    for step in reversed(steps):
        for number, report in reversed(list(enumerate(decode_entry(step.entry).reports))):
            is_spent = step.undone or (report.key in TURN_CARDS and not report.news)
            if not is_spent and with_details(report, step.id, number) != report:
                option = _option(f"{step.id}.{number}", redact(report, for_gm=False))
                options.setdefault(report.key if report.key and not report.news else option.id, option)
    if not options:
        return status
    recent = tuple(options.values())[:RECENT_CARDS]
    menu = Offer("Details of a recent card…", Press("table", DETAILS), options=recent)
    tracker, *others = status.outcome.reports
    reports = (replace(tracker, offers=(*tracker.offers, menu)), *others)
    return replace(status, outcome=replace(status.outcome, reports=reports))


async def show(sitting: Sitting, press: Press) -> Change:
    if press.values:
        step_id, _, place = press.values[0].partition(".")
        press = replace(press, ref=int(step_id) if step_id.isdecimal() else 0, option=place)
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


def _option(place: str, report: Report) -> Option:
    verdicts = [each.text for each in report.entries if isinstance(each, Verdict)]
    return Option(place, report.title or report.headline or "A card", ", ".join(verdicts))


def _has_more(entry: Entry) -> bool:
    match entry:
        case Roll():
            return entry.kind != "test" or any(term.label for term in entry.pool.base + entry.pool.modifiers)
        case MapView():
            # Always, or the button would tell players that the GM's holds more than theirs.
            return True
        case Note() | Section():
            return entry.folded
    return False
