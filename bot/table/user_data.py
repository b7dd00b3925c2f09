"""/data: all that is stored about the caller, to take away or to erase."""

import re
from datetime import UTC, datetime
from typing import Any

import msgspec
from msgspec.structs import replace

from bot.model.character_requests import AskAboutData
from bot.model.people import Player
from bot.model.record import File, Note, Offer, Report
from bot.model.redaction import redact
from bot.model.requests import Press
from bot.model.wording import counted
from bot.store import channels, characters, macros, user_data
from bot.store.database import Statement
from bot.store.user_data import NOBODY, LoggedStep
from bot.table.sitting import Change, Sitting, decode_entry

ERASE = "erase"
SOMEONE = Player(NOBODY, "Someone")
# Well inside Discord's limit on a file's size, with the characters.
LOG_BYTES = 6_000_000
# The fields of a stored card that hold sentences. The others hold ids, which a name might resemble.
PROSE = frozenset({"title", "text", "secret", "by", "lines", "details", "footer"})
STAYS = (
    "Messages already posted in Discord, the latest fight's list of GMs and players, and the host's backups "
    "are not changed."
)


async def answer(sitting: Sitting, request: AskAboutData) -> Change:
    if request.verb == "export":
        return await _export(sitting)
    note = Note(
        "This deletes your saved characters and macros in every server, drops your private cards from the "
        "log, and takes your name out of the rest. It cannot be undone: "
        f"/data export first gives you a copy. {STAYS}"
    )
    button = Offer("Delete my data", Press("table", ERASE), style="danger")
    return sitting.reply(Report(title="Delete your data?", entries=(note,), offers=(button,), private=True))


async def erase(sitting: Sitting) -> Change:
    database, user = sitting.database, sitting.call.player.id
    own, saved = await characters.owned_by(database, user), await macros.owned_by(database, user)
    names, steps = {sitting.call.player.name}, 0
    writes = [statement for row in own for statement in characters.delete(row)]
    writes += [macros.delete(user, macro) for macro in saved]
    async for page in user_data.steps_by(database, user):
        names |= {decode_entry(step.entry).player.name for step in page}
        writes += [channels.delete_memo(step.id) for step in page]
        steps += len(page)
    spellings = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    anywhere = re.compile(rf"(?<!\w)(?:{spellings})(?!\w)")
    # Only where a card names a member, so that a nickname such as 5 cannot blot out other people's rolls.
    as_member = re.compile(
        rf"(?<=\bby )(?:{spellings})(?=$|[.)])|^(?:{spellings})(?= is (?:now|no longer) a GM)"
    )
    async for page in user_data.steps_beside(database, user):
        rewritten = (_anonymous(step, user, anywhere if step.user == user else as_member) for step in page)
        writes += filter(None, rewritten)
    # Not as this step's own writes, which would be logged under the name that was just erased.
    await database.commit(writes)
    done = Note(
        f"{counted(len(own), 'character')} and {counted(len(saved), 'macro')} are gone, "
        f"and {counted(steps, 'step')} of the log no longer name you. {STAYS}"
    )
    return sitting.reply(Report(title="Your data is deleted", entries=(done,), private=True, replaces=True))


async def _export(sitting: Sitting) -> Change:
    database, player = sitting.database, sitting.call.player
    own, saved = await characters.owned_by(database, player.id), await macros.owned_by(database, player.id)
    steps: list[dict[str, Any]] = []
    room = LOG_BYTES
    async for page in user_data.steps_by(database, player.id):
        steps += map(_exported, page)
        if (room := room - sum(len(step.entry) for step in page)) < 0:
            break
    content = {
        "user": {"id": str(player.id), "name": player.name},
        "characters": [msgspec.json.decode(row.saved) for row in own],
        "macros": [{"name": macro.name, "command": macro.command} for macro in saved],
        "steps": steps,
    }
    note = Note(
        f"{counted(len(own), 'character')}, {counted(len(saved), 'macro')}, "
        f"and {'your newest ' * (room < 0)}{counted(len(steps), 'step')} from the log."
    )
    file = File("nethits-data.json", msgspec.json.encode(content))
    return sitting.reply(Report(title="Your data", entries=(note,), files=(file,), private=True))


def _exported(step: LoggedStep) -> dict[str, Any]:
    """As a player saw it, since the log also holds the NPCs' numbers."""
    entry = decode_entry(step.entry)
    cards = (redact(report, for_gm=False) for report in entry.reports)
    return {
        "time": datetime.fromtimestamp(step.at, UTC).isoformat(timespec="seconds"),
        "channel": str(step.channel),
        "name": entry.player.name,
        "command": entry.command,
        "cards": [{"title": card.title, "private": card.private, "entries": card.entries} for card in cards],
    }


def _anonymous(step: LoggedStep, user: int, name: re.Pattern[str]) -> Statement | None:
    entry = decode_entry(step.entry)
    # An emptied card keeps its place, since a GM view button names a card by its number.
    reports = tuple(
        Report(title="", private=True)
        if report.private and step.user == user
        else replace(report, pings=tuple(each for each in report.pings if each.id != user))
        for report in entry.reports
    )
    entry = replace(entry, player=SOMEONE if step.user == user else entry.player, reports=reports)
    scrubbed = msgspec.json.encode(_without(name, msgspec.to_builtins(entry)))
    changed = step._replace(user=NOBODY if step.user == user else step.user, entry=scrubbed)
    return None if changed == step else user_data.rewrite_step(changed)


def _without(name: re.Pattern[str], value: Any, *, is_prose: bool = False) -> Any:
    if isinstance(value, dict):
        return {key: _without(name, inner, is_prose=key in PROSE) for key, inner in value.items()}
    if isinstance(value, list | tuple):
        return [_without(name, inner, is_prose=is_prose) for inner in value]
    return name.sub(SOMEONE.name, value) if is_prose and isinstance(value, str) else value
