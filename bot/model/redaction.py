"""The one place where NPC numbers are taken out of what players see."""

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.map_view import MapView
from bot.model.record import Entry, Note, Report, Roll, Row, Section
from bot.model.step import RefusalWithButtons


def redact(report: Report, *, for_gm: bool) -> Report:
    if for_gm:
        return report
    if report.veiled:
        return Report(title="", private=True)
    return replace(
        report,
        entries=tuple(filter(None, map(_public, report.entries))),
        news=tuple(filter(None, map(_public, report.news))),
        offers=tuple([offer for offer in report.offers if not offer.veiled]),
    )


def public_map(view: MapView) -> MapView:
    return replace(
        view,
        tokens=tuple(token for token in view.tokens if not token.veiled),
        items=tuple(item for item in view.items if not item.veiled),
        is_dark=view.eyes is not None,
    )


def refusal_report(refusal: Refusal) -> Report:
    """A refusal as a report, so that it is redacted like any other."""
    offers = refusal.offers if isinstance(refusal, RefusalWithButtons) else ()
    note = Note(refusal.text, refusal.secret)
    return Report(title="", entries=(note,), offers=offers, tone="warning", private=True)


def _public(entry: Entry) -> Entry | None:
    match entry:
        case Roll() if entry.veiled:
            # An initiative total is the score, which is public; its dice and base are not.
            return Roll(
                kind=entry.kind,
                by=entry.by,
                label=entry.label,
                hits=entry.hits,
                total=entry.total,
                threshold=entry.threshold,
                # That there is a target number is no secret, but what it is would give armor away.
                tn=None if entry.tn is None else 0,
                glitch=entry.glitch,
                edge=entry.edge,
                veiled=True,
            )
        case Note():
            return replace(entry, secret="") if entry.text else None
        case Section() if entry.veiled:
            return None
        case Row() if entry.veiled:
            return replace(entry, bars=(), details="")
        case MapView():
            return public_map(entry)
    return entry
