"""Brings a database to today's format, after a backup."""

import logging
import sqlite3
from contextlib import closing
from pathlib import Path

from bot.store.backup import back_up, dated
from bot.store.formats import format_of, migrations
from bot.store.rewrites import SQL_FUNCTIONS

log = logging.getLogger(__name__)


def upgrade_script(version: int) -> str:
    """One transaction, so that a failed upgrade leaves a file that the old release still reads."""
    scripts = migrations()
    return "\n".join(["BEGIN;", *scripts[version:], f"PRAGMA user_version = {len(scripts)};", "COMMIT;"])


def migrate(path: Path) -> None:
    with closing(sqlite3.connect(path)) as connection:
        version = format_of(connection)
        if version == len(migrations()):
            return
        if version:
            copy = dated(path, f"format{version}")
            back_up(path, copy)
            log.info("Upgrading the database from format %s. The old one is kept as %s", version, copy)
        for name, function in SQL_FUNCTIONS.items():
            connection.create_function(name, 1, function)
        connection.executescript(upgrade_script(version))
