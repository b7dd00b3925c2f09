"""A channel's rows: its record, its undo stack, its log and its memos."""

from typing import NamedTuple

from bot.store.database import Database, Statement

UNDO_DEPTH = 60
MEMO_SECONDS = 7 * 86400


class StoredState(NamedTuple):
    depth: int
    step: int
    state: bytes


class StoredStep(NamedTuple):
    id: int
    fight: int
    at: float
    undone: bool
    entry: bytes


_STEPS = "SELECT id, fight, at, undone, entry FROM steps"


async def read_record(database: Database, channel: int) -> bytes | None:
    rows = await database.query("SELECT record FROM channels WHERE id = ?", channel)
    return rows[0][0] if rows else None


def save_record(
    channel: int, record: bytes, due: float | None, server: int, starter: int | None
) -> Statement:
    sql = "INSERT OR REPLACE INTO channels (id, record, due, server, starter) VALUES (?, ?, ?, ?, ?)"
    return sql, (channel, record, due, server, starter)


async def all_channels(database: Database) -> list[int]:
    return [row[0] for row in await database.query("SELECT id FROM channels")]


async def count_started_by(database: Database, user: int) -> int:
    return int((await database.query("SELECT count(*) FROM channels WHERE starter = ?", user))[0][0])


async def started_by(database: Database, user: int) -> list[tuple[int, bytes, float]]:
    """Each channel's id, record and time of its last step, the longest idle first."""
    last_step = "SELECT coalesce(max(at), 0) FROM steps WHERE channel = channels.id"
    sql = f"SELECT id, record, ({last_step}) AS played FROM channels WHERE starter = ? ORDER BY played"
    return await database.query(sql, user)


async def channels_idle_since(database: Database, moment: float) -> list[int]:
    """Those that hold a state, and have had no step since."""
    state = "SELECT 1 FROM states WHERE channel = channels.id"
    step = "SELECT 1 FROM steps WHERE channel = channels.id AND at >= ?"
    sql = f"SELECT id FROM channels WHERE EXISTS ({state}) AND NOT EXISTS ({step})"
    return [row[0] for row in await database.query(sql, moment)]


async def ended_channels_with_history(database: Database) -> list[int]:
    """Those that no open fight is counted for, and that hold more than their present state."""
    earlier = "SELECT 1 FROM states WHERE channel = channels.id LIMIT 1 OFFSET 1"
    sql = f"SELECT id FROM channels WHERE starter IS NULL AND EXISTS ({earlier})"
    return [row[0] for row in await database.query(sql)]


async def has_step_since(database: Database, channel: int, moment: float) -> bool:
    sql = "SELECT 1 FROM steps WHERE channel = ? AND at >= ? LIMIT 1"
    return bool(await database.query(sql, channel, moment))


async def channels_due(database: Database, now: float) -> list[int]:
    return [row[0] for row in await database.query("SELECT id FROM channels WHERE due <= ?", now)]


async def newest_states(database: Database, channel: int, count: int) -> list[StoredState]:
    sql = "SELECT depth, step, state FROM states WHERE channel = ? ORDER BY depth DESC LIMIT ?"
    return [StoredState(*row) for row in await database.query(sql, channel, count)]


async def all_states(database: Database, channel: int) -> list[StoredState]:
    return await newest_states(database, channel, -1)


def rewrite_state(channel: int, depth: int, state: bytes) -> Statement:
    return "UPDATE states SET state = ? WHERE channel = ? AND depth = ?", (state, channel, depth)


def delete_states(channel: int) -> Statement:
    return "DELETE FROM states WHERE channel = ?", (channel,)


def push_state(channel: int, stored: StoredState, *, final: bool) -> list[Statement]:
    """After a `final` state, nothing earlier can be restored."""
    return [
        ("INSERT INTO states (channel, depth, step, state) VALUES (?, ?, ?, ?)", (channel, *stored)),
        (
            "DELETE FROM states WHERE channel = ? AND depth < ?",
            (channel, stored.depth - (0 if final else UNDO_DEPTH)),
        ),
    ]


