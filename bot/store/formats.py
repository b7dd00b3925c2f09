"""The numbered formats of the database. A file's own is SQLite's `user_version`."""

import sqlite3
from importlib.resources import files

from bot.errors import Refusal


def migrations() -> list[str]:
    """The first script makes format 1, and each later one the next."""
    scripts = (each for each in (files("bot.store") / "migrations").iterdir() if each.name.endswith(".sql"))
    return [script.read_text(encoding="utf-8") for script in sorted(scripts, key=lambda each: each.name)]


def format_of(connection: sqlite3.Connection) -> int:
    """0 for a new file. A newer Nethits's file, or another program's, is refused."""
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    tables = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
    if version > (newest := len(migrations())):
        raise Refusal(
            f"The database has the newer format {version}, and this Nethits reads up to {newest}. "
            "Upgrade Nethits."
        )
    if (tables or version) and not (version > 0 and "channels" in tables):
        raise Refusal("The file is another program's database, so it was left alone. Use another path.")
    return version
