"""Numbered migrations. The format version is SQLite's `user_version`."""

from importlib.resources import files

import aiosqlite

from bot.errors import Refusal


def migrations() -> list[str]:
    scripts = (each for each in (files("bot.store") / "migrations").iterdir() if each.name.endswith(".sql"))
    return [script.read_text(encoding="utf-8") for script in sorted(scripts, key=lambda each: each.name)]


async def migrate(connection: aiosqlite.Connection) -> None:
    ((version,),) = await connection.execute_fetchall("PRAGMA user_version")
    scripts = migrations()
    if version > len(scripts):
        raise Refusal(
            f"The database has format {version}, and this Nethits reads up to {len(scripts)}. "
            "Upgrade Nethits."
        )
    for number, script in enumerate(scripts[version:], start=version + 1):
        await connection.executescript(f"BEGIN;\n{script}\nPRAGMA user_version = {number};\nCOMMIT;")
