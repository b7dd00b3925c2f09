"""The bot as a real process: signals, kills, exit statuses and its log."""

import asyncio
import signal
import sqlite3
import sys
from contextlib import closing

import pytest

from benchmarks import soak
from benchmarks.standin.process import launched, running
from benchmarks.standin.server import TOKEN, answer_to
from bot.cli import main
from tests.hosting.hosted import TABLE, until

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="These need POSIX signals.")


async def nethits(*arguments):
    return await asyncio.to_thread(main, arguments)


async def test_a_rejected_token_is_one_line_and_a_failure(discord, tmp_path):
    async with launched(discord, tmp_path, DISCORD_TOKEN="wrong.token", LOG_LEVEL="WARNING") as bot:
        assert await bot.exit_status() == 2
    (line,) = bot.log.splitlines()
    assert "rejected DISCORD_TOKEN" in line and "wrong.token" not in line


async def test_a_second_bot_is_refused_and_sigterm_finishes_the_steps_under_way(discord, tmp_path):
    async with running(discord, tmp_path, LOG_LEVEL="DEBUG") as bot:
        async with launched(discord, tmp_path) as second:
            assert await second.exit_status() == 2
        (line,) = second.log.splitlines()
        assert "Another Nethits is already using" in line
        with closing(sqlite3.connect(tmp_path / "bot.db")) as other:
            # The lock holds these steps under way until the signal has been sent.
            other.execute("BEGIN IMMEDIATE")
            rolls = [await discord.send(channel, "roll", dice="6") for channel in range(1, 21)]
            await discord.slash(99, "help")
            bot.process.send_signal(signal.SIGTERM)
            while "restarting" not in (await discord.slash(99, "help")).text:
                pass
        assert await bot.exit_status() == 0
    assert all(each.is_public for each in rolls)
    assert TOKEN not in bot.log and "reply-" not in bot.log and "Traceback" not in bot.log


async def test_the_process_outlasts_a_gateway_that_drops_fails_and_hangs_up(discord, tmp_path):
    async with running(discord, tmp_path) as bot:
        await discord.slash(TABLE, "combat start")
        await discord.slash(TABLE, "combat add", name="Ghost")
        await discord.send_late(TABLE, "damage", target="Ghost", amount="5P")
        await discord.slash(TABLE, "help")
        discord.gateway.outage = ["503", "close before hello"]
        await discord.gateway.drop(4000)
        await until(lambda: discord.gateway.connected.is_set() or bot.process.returncode is not None, 40)
        assert bot.process.returncode is None and not discord.gateway.outage, bot.log
        await discord.slash(TABLE, "damage", target="“Ghost · unhurt”", amount='"1P"')
        assert "1/10P" in (await discord.slash(TABLE, "combat status")).text
        assert await bot.stop() == 0


async def test_a_backup_of_a_running_bot_restores_even_over_a_killed_one(discord, tmp_path, capsys):
    async with running(discord, tmp_path):
        await discord.slash(TABLE, "combat start")
        await discord.slash(TABLE, "combat add", name="Ghost")
        busy = [await discord.send(channel, "roll", dice="6") for channel in range(2, 60)]
        assert await nethits("backup", "copy.db") == 0
        assert all(each.is_public for each in await asyncio.gather(*map(answer_to, busy)))
        await discord.slash(TABLE, "combat add", name="Latecomer")
        assert await nethits("restore", "copy.db") == 2
        assert "Stop it first" in capsys.readouterr().err
    assert (tmp_path / "bot.db-wal").stat().st_size
    assert await nethits("restore", "copy.db") == 0
    async with running(discord, tmp_path):
        status = (await discord.slash(TABLE, "combat status")).text
    assert "Ghost" in status and "Latecomer" not in status


async def test_kills_under_load_lose_nothing_and_the_audit_would_notice(tmp_path):
    tally = await soak.soak(tmp_path, kills=3, tables=5, seed=1)
    assert tally.answered > 0 and tally.cut_off + tally.saved_unanswered > 0
    path = tmp_path / "bot.db"
    with pytest.raises(soak.AuditFailed, match="answered step 5 is lost"):
        soak.audit(path, {5})
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        newest = "SELECT max(depth) FROM states WHERE channel = 1"
        connection.execute(f"DELETE FROM states WHERE channel = 1 AND depth = ({newest})")
        hurt = "json_set(CAST(saved AS TEXT), '$.sheet.stats.physical', 29)"
        connection.execute(f"UPDATE characters SET saved = {hurt}, revision = revision + 1")
    with pytest.raises(soak.AuditFailed) as failure:
        soak.audit(path, set())
    assert "rounds fired do not match" in str(failure.value)
    assert "members' wounds do not match" in str(failure.value)
