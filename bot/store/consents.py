"""The GMs who may bring a user's saved characters into a fight."""

from bot.model.people import Player
from bot.store.database import Database, Statement


async def given_by(database: Database, user: int) -> list[Player]:
    """The latest first."""
    sql = "SELECT gm, gm_name FROM consents WHERE user = ? ORDER BY rowid DESC"
    return [Player(*row) for row in await database.query(sql, user)]


def give(user: int, gm: Player) -> Statement:
    return "INSERT OR REPLACE INTO consents (user, gm, gm_name) VALUES (?, ?, ?)", (user, gm.id, gm.name)


def withdraw(user: int, gm: int) -> Statement:
    return "DELETE FROM consents WHERE user = ? AND gm = ?", (user, gm)


def delete_all(user: int) -> Statement:
    """Those that the user gave, and those that they were given."""
    return "DELETE FROM consents WHERE user = ? OR gm = ?", (user, user)
