"""The rows of the log, and the memos, that concern one user."""

from collections.abc import AsyncIterator
from typing import NamedTuple

from bot.store.database import Database, Statement

PAGE = 200
SEARCHED_AT_ONCE = 2000


class LoggedStep(NamedTuple):
    serial: int
    id: int
    channel: int
    fight: int
    user: int
    at: float
    entry: bytes


class StoredMemo(NamedTuple):
    id: int
    channel: int
    user: int | None  # whose step made it, if that was logged
    memo: bytes


_STEPS = "SELECT serial, id, channel, fight, user, at, entry FROM steps"


async def steps_by(database: Database, user: int) -> AsyncIterator[list[LoggedStep]]:
    """Newest first, a page at a time, so that other steps' queries get their turn."""
    before = 1 << 62
    sql = f"{_STEPS} WHERE user = ? AND serial < ? ORDER BY serial DESC LIMIT {PAGE}"
    while page := [LoggedStep(*row) for row in await database.query(sql, user, before)]:
        yield page
        before = page[-1].serial


async def fights_naming(database: Database, user: int, mark: bytes) -> set[tuple[int, int]]:
    """The channel and fight of every step that the user took, or whose entry holds `mark`."""
    ends = "SELECT (SELECT min(serial) FROM steps), (SELECT max(serial) FROM steps)"
    ((first, last),) = await database.query(ends)
    naming = "user = ? OR instr(entry, ?)"
    sql = f"SELECT DISTINCT +channel, fight FROM steps WHERE serial BETWEEN ? AND ? AND ({naming})"
    found: set[tuple[int, int]] = set()
    for start in range(first or 0, (last or 0) + 1, SEARCHED_AT_ONCE):
        found.update(await database.query(sql, start, start + SEARCHED_AT_ONCE - 1, user, mark))
    return found


async def steps_of_fight(database: Database, channel: int, fight: int) -> AsyncIterator[list[LoggedStep]]:
    after = 0
    sql = f"{_STEPS} WHERE channel = ? AND fight = ? AND serial > ? ORDER BY serial LIMIT {PAGE}"
    while page := [LoggedStep(*row) for row in await database.query(sql, channel, fight, after)]:
        yield page
        after = page[-1].serial


async def memos(database: Database) -> AsyncIterator[list[StoredMemo]]:
    after = 0
    joined = "SELECT id, memos.channel, user, memo FROM memos LEFT JOIN steps USING (id)"
    sql = f"{joined} WHERE memos.id > ? ORDER BY memos.id LIMIT {PAGE}"
    while page := [StoredMemo(*row) for row in await database.query(sql, after)]:
        yield page
        after = page[-1].id


def rewrite_step(step: LoggedStep) -> Statement:
    return "UPDATE steps SET user = ?, entry = ? WHERE id = ?", (step.user, step.entry, step.id)
