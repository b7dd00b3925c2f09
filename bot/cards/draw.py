"""The whole card, as Details and private replies show it: the outcome, then each roll over its sum."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime

from bot.cards.card import Card, Line, Span, Weight, line
from bot.cards.chart import chart_files, chart_lines
from bot.cards.pictures import picture_lines, picture_of
from bot.cards.rolls import roll_lines
from bot.cards.rows import row_lines
from bot.model.record import Chart, Note, Offer, Report, Roll, Row, Section, Tone, Verdict
from bot.model.redaction import redact

MARKS: dict[Tone, str] = {"warning": "⚠️ ", "waiting": "⏳ "}
ROOMY_ROWS = 30
# A command and the word after it, which may be its subcommand.
_COMMAND = re.compile(r"(?<!\S)(/[a-z]+(?: [a-z]+\b(?!:))?)")


def draw(report: Report, *, for_gm: bool) -> Card:
    report = redact(report, for_gm=for_gm)
    verdicts: list[Verdict] = []
    outcome: list[Line] = []
    working: list[Line] = []
    small_print, files = [], list(report.files)
    compact = [*map(type, report.entries)].count(Row) > ROOMY_ROWS
    for entry in report.entries:
        match entry:
            case Roll():
                working += roll_lines(entry)
            case Note() if entry.detail and entry.folded:
                working.append(line(Span(entry.whole, "italic"), weight=Weight.DETAIL))
            case Note() if entry.detail and entry.tone != "warning":
                small_print.append(entry.whole)
            case Note():
                outcome.append(note_line(entry))
            case Verdict():
                verdicts.append(entry)
            case Row():
                outcome += row_lines(entry, compact=compact)
            case Section():
                outcome += section_lines(entry)
            case Chart():
                outcome += chart_lines(entry)
                files += chart_files(entry)
    title, kicker = report.title, ""
    if len(verdicts) == 1:
        title, kicker = verdicts[0].text, report.title
    else:
        outcome[:0] = [line(MARKS.get(each.tone, ""), Span(each.text, "bold")) for each in verdicts]
    picture = picture_of(report)
    return Card(
        title=title,
        lines=(*outcome, *picture_lines(picture), *working),
        kicker=kicker,
        small_print=tuple(filter(None, small_print)),
        footer=" · ".join(filter(None, [report.footer, report.game])),
        tone=tone_of(verdicts) if verdicts else report.tone,
        offers=drawn_offers(report),
        pings=report.pings,
        files=tuple(files),
        picture=picture,
    )


def drawn_offers(report: Report) -> tuple[Offer, ...]:
    return tuple(offer for offer in report.offers if not offer.in_panel)


def note_line(note: Note) -> Line:
    if note.moment:
        in_utc = f"{datetime.fromtimestamp(note.moment, UTC):%Y-%m-%d %H:%M:%S} UTC"
        return line(MARKS.get(note.tone, ""), f"{note.whole} at ", Span(in_utc, moment=note.moment), ".")
    return line(MARKS.get(note.tone, ""), Span(note.whole, "bold" if note.tone == "bad" else "plain"))


def section_lines(section: Section) -> list[Line]:
    lines = map(_with_commands if section.names_commands else line, section.lines)
    return [line(Span(section.heading, "bold")), *lines]


def _with_commands(text: str) -> Line:
    return line(*(Span(part, command=bool(_COMMAND.fullmatch(part))) for part in _COMMAND.split(text)))


def row_block(rows: Sequence[Row]) -> list[Line]:
    return [each for row in rows for each in row_lines(row, compact=len(rows) > ROOMY_ROWS)]


def tone_of(verdicts: Sequence[Verdict]) -> Tone:
    tones = [verdict.tone for verdict in verdicts]
    return "waiting" if "waiting" in tones else "bad" if "bad" in tones else tones[0]