def pop_state(channel: int, stored: StoredState) -> list[Statement]:
    return [
        ("DELETE FROM states WHERE channel = ? AND depth = ?", (channel, stored.depth)),
        ("UPDATE steps SET undone = 1 WHERE id = ?", (stored.step,)),
    ]


def log_step(step: int, channel: int, fight: int, user: int, at: float, entry: bytes) -> Statement:
    sql = "INSERT INTO steps (id, channel, fight, user, at, entry) VALUES (?, ?, ?, ?, ?, ?)"
    return sql, (step, channel, fight, user, at, entry)


async def read_step(database: Database, channel: int, step: int) -> StoredStep | None:
    rows = await database.query(f"{_STEPS} WHERE id = ? AND channel = ?", step, channel)
    return StoredStep(*rows[0]) if rows else None


async def recent_steps(database: Database, channel: int, fight: int, count: int) -> list[StoredStep]:
    """Oldest first. A negative `count` is all of them."""
    sql = f"{_STEPS} WHERE channel = ? AND fight = ? ORDER BY serial DESC LIMIT ?"
    return [StoredStep(*row) for row in reversed(await database.query(sql, channel, fight, count))]


async def count_steps_since(database: Database, channel: int, fight: int, snowflake: int, most: int) -> int:
    """Discord's ids rise with time, so a step's can be compared with a message's."""
    newest = "SELECT id FROM steps WHERE channel = ? AND fight = ? ORDER BY serial DESC LIMIT ?"
    rows = await database.query(
        f"SELECT count(*) FROM ({newest}) WHERE id > ?", channel, fight, most, snowflake
    )
    return int(rows[0][0])


async def channels_with_steps_before(database: Database, moment: float) -> list[int]:
    # Serials rise with time, so only the old end of the log is read.
    first_newer = "SELECT serial FROM steps WHERE at >= ? ORDER BY serial LIMIT 1"
    sql = f"SELECT DISTINCT +channel FROM steps WHERE serial < coalesce(({first_newer}), 1 << 62)"
    return [row[0] for row in await database.query(sql, moment)]


def prune_steps(channel: int, before: float, fight: int, fight_before: float) -> Statement:
    """Delete the steps older than `before`, but those of `fight` only if older than `fight_before`."""
    sql = "DELETE FROM steps WHERE channel = ? AND at < iif(fight = ?, ?, ?)"
    return sql, (channel, fight, fight_before, before)


def prune_states(channel: int, present_depth: int, before: float) -> Statement:
    recent = "SELECT 1 FROM steps WHERE steps.id = states.step AND at >= ?"
    sql = f"DELETE FROM states WHERE channel = ? AND depth < ? AND NOT EXISTS ({recent})"
    return sql, (channel, present_depth, before)


async def read_memo(database: Database, channel: int, memo: int, now: float) -> bytes | None:
    sql = "SELECT memo FROM memos WHERE id = ? AND channel = ? AND expires > ?"
    rows = await database.query(sql, memo, channel, now)
    return rows[0][0] if rows else None


async def recent_memos(database: Database, channel: int, fight: int, steps: int, now: float) -> list[bytes]:
    """Those that the newest `steps` made, if they still stand. Newest first."""
    newest = "SELECT id, undone FROM steps WHERE channel = ? AND fight = ? ORDER BY serial DESC LIMIT ?"
    standing = f"SELECT id FROM ({newest}) WHERE NOT undone"
    sql = f"SELECT memo FROM memos WHERE id IN ({standing}) AND expires > ? ORDER BY id DESC"
    return [row[0] for row in await database.query(sql, channel, fight, steps, now)]


def save_memo(channel: int, memo_id: int, memo: bytes, now: float) -> Statement:
    sql = "INSERT OR REPLACE INTO memos (id, channel, expires, memo) VALUES (?, ?, ?, ?)"
    return sql, (memo_id, channel, now + MEMO_SECONDS, memo)


def delete_memo(memo_id: int) -> Statement:
    return "DELETE FROM memos WHERE id = ?", (memo_id,)


def expire_memos(now: float) -> Statement:
    return "DELETE FROM memos WHERE expires <= ?", (now,)
