"""Kills the real bot at random moments under load, and audits its database after each kill.

Run it as `python -m benchmarks.soak`. It exits 1 at the first step that is lost or half applied.
"""

import argparse
import asyncio
import random
import signal
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from benchmarks.soak_tables import table_in, tells_of_a_step
from benchmarks.standin.process import running
from benchmarks.standin.server import Discord, stand_in
from bot.store.backup import damage_in, reading

# A life is counted in steps, so that it is as busy on a slow machine as on a fast one.
MOST_STEPS_A_TABLE = 5


@dataclass
class Tally:
    answered: int = 0
    saved_unanswered: int = 0
    cut_off: int = 0


class AuditFailed(Exception):
    pass


async def soak(folder: Path, kills: int, tables: int, seed: int) -> Tally:
    chance, tally = random.Random(seed), Tally()
    async with stand_in() as discord:
        async with running(discord, folder):
            await asyncio.gather(*(table_in(each).set_up(discord, each) for each in range(1, tables + 1)))
        answered: set[int] = set()
        for kill in range(1, kills + 1):
            discord.sent.clear()
            await _play_until_killed(discord, folder, tables, chance)
            answered |= {sent.id for sent in discord.sent.values() if tells_of_a_step(sent)}
            saved = audit(folder / "bot.db", answered)
            unanswered = {sent.id for sent in discord.sent.values() if not sent.messages}
            tally.answered = len(answered)
            tally.saved_unanswered += len(unanswered & saved)
            tally.cut_off += len(unanswered - saved)
            if kill % 20 == 0:
                print(f"{kill} kills: {tally}", flush=True)
    return tally


def audit(path: Path, answered: set[int]) -> set[int]:
    """The saved steps. It only reads, which leaves recovery from the kill to the bot."""
    with reading(path) as connection:
        saved = {step for (step,) in connection.execute("SELECT id FROM steps")}
        faults = [damage_in(connection), *(f"answered step {step} is lost" for step in answered - saved)]
        for (channel,) in connection.execute("SELECT DISTINCT channel FROM steps").fetchall():
            found = table_in(channel).half_applied(connection, channel)
            faults += (f"channel {channel}: {each}" for each in found)
    if any(faults):
        raise AuditFailed("; ".join(filter(None, faults)))
    return saved


async def _play_until_killed(discord: Discord, folder: Path, tables: int, chance: random.Random) -> None:
    async def play(channel: int) -> None:
        while True:
            command, options = chance.choice(table_in(channel).steps)
            await discord.slash(channel, command, **options)

    async with running(discord, folder) as bot:
        # Two members at each table, so that steps also queue within a channel.
        members = [asyncio.create_task(play(channel)) for channel in [*range(1, tables + 1)] * 2]
        last_step = len(members) + chance.randint(1, MOST_STEPS_A_TABLE * tables)
        while len(discord.sent) < last_step and not members[0].done():
            await asyncio.sleep(0.002)
        await asyncio.sleep(chance.uniform(0, 0.002 * tables))
        if await bot.stop(signal.SIGKILL) != -signal.SIGKILL or "Traceback" in bot.log:
            raise AuditFailed(f"the bot failed by itself:\n{bot.log}")
        # Replies that left the bot before it died count as answers.
        await asyncio.sleep(0.05)
        for member in members:
            member.cancel()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--tables", type=int, default=20)
    parser.add_argument("--seed", type=int, default=1, help="for the steps and the moments, not the dice")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        try:
            tally = asyncio.run(soak(Path(folder), options.kills, options.tables, options.seed))
        except AuditFailed as failure:
            print(f"FAILED: {failure}")
            return 1
    print(
        f"{options.kills} kills: all {tally.answered:,} answered steps are there and none is half applied. "
        f"Of the steps under way at a kill, {tally.saved_unanswered:,} were saved whole "
        f"and {tally.cut_off:,} left no trace."
    )
    return 0


if __name__ == "__main__":
    sys.exit(main())
