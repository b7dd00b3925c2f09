"""The rows of the log that concern one user."""

from collections.abc import AsyncIterator
from typing import NamedTuple

from bot.store.database import Database, Statement

PAGE = 200
NOBODY = 0


class LoggedStep(NamedTuple):
    serial: int
    id: int
    channel: int
    fight: int
    user: int
    at: float
    entry: bytes


_STEPS = "SELECT serial, id, channel, fight, user, at, entry FROM steps"


async def steps_by(database: Database, user: int) -> AsyncIterator[list[LoggedStep]]:
    """Newest first, a page at a time, so that other steps' queries get their turn."""
    before = 1 << 62
    sql = f"{_STEPS} WHERE user = ? AND serial < ? ORDER BY serial DESC LIMIT {PAGE}"
    while page := [LoggedStep(*row) for row in await database.query(sql, user, before)]:
        yield page
        before = page[-1].serial


async def steps_beside(database: Database, user: int) -> AsyncIterator[list[LoggedStep]]:
    """Every step of each fight that the user took a step in."""
    sql = "SELECT DISTINCT channel, fight FROM steps WHERE user = ?"
    for channel, fight in await database.query(sql, user):
        after = 0
        sql = f"{_STEPS} WHERE channel = ? AND fight = ? AND serial > ? ORDER BY serial LIMIT {PAGE}"
        while page := [LoggedStep(*row) for row in await database.query(sql, channel, fight, after)]:
            yield page
            after = page[-1].serial


def rewrite_step(step: LoggedStep) -> Statement:
    return "UPDATE steps SET user = ?, entry = ? WHERE id = ?", (step.user, step.entry, step.id)
