"""Saved characters, and which is active for a user in each server."""

from typing import NamedTuple

from bot.store.database import Database, Statement


class StoredCharacter(NamedTuple):
    id: int
    user: int
    key: str  # the folded name
    name: str
    saved: bytes
    channel: int | None = None  # where it is fighting
    lent: bytes | None = None  # its sheet as that fight took it
    revision: int = 0


_CHARACTERS = "SELECT id, user, key, name, saved, channel, lent, revision FROM characters"


async def owned_by(database: Database, user: int) -> list[StoredCharacter]:
    rows = await database.query(f"{_CHARACTERS} WHERE user = ? ORDER BY key", user)
    return [StoredCharacter(*row) for row in rows]


async def read(database: Database, character: int) -> StoredCharacter | None:
    rows = await database.query(f"{_CHARACTERS} WHERE id = ?", character)
    return StoredCharacter(*rows[0]) if rows else None


async def used_in(database: Database, user: int, server: int) -> list[int]:
    """The active one comes first."""
    sql = "SELECT character FROM used_characters WHERE user = ? AND server = ? ORDER BY serial DESC"
    return [row[0] for row in await database.query(sql, user, server)]


def insert(row: StoredCharacter) -> Statement:
    # A repeated delivery has the same id, and must fail as a repeat rather than as a race.
    sql = "INSERT INTO characters (id, user, key, name, saved) VALUES (?, ?, ?, ?, ?)"
    return f"{sql} ON CONFLICT (id) DO NOTHING", row[:5]


def update(row: StoredCharacter) -> Statement:
    """Fails unless the row is still at the revision that was read."""
    sql = (
        "UPDATE characters SET key = ?, name = ?, saved = ?, channel = ?, lent = ?, revision = ? WHERE id = ?"
    )
    return sql, (row.key, row.name, row.saved, row.channel, row.lent, row.revision + 1, row.id)


def activate(row: StoredCharacter, server: int) -> Statement:
    sql = "INSERT OR REPLACE INTO used_characters (user, server, character) VALUES (?, ?, ?)"
    return sql, (row.user, server, row.id)


def delete(row: StoredCharacter) -> list[Statement]:
    return [
        ("DELETE FROM characters WHERE id = ?", (row.id,)),
        ("DELETE FROM used_characters WHERE user = ? AND character = ?", (row.user, row.id)),
        ("DELETE FROM party_members WHERE user = ? AND character = ?", (row.user, row.id)),
        ("DELETE FROM write_backs WHERE character = ?", (row.id,)),
    ]
