"""What can go wrong with the database file, in words for whoever must put it right."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bot.errors import Refusal

DAMAGED = "The database is damaged. The bot's host can put a backup in its place with nethits restore."
# A character and a party are all that two channels can write at once.
CHARACTER_RACE = "That character was changed elsewhere at the same moment. Nothing was saved: try again."
PARTY_RACE = "The party was changed in another thread at the same moment. Nothing was saved: see /party show."
CAUSES = {
    sqlite3.SQLITE_FULL: "The database's disk is full. The bot's host must free some space.",
    sqlite3.SQLITE_IOERR: "The database's disk is full or failing. The bot's host must check it.",
    sqlite3.SQLITE_BUSY: "The database is locked by another program. Try again in a moment.",
    sqlite3.SQLITE_READONLY: "The database is read-only. The bot's host must let the bot write to it.",
    sqlite3.SQLITE_CANTOPEN: "The database cannot be opened. Check its path and its folder's permissions.",
    sqlite3.SQLITE_CORRUPT: DAMAGED,
    sqlite3.SQLITE_NOTADB: f"The file is not a database, or its start is overwritten. {DAMAGED}",
}


class StorageFault(Refusal):
    """The file or its disk failed, through no fault of the request."""


@contextmanager
def naming_faults() -> Iterator[None]:
    """Turn SQLite's failures into faults. Its other errors are our bugs, and pass."""
    try:
        yield
    except sqlite3.Error as error:
        # The low byte of an extended result code is its family.
        if cause := CAUSES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF):
            raise StorageFault(cause) from error
        if isinstance(error, sqlite3.IntegrityError) and "characters." in str(error):
            raise Refusal(CHARACTER_RACE) from error
        if isinstance(error, sqlite3.IntegrityError) and "parties." in str(error):
            raise Refusal(PARTY_RACE) from error
        raise


def is_repeat(error: Exception) -> bool:
    """Whether a commit failed because its step is stored already."""
    return isinstance(error, sqlite3.IntegrityError) and "steps.id" in str(error)


def refuse_folder(path: Path) -> None:
    if path.is_dir():
        raise Refusal(f"{path} is a folder. Name the database's file, such as {path / 'nethits.db'}.")
