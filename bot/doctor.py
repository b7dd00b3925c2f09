"""`nethits doctor`: checks the settings and the database. It changes neither, and stays offline."""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from bot.errors import Refusal
from bot.model.wording import counted
from bot.settings import load_settings
from bot.store.backup import damage_in, reading
from bot.store.faults import DAMAGED, StorageFault, refuse_folder
from bot.store.formats import format_of, migrations
from bot.table.channel import decode_record, decode_state

MEGABYTE = 1 << 20
LEAST_FREE_MEGABYTES = 100


class Finding(NamedTuple):
    ok: bool
    text: str


def examine(database_path: Path | None) -> int:
    """Print a line for each check. Returns the exit status."""
    healthy = True
    try:
        for finding in _findings(database_path):
            print(f"{'ok' if finding.ok else 'PROBLEM':8}{finding.text}")
            healthy &= finding.ok
    except Refusal as refusal:
        print(f"PROBLEM {refusal.text}")
        return 1
    return 0 if healthy else 1


def _findings(database_path: Path | None) -> Iterator[Finding]:
    settings = load_settings()
    yield Finding(True, "The settings can be read.")
    yield (
        Finding(True, "DISCORD_TOKEN is set. Only nethits run can tell whether Discord accepts it.")
        if settings.token
        else Finding(False, "DISCORD_TOKEN is not set. Put it in the environment or in .env.")
    )
    path = (database_path or settings.database_path).resolve()
    refuse_folder(path)
    yield from _place(path)
    if not path.exists():
        yield Finding(True, "There is no database yet. The first run makes it.")
        return
    with reading(path) as connection:
        yield from _contents(connection)


def _place(path: Path) -> Iterator[Finding]:
    folder = next(each for each in path.parents if each.exists())
    writable = folder.is_dir() and all(os.access(each, os.W_OK) for each in (folder, path) if each.exists())
    yield Finding(writable, f"The database {path} {'can' if writable else 'cannot'} be written.")
    free = shutil.disk_usage(folder).free // MEGABYTE
    yield Finding(free >= LEAST_FREE_MEGABYTES, f"Its disk has {free:,} MB free.")


def _contents(connection: sqlite3.Connection) -> Iterator[Finding]:
    version = format_of(connection)
    if damage := damage_in(connection):
        raise StorageFault(f"{DAMAGED} SQLite says: {damage}")
    yield Finding(True, "It passes SQLite's integrity check.")
    if version < len(migrations()):
        yield Finding(True, f"It has format {version}. The next run backs it up and upgrades it.")
        return
    yield Finding(True, f"It has format {version}, which is current.")
    present = "SELECT state FROM states WHERE channel = channels.id ORDER BY depth DESC LIMIT 1"
    in_play = 0
    for channel, record, state in connection.execute(f"SELECT id, record, ({present}) FROM channels"):
        try:
            decode_record(record)
            in_play += bool(state and decode_state(state).in_play)
        except StorageFault as fault:
            yield Finding(False, f"The fight in channel {channel} is damaged: {fault.__cause__}")
    yield Finding(True, f"It holds {counted(in_play, 'readable fight')} in progress.")
