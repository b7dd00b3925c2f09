"""Copies of the database: taken while the bot runs, and put back while it does not."""

import os
import shutil
import sqlite3
import stat
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

from bot.errors import Refusal
from bot.store.faults import StorageFault, naming_faults, refuse_folder
from bot.store.formats import format_of
from bot.store.lock import sole_use

COMPANIONS = ("-wal", "-shm")


@contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection]:
    """A connection that can neither create the file nor change it."""
    refuse_folder(path)
    if not path.is_file():
        raise Refusal(f"There is no database at {path}.")
    with naming_faults(), closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as opened:
        yield opened


def damage_in(connection: sqlite3.Connection) -> str:
    """SQLite's first complaint about the file, or nothing."""
    (verdict,) = connection.execute("PRAGMA integrity_check(1)").fetchone()
    return "" if verdict == "ok" else " ".join(verdict.split())


def dated(path: Path, purpose: str, folder: Path | None = None) -> Path:
    """An unused name such as nethits-backup-20260131-235959.db, by default beside the database."""
    stem = f"{path.stem}-{purpose}-{datetime.now(UTC):%Y%m%d-%H%M%S}"
    names = ((folder or path.parent) / f"{stem}{f'-{n}' if n > 1 else ''}.db" for n in count(1))
    return next(name for name in names if not name.exists())


def back_up(path: Path, copy: Path) -> None:
    """Write one moment of the database to a new file, which appears only once it is whole."""
    if copy.exists():
        raise Refusal(f"{copy} exists already, and a backup never overwrites. Give another name.")
    partial = copy.with_name(f"{copy.name}-partial")
    with reading(path) as source:
        copy.parent.mkdir(parents=True, exist_ok=True)
        partial.unlink(missing_ok=True)
        try:
            # The copy holds all that the database does, so it is no more readable, even while written.
            partial.touch(mode=stat.S_IMODE(path.stat().st_mode) | stat.S_IRUSR | stat.S_IWUSR)
            source.execute("VACUUM INTO ?", (str(partial),))
            with partial.open("rb+") as written:
                os.fsync(written.fileno())
            partial.replace(copy)
        finally:
            partial.unlink(missing_ok=True)


def restore(path: Path, copy: Path) -> Path | None:
    """Put a sound backup in the database's place. Returns where the replaced one was moved."""
    _require_sound(copy)
    path = path.resolve()
    with sole_use(path):
        incoming = dated(path, "incoming")
        back_up(copy, incoming)
        aside = dated(path, "replaced") if path.exists() else None
        if aside:
            shutil.copymode(path, incoming)
        # Left in place, the old file's write-ahead log would be played onto the new one.
        for suffix in ("", *COMPANIONS):
            old = Path(f"{path}{suffix}")
            if aside and old.exists():
                old.replace(f"{aside}{suffix}")
            old.unlink(missing_ok=True)
        incoming.replace(path)
    return aside


def _require_sound(copy: Path) -> None:
    try:
        with reading(copy) as source:
            if not format_of(source):
                raise Refusal(f"{copy} is empty, so it was not restored.")
            damage = damage_in(source)
    except StorageFault as fault:
        # Its own words would blame the live database.
        damage = str(fault.__cause__)
    if damage:
        raise Refusal(
            f"{copy} is damaged or unreadable ({damage}), so it was not restored. Try an older one."
        )
