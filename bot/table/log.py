"""/combat log, and the summary of a fight that has ended."""

import asyncio
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime

import msgspec
from msgspec import Raw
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
from bot.table.uploads import that_fit

RECENT_STEPS = 15
# More than are shown, or a short list would tell of steps that its reader may not see.
SEARCHED_STEPS = 150
# Enough for any real fight.
FILE_STEPS = 2500
STEPS_BETWEEN_PAUSES = 20
SUMMARY_NAMES = 12


@dataclass(frozen=True)
class _Step:
    at: float
    undone: bool
    entry: LogEntry

    @property
    def marks(self) -> str:
        return (" [undone]" if self.undone else "") + (" [GM override]" if self.entry.forced else "")


async def show(sitting: Sitting, request: ShowLog) -> Change:
    searched = FILE_STEPS if request.file else SEARCHED_STEPS
    steps = await _steps(sitting, searched, for_gm=sitting.context.caller.is_gm)
    if not steps:
        raise Refusal("Nothing has been played in this channel yet. /combat start begins a fight.")
    if request.file:
        return sitting.reply(await asyncio.to_thread(_as_file, steps, request.file))
    lines = (
        f"{step.entry.player.name}: {'; '.join(report.headline for report in step.entry.reports)}{step.marks}"
        for step in steps[-RECENT_STEPS:]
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
    attacks = Counter(blow.source for blow in blows if not blow.follows)
    for blow in blows:
        dealt[blow.source] += blow.boxes
    lines = tuple(
        f"{name}: {boxes} damage in {counted(attacks[name], 'attack')}"
        for name, boxes in dealt.most_common(SUMMARY_NAMES)
    )
    if lines:
        ending = ending.noting(Section("Damage dealt", lines))
    return ending.noting(Note("/combat log has the whole fight.", detail=True))


async def _steps(sitting: Sitting, count: int, *, for_gm: bool) -> list[_Step]:
    """With private replies left out, and the rest redacted for the reader."""
    fight = sitting.channel.record.fight
    stored = await channels.recent_steps(sitting.database, sitting.call.channel, fight, count)
    steps = []
    for number, step in enumerate(stored, 1):
        entry = decode_entry(step.entry)
        readable = (each for each in entry.reports if not each.private or (for_gm and each.veiled))
        if reports := tuple(redact(report, for_gm=for_gm) for report in readable):
            steps.append(_Step(step.at, bool(step.undone), replace(entry, reports=reports)))
        if number % STEPS_BETWEEN_PAUSES == 0:
            # Other channels get their turn.
            await asyncio.sleep(0)
    return steps


def _time(step: _Step) -> str:
    return datetime.fromtimestamp(step.at, UTC).isoformat(timespec="seconds")


def _as_file(steps: list[_Step], kind: str) -> Report:
    newest_first = reversed(list(enumerate(steps, 1)))
    if kind == "markdown":
        parts = that_fit(_markdown(number, step) for number, step in newest_first)
        file = File("fight.md", b"".join([b"# Fight log\n", *reversed(parts)]))
    else:
        parts = that_fit(_json(step) for _, step in newest_first)
        file = File("fight.json", msgspec.json.encode({"steps": [Raw(part) for part in reversed(parts)]}))
    report = Report(title=f"The log: {counted(len(parts), 'step')}", files=(file,), private=True)
    if left_out := len(steps) - len(parts):
        note = Note(f"Discord takes no larger file, so it leaves out the oldest {counted(left_out, 'step')}.")
        return replace(report, entries=(note,))
    return report


def _markdown(number: int, step: _Step) -> bytes:
    heading = f"## {number}. {escape(step.entry.player.name)}: {step.entry.command}{step.marks}"
    lines = ["", heading, "", _time(step)]
    for report in step.entry.reports:
        lines += ["", f"**{escape(report.title)}**", "", *(f"- {escape(text)}" for text in _facts(report))]
    return "".join(f"{line}\n" for line in lines).encode()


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


def _json(step: _Step) -> bytes:
    return msgspec.json.encode(
        {
            "time": _time(step),
            "by": step.entry.player.name,
            "command": step.entry.command,
            "undone": step.undone,
            "override": step.entry.forced,
            "cards": [{"title": report.title, "entries": report.entries} for report in step.entry.reports],
        }
    )
