"""The servers that stored channels belong to, and those that the bot has left."""

from bot.store.database import Database, Statement


async def known(database: Database) -> set[int]:
    return {row[0] for row in await database.query("SELECT DISTINCT server FROM channels WHERE server")}


async def departures(database: Database) -> dict[int, float]:
    """When the bot first missed each server."""
    return dict(await database.query("SELECT server, at FROM departures"))


async def channels_of(database: Database, server: int) -> list[int]:
    return [row[0] for row in await database.query("SELECT id FROM channels WHERE server = ?", server)]


def note_departure(server: int, now: float) -> Statement:
    return "INSERT INTO departures (server, at) VALUES (?, ?)", (server, now)


def drop_departure(server: int) -> Statement:
    return "DELETE FROM departures WHERE server = ?", (server,)


def forget(server: int) -> list[Statement]:
    return [("DELETE FROM used_characters WHERE server = ?", (server,)), drop_departure(server)]
