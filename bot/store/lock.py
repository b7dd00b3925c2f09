"""Keeps a second Nethits off a database, where each would overwrite the other's steps."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from bot.errors import Refusal
from bot.store.faults import naming_faults, refuse_folder


@contextmanager
def sole_use(path: Path) -> Iterator[None]:
    """SQLite's own lock on an empty file beside it: portable, and gone when its process dies."""
    refuse_folder(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    with naming_faults():
        lock = sqlite3.connect(f"{path.resolve()}-lock", timeout=0.5, isolation_level=None)
    with closing(lock):
        with naming_faults():
            _take(lock, path)
        yield


def _take(lock: sqlite3.Connection, path: Path) -> None:
    try:
        lock.execute("PRAGMA journal_mode = OFF")
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        raise Refusal(
            f"Another Nethits is already using the database {path}. Stop it first, or use another file."
        ) from None
