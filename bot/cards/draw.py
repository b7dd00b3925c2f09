"""Lays a report out: the outcome first, then the dice, then the arithmetic."""

from bot.cards.card import Card, Line, Span, Weight, line
from bot.cards.chart import chart_files, chart_lines
from bot.cards.rolls import roll_lines
from bot.cards.rows import row_lines
from bot.model.record import Chart, Entry, Note, Report, Roll, Row, Section, Tone, Verdict
from bot.model.redaction import redact

MARKS: dict[Tone, str] = {"warning": "⚠️ ", "waiting": "⏳ "}
ROOMY_ROWS = 30


def draw(report: Report, *, for_gm: bool) -> Card:
    report = redact(report, for_gm=for_gm)
    verdicts = [entry for entry in report.entries if isinstance(entry, Verdict)]
    title, kicker, tone = report.title, "", report.tone
    if verdicts:
        tones = {verdict.tone for verdict in verdicts}
        tone = "waiting" if "waiting" in tones else "bad" if "bad" in tones else verdicts[0].tone
    if len(verdicts) == 1:
        title, kicker = verdicts.pop().text, report.title
    compact = sum(isinstance(entry, Row) for entry in report.entries) > ROOMY_ROWS
    lines = [line(MARKS.get(verdict.tone, ""), Span(verdict.text, "bold")) for verdict in verdicts]
    for entry in report.entries:
        lines += _entry_lines(entry, compact)
    charts = (file for entry in report.entries if isinstance(entry, Chart) for file in chart_files(entry))
    return Card(
        title,
        tuple(lines),
        kicker,
        report.footer,
        tone,
        report.offers,
        report.pings,
        (*report.files, *charts),
    )


def _entry_lines(entry: Entry, compact: bool) -> list[Line]:
    match entry:
        case Roll():
            return roll_lines(entry)
        case Chart():
            return chart_lines(entry)
        case Row():
            return row_lines(entry, compact=compact)
        case Section():
            return [line(Span(entry.heading, "bold")), *(line(text) for text in entry.lines)]
        case Note():
            text = Span(f"{entry.text} {entry.secret}".strip(), "bold" if entry.tone == "bad" else "plain")
            weight = Weight.SMALL_PRINT if entry.detail else Weight.ESSENTIAL
            return [line(MARKS.get(entry.tone, ""), text, weight=weight)]
    return []
