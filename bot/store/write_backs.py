"""What the latest fights changed on each saved character, so that its owner can take it back."""

from typing import NamedTuple

from bot.store.database import Database, Statement


class WriteBack(NamedTuple):
    character: int
    step: int
    at: float
    old_sheet: bytes
    new_sheet: bytes


async def of_character(database: Database, character: int) -> list[WriteBack]:
    """The latest first."""
    columns = "character, step, at, old_sheet, new_sheet"
    sql = f"SELECT {columns} FROM write_backs WHERE character = ? ORDER BY rowid DESC"
    return [WriteBack(*row) for row in await database.query(sql, character)]


def insert(row: WriteBack) -> Statement:
    return "INSERT INTO write_backs (character, step, at, old_sheet, new_sheet) VALUES (?, ?, ?, ?, ?)", row


def delete(row: WriteBack) -> Statement:
    return "DELETE FROM write_backs WHERE character = ? AND step = ?", (row.character, row.step)
