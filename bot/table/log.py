"""/combat log, and the summary of a fight that has ended."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime

import msgspec
from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.markup import escape
from bot.model.record import File, Note, Report, Roll, Section, Verdict
from bot.model.redaction import redact
from bot.model.requests import ShowLog
from bot.model.terms import spelled
from bot.model.wording import counted
from bot.store import channels
from bot.table.sitting import Change, LogEntry, Sitting, decode_entry

RECENT_STEPS = 15
# Enough for any real fight, and well inside Discord's limit on a file's size.
FILE_STEPS = 2500
SUMMARY_NAMES = 12


@dataclass(frozen=True)
class _Step:
    at: float
    undone: bool
    entry: LogEntry

    @property
    def marks(self) -> str:
        return " [undone]" * self.undone + " [GM override]" * self.entry.forced


async def show(sitting: Sitting, request: ShowLog) -> Change:
    steps = await _steps(
        sitting, FILE_STEPS if request.file else RECENT_STEPS, for_gm=sitting.context.caller.is_gm
    )
    if not steps:
        raise Refusal("Nothing has been played in this channel yet. /combat start begins a fight.")
    if request.file:
        content = _markdown(steps).encode() if request.file == "markdown" else _json(steps)
        file = File("fight.md" if request.file == "markdown" else "fight.json", content)
        return sitting.reply(
            Report(title=f"The log: {counted(len(steps), 'step')}", files=(file,), private=True)
        )
    lines = (
        f"{step.entry.player.name}: {'; '.join(report.headline for report in step.entry.reports)}{step.marks}"
        for step in steps
    )
    hint = Note("For the whole fight, add file:markdown or file:json.", detail=True)
    return sitting.reply(Report(title="Recent steps", entries=(*map(Note, lines), hint), private=True))


async def with_summary(sitting: Sitting, ending: Change) -> Change:
    """Add who dealt what to the card that ends a fight."""
    steps = [step for step in await _steps(sitting, FILE_STEPS, for_gm=False) if not step.undone]
    # An amended card supersedes its earlier drawings.
    cards = {
        report.key or (step.at, n): report for step in steps for n, report in enumerate(step.entry.reports)
    }
    blows = [
        each
        for report in cards.values()
        for each in report.entries
        if isinstance(each, Verdict) and each.source
    ]
    dealt: Counter[str] = Counter()
    for blow in blows:
        dealt[blow.source] += blow.boxes
    lines = tuple(
        f"{name}: {boxes} damage in {counted(sum(blow.source == name for blow in blows), 'attack')}"
        for name, boxes in dealt.most_common(SUMMARY_NAMES)
    )
    report, *others = ending.outcome.reports
    summary = (
        *[Section("Damage dealt", lines)] * bool(lines),
        Note("/combat log has the whole fight.", detail=True),
    )
    reports = (replace(report, entries=report.entries + summary), *others)
    return replace(ending, outcome=replace(ending.outcome, reports=reports))


async def _steps(sitting: Sitting, count: int, *, for_gm: bool) -> list[_Step]:
    """With private replies left out, and the rest redacted for the reader."""
    fight, steps = sitting.channel.record.fight, []
    for stored in await channels.recent_steps(sitting.database, sitting.call.channel, fight, count):
        entry = decode_entry(stored.entry)
        if reports := tuple(redact(report, for_gm=for_gm) for report in entry.reports if not report.private):
            steps.append(_Step(stored.at, bool(stored.undone), replace(entry, reports=reports)))
    return steps


def _time(step: _Step) -> str:
    return datetime.fromtimestamp(step.at, UTC).isoformat(timespec="seconds")


def _markdown(steps: list[_Step]) -> str:
    lines = ["# Fight log"]
    for number, step in enumerate(steps, 1):
        lines += [
            "",
            f"## {number}. {escape(step.entry.player.name)}: {step.entry.command}{step.marks}",
            "",
            _time(step),
        ]
        for report in step.entry.reports:
            lines += [
                "",
                f"**{escape(report.title)}**",
                "",
                *(f"- {escape(text)}" for text in _facts(report)),
            ]
    return "\n".join(lines) + "\n"


def _facts(report: Report) -> Iterator[str]:
    for entry in report.entries:
        match entry:
            case Verdict():
                yield entry.text
            case Note():
                yield f"{entry.text} {entry.secret}".strip()
            case Section():
                yield from entry.lines
            case Roll():
                result = counted(entry.hits, "hit") if entry.hits is not None else entry.total
                faces, terms = (
                    " ".join(map(str, entry.faces)),
                    spelled(entry.pool.base + entry.pool.modifiers),
                )
                yield "; ".join(
                    filter(None, [f"{entry.by}, {entry.label or entry.kind}: {result}", faces, terms])
                )


def _json(steps: list[_Step]) -> bytes:
    listed = [
        {
            "time": _time(step),
            "by": step.entry.player.name,
            "command": step.entry.command,
            "undone": step.undone,
            "override": step.entry.forced,
            "cards": [{"title": report.title, "entries": report.entries} for report in step.entry.reports],
        }
        for step in steps
    ]
    return msgspec.json.encode({"steps": listed})
