"""Lays a report out: the outcome first, then the dice, then the arithmetic."""

from bot.cards.card import Card, Line, Span, line
from bot.cards.chart import chart_files, chart_lines
from bot.cards.rolls import roll_lines, working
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
    outcome = [line(MARKS.get(verdict.tone, ""), Span(verdict.text, "bold")) for verdict in verdicts]
    outcome += (each for entry in report.entries for each in _outcome_lines(entry, compact))
    dice = [each for entry in report.entries if isinstance(entry, Roll) for each in roll_lines(entry)]
    charts = (file for entry in report.entries if isinstance(entry, Chart) for file in chart_files(entry))
    return Card(
        title=title,
        lines=(*outcome, *[line()] * bool(outcome and dice), *dice),
        kicker=kicker,
        small_print=tuple(filter(None, map(_small_print, report.entries))),
        footer=report.footer,
        tone=tone,
        offers=report.offers,
        pings=report.pings,
        files=(*report.files, *charts),
    )


def _outcome_lines(entry: Entry, compact: bool) -> list[Line]:
    match entry:
        case Chart():
            return chart_lines(entry)
        case Row():
            return row_lines(entry, compact=compact)
        case Section():
            return [line(Span(entry.heading, "bold")), *(line(text) for text in entry.lines)]
        case Note() if not _is_small(entry):
            return [
                line(
                    MARKS.get(entry.tone, ""), Span(_whole(entry), "bold" if entry.tone == "bad" else "plain")
                )
            ]
    return []


def _small_print(entry: Entry) -> str:
    if isinstance(entry, Roll):
        return working(entry)
    return _whole(entry) if isinstance(entry, Note) and _is_small(entry) else ""


def _is_small(note: Note) -> bool:
    return note.detail and note.tone != "warning"


def _whole(note: Note) -> str:
    return f"{note.text} {note.secret}".strip()
