"""Kills the real bot at random moments under load, and audits its database after each kill.

Run it as `python -m benchmarks.soak`. It exits 1 at the first step that is lost or half applied.
"""

import argparse
import asyncio
import random
import signal
import sqlite3
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from benchmarks.standin.process import running
from benchmarks.standin.server import Discord, stand_in
from bot.resolver import views
from bot.store.backup import damage_in, reading
from bot.table.channel import decode_record, decode_state
from bot.table.sitting import decode_entry

ROUNDS = 999
# A life is counted in steps, so that it is as busy on a slow machine as on a fast one.
MOST_STEPS_A_TABLE = 5
RIFLE = f"class=assault-rifle skill=automatics damage=6P accuracy=5 modes=SA rc=20 ammo={ROUNDS}(belt)"
STEPS = (
    *[("attack", {"as_": "Gunner", "target": "Wall", "action": "semi-auto"})] * 6,
    ("roll", {"dice": "12"}),
    ("combat undo", {}),
)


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
            await asyncio.gather(*(set_table(discord, channel) for channel in range(1, tables + 1)))
        answered: set[int] = set()
        for kill in range(1, kills + 1):
            discord.sent.clear()
            await _play_until_killed(discord, folder, tables, chance)
            # A refusal is private, and rightly stores nothing.
            answered |= {sent.id for sent in discord.sent.values() if sent.is_public}
            saved = audit(folder / "bot.db", answered)
            unanswered = {sent.id for sent in discord.sent.values() if not sent.messages}
            tally.answered = len(answered)
            tally.saved_unanswered += len(unanswered & saved)
            tally.cut_off += len(unanswered - saved)
            if kill % 20 == 0:
                print(f"{kill} kills: {tally}", flush=True)
    return tally


async def set_table(discord: Discord, channel: int) -> None:
    await discord.slash(channel, "combat start")
    await discord.slash(channel, "combat add", name="Gunner", stats="agility=5 automatics=5")
    await discord.slash(channel, "weapon add", name="Rifle", stats=RIFLE, as_="Gunner")
    await discord.slash(channel, "combat add", name="Wall", stats="body=20 armor=40")
    # Steps to spare, so that a run of undos does not reach the set-up.
    for _ in range(12):
        await discord.slash(channel, STEPS[0][0], **STEPS[0][1])


def audit(path: Path, answered: set[int]) -> set[int]:
    """The saved steps. It only reads, which leaves recovery from the kill to the bot."""
    with reading(path) as connection:
        saved = {step for (step,) in connection.execute("SELECT id FROM steps")}
        faults = [damage_in(connection), *(f"answered step {step} is lost" for step in answered - saved)]
        for (channel,) in connection.execute("SELECT DISTINCT channel FROM steps").fetchall():
            faults += (f"channel {channel}: {each}" for each in _half_applied(connection, channel))
    if any(faults):
        raise AuditFailed("; ".join(filter(None, faults)))
    return saved


def _half_applied(connection: sqlite3.Connection, channel: int) -> Iterator[str]:
    """A step writes the log, the undo stack and the channel's record. They must tell one story."""
    command = "json_extract(CAST(entry AS TEXT), '$.command')"
    sql = f"SELECT id, undone, {command} FROM steps WHERE channel = ? ORDER BY serial"
    log = connection.execute(sql, (channel,)).fetchall()
    standing = [
        (step, name) for step, undone, name in log if not undone and name not in ("/roll", "/combat undo")
    ]
    if sum(undone for _, undone, _ in log) != sum(name == "/combat undo" for _, _, name in log):
        yield "the undos and the undone steps differ in number"
    sql = "SELECT depth, step, state FROM states WHERE channel = ? ORDER BY depth DESC LIMIT 1"
    depth, step, state = connection.execute(sql, (channel,)).fetchone()
    if (depth, step) != (len(standing), standing[-1][0]):
        yield "the present state is not that of the newest standing step"
    rounds = views.snapshot(decode_state(state))["combatants"]["Gunner"]["rounds"]
    if ROUNDS - rounds != sum(name == "/attack" for _, name in standing):
        yield "the rounds fired do not match the attacks in the log"
    (entry,) = connection.execute("SELECT entry FROM steps WHERE id = ?", (standing[-1][0],)).fetchone()
    (record,) = connection.execute("SELECT record FROM channels WHERE id = ?", (channel,)).fetchone()
    offers = (offer for report in decode_entry(entry).reports for offer in report.offers)
    if any(
        offer.press.ref > decode_record(record).last_id for offer in offers if offer.press.scope == "fight"
    ):
        yield "the newest card names an id that the channel has not given out"


async def _play_until_killed(discord: Discord, folder: Path, tables: int, chance: random.Random) -> None:
    async def play(channel: int) -> None:
        while True:
            command, options = chance.choice(STEPS)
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
