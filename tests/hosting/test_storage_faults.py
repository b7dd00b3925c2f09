"""When the database fails, the reply names the cause and the step is wholly absent."""

import asyncio
import sqlite3
from contextlib import closing

import aiosqlite
import pytest

from bot.store import channels
from bot.store import database as database_module
from bot.store.database import open_database
from tests.hosting.hosted import SIDE, TABLE


async def test_a_full_disk_is_named_and_play_goes_on_once_there_is_room(fight):
    # SQLite then fails exactly as it does when the disk has no room for another page.
    await fight.database._writer.execute_fetchall("PRAGMA max_page_count = 1")
    replies = [await fight.hurt() for _ in range(9)]
    saved = sum(each.is_public for each in replies)
    refusal = next(each.text for each in replies if not each.is_public)
    assert "not saved" in refusal and "disk is full" in refusal
    assert await fight.boxes() == saved
    await fight.database._writer.execute_fetchall("PRAGMA max_page_count = 1000000")
    await fight.hurt()
    await fight.restart()
    assert await fight.boxes() == saved + 1


async def test_a_locked_database_is_named_and_play_goes_on_once_it_is_free(fight, monkeypatch):
    monkeypatch.setattr(database_module, "LOCK_WAIT_SECONDS", 0.05)
    await fight.restart()
    with closing(sqlite3.connect(fight.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert "locked by another program" in (await fight.hurt()).text
        assert "Ghost" in (await fight.slash("combat status")).text
    await fight.hurt()
    assert await fight.boxes() == 1


async def test_damaged_pages_are_named(fight):
    await fight.stop()
    with closing(sqlite3.connect(fight.path)) as connection:
        (page,) = connection.execute("SELECT rootpage FROM sqlite_master WHERE name = 'states'").fetchone()
    with fight.path.open("rb+") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)
    await fight.start()
    assert "database is damaged" in (await fight.hurt()).text


async def test_one_damaged_fight_is_named_and_other_channels_play_on(fight):
    await fight.database.commit(
        [("UPDATE states SET state = substr(state, 1, 40) WHERE channel = ?", (TABLE,))]
    )
    await fight.restart()
    assert "saved fight is damaged" in (await fight.hurt()).text
    await fight.set_up_fight(SIDE)
    assert (await fight.hurt(SIDE)).is_public


async def test_a_step_that_fails_halfway_leaves_nothing_and_spares_those_committed_with_it(tmp_path):
    def save(channel):
        return "INSERT INTO channels (id, record) VALUES (?, x'00')", (channel,)

    async with open_database(tmp_path / "bot.db") as database:
        before, failing, after = (
            asyncio.create_task(database.commit(step)) for step in ([save(1)], [save(2), save(1)], [save(3)])
        )
        await asyncio.gather(before, after)
        with pytest.raises(sqlite3.IntegrityError):
            await failing
        assert await database.query("SELECT id FROM channels") == [(1,), (3,)]


async def test_every_commit_waits_for_the_disk(hosted):
    """A kill cannot show this: only a power cut loses what the operating system has not written."""
    full = 2
    assert list(await hosted.database._writer.execute_fetchall("PRAGMA synchronous")) == [(full,)]


async def test_no_cursor_of_the_writer_is_left_to_the_collector(monkeypatch):
    cursors, executemany = [], aiosqlite.Connection.executemany

    async def recording(connection, sql, rows):
        cursors.append(await executemany(connection, sql, rows))
        return cursors[-1]

    monkeypatch.setattr(aiosqlite.Connection, "executemany", recording)
    async with open_database(None) as database:
        await database.commit([channels.save_memo(1, 1, b"", 0)])
        with pytest.raises(sqlite3.ProgrammingError, match="closed cursor"):
            await cursors[0].fetchall()
