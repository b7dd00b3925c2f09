"""A user's saved commands."""

from typing import NamedTuple

from bot.store.database import Database, Statement


class StoredMacro(NamedTuple):
    key: str
    name: str
    command: str  # as it was typed
    request: bytes  # what it asks for, packed


async def owned_by(database: Database, user: int) -> list[StoredMacro]:
    sql = "SELECT key, name, command, request FROM macros WHERE user = ? ORDER BY key"
    return [StoredMacro(*row) for row in await database.query(sql, user)]


def save(user: int, macro: StoredMacro) -> Statement:
    sql = "INSERT OR REPLACE INTO macros (user, key, name, command, request) VALUES (?, ?, ?, ?, ?)"
    return sql, (user, *macro)


def delete(user: int, macro: StoredMacro) -> Statement:
    return "DELETE FROM macros WHERE user = ? AND key = ?", (user, macro.key)
