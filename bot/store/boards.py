"""Which messages show each channel's latest cards. They lie outside undo, and no step writes them."""

from bot.store.database import Database, Statement


async def read(database: Database, channel: int) -> bytes | None:
    rows = await database.query("SELECT cards FROM boards WHERE channel = ?", channel)
    return rows[0][0] if rows else None


async def channels_behind(database: Database) -> list[int]:
    return [row[0] for row in await database.query("SELECT channel FROM boards WHERE behind")]


def save(channel: int, cards: bytes, *, behind: bool) -> Statement:
    return "INSERT OR REPLACE INTO boards (channel, cards, behind) VALUES (?, ?, ?)", (channel, cards, behind)


def prune() -> Statement:
    """A board goes with the last of its channel's log."""
    return "DELETE FROM boards WHERE NOT EXISTS (SELECT 1 FROM steps WHERE channel = boards.channel)", ()
