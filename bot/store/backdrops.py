"""The picture and floor plan of each imported map, stored once, and the channels that have used it."""

from typing import NamedTuple

from bot.store.database import Database, Statement


class Backdrop(NamedTuple):
    id: str
    user: int  # who imported it, or 0 once they have deleted their data
    at: float
    plan: bytes
    picture: bytes


class Listed(NamedTuple):
    id: str
    at: float
    size: int


class Use(NamedTuple):
    backdrop: str
    channel: int
    at: float


_SIZE = "length(plan) + length(picture)"


async def picture(database: Database, backdrop: str) -> bytes:
    rows = await database.query("SELECT picture FROM backdrops WHERE id = ?", backdrop)
    return rows[0][0] if rows else b""


async def plan(database: Database, backdrop: str) -> bytes | None:
    rows = await database.query("SELECT plan FROM backdrops WHERE id = ?", backdrop)
    return rows[0][0] if rows else None


async def owned_by(database: Database, user: int) -> list[Listed]:
    rows = await database.query(f"SELECT id, at, {_SIZE} FROM backdrops WHERE user = ? ORDER BY at", user)
    return [Listed(*row) for row in rows]


async def total_size(database: Database) -> int:
    ((size,),) = await database.query(f"SELECT total({_SIZE}) FROM backdrops")
    return int(size)


async def uses(database: Database, user: int | None = None) -> list[Use]:
    """Of one user's backdrops, or of all."""
    joined = "SELECT backdrop, channel, backdrop_uses.at FROM backdrop_uses JOIN backdrops ON id = backdrop"
    return [Use(*row) for row in await database.query(f"{joined} WHERE user = coalesce(?, user)", user)]


def save(backdrop: Backdrop) -> Statement:
    return "INSERT OR REPLACE INTO backdrops (id, user, at, plan, picture) VALUES (?, ?, ?, ?, ?)", backdrop


def note_use(use: Use) -> Statement:
    return "INSERT OR REPLACE INTO backdrop_uses (backdrop, channel, at) VALUES (?, ?, ?)", use


def drop_use(use: Use) -> Statement:
    """Unless the channel has taken it up again meanwhile."""
    return "DELETE FROM backdrop_uses WHERE backdrop = ? AND channel = ? AND at = ?", use


def prune() -> Statement:
    in_use = "SELECT backdrop FROM backdrop_uses UNION SELECT backdrop FROM prepared"
    return f"DELETE FROM backdrops WHERE id NOT IN ({in_use})", ()


def disown(user: int) -> Statement:
    """The walls stay, for the fights that stand on them."""
    return "UPDATE backdrops SET user = 0, picture = x'' WHERE user = ?", (user,)
