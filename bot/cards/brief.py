"""The public card: the result, a line a target and the dice. The rest is behind Details."""

import re

from bot.cards.card import Card, Line, Span, line
from bot.cards.chart import chart_files, chart_lines
from bot.cards.draw import MARKS, drawn_offers, note_line, row_block, section_lines, tone_of
from bot.cards.glance import glance_lines
from bot.cards.pictures import picture_lines, picture_of
from bot.cards.verdicts import one_a_target
from bot.model.record import Chart, Note, Report, Roll, Row, Section, Verdict
from bot.model.redaction import redact

LONGEST_PARAGRAPH = 200
_FEW_WORDS = re.compile(r"[a-z]+( [a-z]+)?")


def brief(report: Report) -> Card:
    report = redact(report, for_gm=False)
    verdicts = one_a_target([each for each in report.entries if isinstance(each, Verdict)])
    rolls = [each for each in report.entries if isinstance(each, Roll)]
    rows = [each for each in report.entries if isinstance(each, Row)]
    notes = dict.fromkeys(each for each in report.entries if isinstance(each, Note) and not each.folded)
    small_print = [note for note in notes if note.detail and note.tone != "warning"]
    said = [note for note in notes if note not in small_print]

    if len(verdicts) == 1:
        title, kicker = verdicts[0].text, report.title
        if aftermath := _take_aftermath(verdicts[0], said):
            said.insert(0, Note(f"{verdicts[0].target} is {aftermath}."))
        lines = []
        doer, _, how = kicker.partition(" · ")
        if how and doer in title:
            # The headline says who, so the rest of what was tried is small print.
            kicker = ""
            if untold := _untold(how, title):
                small_print.insert(0, Note(untold))
    else:
        title, kicker = report.title, ""
        lines = [_verdict_line(each, _take_aftermath(each, said)) for each in verdicts]
    lines += row_block(rows)
    lines += map(note_line, _run_on(said))
    files = list(report.files)
    for entry in report.entries:
        if isinstance(entry, Section) and not entry.folded:
            lines += section_lines(entry)
        elif isinstance(entry, Chart):
            lines += chart_lines(entry)
            files += chart_files(entry)
    picture = picture_of(report)
    return Card(
        title=title,
        lines=(*lines, *picture_lines(picture), *glance_lines(rolls, title, kicker)),
        kicker=kicker,
        small_print=_small_print(small_print),
        footer=report.footer,
        tone=tone_of(verdicts) if verdicts else report.tone,
        offers=drawn_offers(report),
        pings=report.pings,
        files=tuple(files),
        picture=picture,
    )


def _untold(how: str, headline: str) -> str:
    """Under “Ash materializes”, the action's name says nothing new."""
    spaced = f" {headline.lower()}"
    return " · ".join(part for part in how.split(" · ") if f" {part.lower()}" not in spaced)


def _untold_aftermath(verdict: Verdict) -> str:
    return "" if verdict.text.endswith(verdict.aftermath) else verdict.aftermath


def _take_aftermath(verdict: Verdict, said: list[Note]) -> str:
    """How its target is left. A short note on that moves here from `said`: `knocked prone and wounded`."""
    aftermath = _untold_aftermath(verdict)
    lead = f"{verdict.target} is "
    for note in said if aftermath else ():
        if note.tone == "plain" and note.whole.startswith(lead):
            state = note.whole.removeprefix(lead).removesuffix(".")
            if _FEW_WORDS.fullmatch(state):
                said.remove(note)
                return f"{state} and {aftermath}"
    return aftermath


def _verdict_line(verdict: Verdict, aftermath: str) -> Line:
    told = Span(verdict.text, "bold" if verdict.tone in ("bad", "waiting") else "plain")
    return line(MARKS.get(verdict.tone, ""), told, f" · {aftermath}" if aftermath else "")


def _small_print(notes: list[Note]) -> tuple[str, ...]:
    """One paragraph, which takes less room than a line for each."""
    text = ""
    for note in notes:
        gap = " " if text.endswith(".") else " · "
        text += gap + note.whole if text else note.whole
    return (text,) if text else ()


def _run_on(notes: list[Note]) -> list[Note]:
    """Plain sentences run on as one paragraph. One that needs attention has a line of its own."""
    paragraphs: list[Note] = []
    for note in notes:
        last = paragraphs[-1] if paragraphs else None
        if last and last.tone == note.tone == "plain" and _may_run_on(last.whole, note.whole):
            paragraphs[-1] = Note(f"{last.whole} {note.whole}")
        else:
            paragraphs.append(note)
    return paragraphs


def _may_run_on(paragraph: str, sentence: str) -> bool:
    return paragraph.endswith(".") and len(paragraph) + len(sentence) < LONGEST_PARAGRAPH
