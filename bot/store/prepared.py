"""What a GM has prepared: encounters, and NPCs."""

from typing import Literal, NamedTuple

from bot.store.database import Database, Statement

Kind = Literal["encounter", "npc"]


class Prepared(NamedTuple):
    """All but what is saved, so that listing hundreds is quick."""

    user: int
    kind: Kind
    key: str  # the folded name
    name: str
    rules: str
    summary: str
    backdrop: str = ""


_COLUMNS = "user, kind, key, name, rules, summary, backdrop"
_ONE = "user = ? AND kind = ? AND key = ?"


async def owned_by(database: Database, user: int, kind: Kind) -> list[Prepared]:
    sql = f"SELECT {_COLUMNS} FROM prepared WHERE user = ? AND kind = ? ORDER BY key"
    return [Prepared(*row) for row in await database.query(sql, user, kind)]


async def read(database: Database, row: Prepared) -> bytes | None:
    rows = await database.query(f"SELECT saved FROM prepared WHERE {_ONE}", row.user, row.kind, row.key)
    return rows[0][0] if rows else None


async def read_all(database: Database, user: int, kind: Kind) -> dict[str, bytes]:
    """By name."""
    sql = "SELECT name, saved FROM prepared WHERE user = ? AND kind = ? ORDER BY key"
    return {row[0]: row[1] for row in await database.query(sql, user, kind)}


def save(row: Prepared, saved: bytes) -> Statement:
    sql = f"INSERT OR REPLACE INTO prepared ({_COLUMNS}, saved) VALUES (?, ?, ?, ?, ?, ?, ?, ?)"
    return sql, (*row, saved)


def delete(row: Prepared) -> Statement:
    return f"DELETE FROM prepared WHERE {_ONE}", (row.user, row.kind, row.key)


def delete_all(user: int) -> Statement:
    return "DELETE FROM prepared WHERE user = ?", (user,)
