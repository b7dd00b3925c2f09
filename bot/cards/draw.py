"""Lays a report out: the outcome first, then the dice, then the arithmetic."""

from bot.cards.card import Card, Line, Span, line
from bot.cards.chart import chart_files, chart_lines
from bot.cards.rolls import roll_lines, working
from bot.cards.rows import row_lines
from bot.model.record import Chart, Note, Report, Roll, Row, Section, Tone, Verdict
from bot.model.redaction import redact

MARKS: dict[Tone, str] = {"warning": "⚠️ ", "waiting": "⏳ "}
ROOMY_ROWS = 30
GAP = line()


def draw(report: Report, *, for_gm: bool) -> Card:
    return lay_out(redact(report, for_gm=for_gm))


def lay_out(report: Report) -> Card:
    """All of the report is shown, so it must be redacted for its reader already."""
    verdicts: list[Verdict] = []
    outcome: list[Line] = []
    dice: list[Line] = []
    small_print, files = [], list(report.files)
    compact = [*map(type, report.entries)].count(Row) > ROOMY_ROWS
    for entry in report.entries:
        match entry:
            case Roll():
                dice += roll_lines(entry)
                small_print.append(working(entry))
            case Note() if entry.detail and entry.tone != "warning":
                small_print.append(_whole(entry))
            case Note():
                said = Span(_whole(entry), "bold" if entry.tone == "bad" else "plain")
                outcome.append(line(MARKS.get(entry.tone, ""), said))
            case Verdict():
                verdicts.append(entry)
            case Row():
                outcome += row_lines(entry, compact=compact)
            case Section():
                outcome += [line(Span(entry.heading, "bold")), *map(line, entry.lines)]
            case Chart():
                outcome += chart_lines(entry)
                files += chart_files(entry)
    title, kicker = report.title, ""
    if len(verdicts) == 1:
        title, kicker = verdicts[0].text, report.title
    else:
        outcome[:0] = [line(MARKS.get(each.tone, ""), Span(each.text, "bold")) for each in verdicts]
    return Card(
        title=title,
        lines=(*outcome, *([GAP] if outcome and dice else []), *dice),
        kicker=kicker,
        small_print=tuple(filter(None, small_print)),
        footer=report.footer,
        tone=_tone_of(verdicts) if verdicts else report.tone,
        offers=tuple(offer for offer in report.offers if not offer.in_panel),
        pings=report.pings,
        files=tuple(files),
    )


def _tone_of(verdicts: list[Verdict]) -> Tone:
    tones = [verdict.tone for verdict in verdicts]
    return "waiting" if "waiting" in tones else "bad" if "bad" in tones else tones[0]


def _whole(note: Note) -> str:
    return f"{note.text} {note.secret}".strip()
