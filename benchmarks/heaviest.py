"""The heaviest legal commands, at the stated limits: python -m benchmarks.heaviest [WORD]

Each is played through the table, and its messages and trackers are built, while a heartbeat notes the
most processor time that passes between two turns of the event loop. With WORD, only the cases that have
it in their names are played. It exits 1 if any holds the loop for longer than 50 ordinary attacks.
"""

import asyncio
import gc
import statistics
import sys
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import partial

from benchmarks.heaviest_cases import CASES, ORDINARY_ATTACK, ORDINARY_FIGHT, Case
from bot.cards.draw import draw
from bot.client.messages import Message, messages_of
from bot.client.run import calm_the_collector
from bot.console.commands import read_command
from bot.console.session import CHANNEL, GM, Session
from bot.model.choices import Typing
from bot.model.requests import Request
from bot.resolver import views
from bot.store.database import open_database

TARGET = 50
REPEATS = 3
ORDINARY_REPEATS = 31
HEARTBEAT_SECONDS = 0.001


@dataclass(frozen=True)
class Cost:
    """In seconds of processor time."""

    held: float
    whole: float


@asynccontextmanager
async def table_after(script: str) -> AsyncIterator[Session]:
    async with open_database(None) as database:
        session = Session(database, seed=1)
        for line in script.strip().splitlines():
            played = await session.play(line)
            assert played is None or played.ok, f"{line[:80]} was refused: {played.reports}"
        yield session


async def play(session: Session, line: str | Request | Typing) -> bool:
    """All that the Discord host does but send it. Returns whether the fight has changed."""
    if isinstance(line, Typing):
        await session.table.complete(session.call(GM), line)
        return False
    if isinstance(line, Request):
        played = await session.table.play(session.call(GM), line)
    elif line.startswith("/"):
        played = await session.table.play(session.call(GM), await read_command(line))
    else:
        played = await session.play(line)
    assert played and played.ok, f"{str(line)[:80]} was refused: {played and played.reports}"
    for message in messages_of(played):
        message.payload()
    if played.changed:
        # Trackers are drawn by a task of their own.
        await asyncio.sleep(HEARTBEAT_SECONDS)
        for tracker in views.trackers(played.state).values():
            Message(draw(tracker, for_gm=False)).payload()
    return played.changed


async def cost_of(work: Callable[[], Awaitable[object]]) -> Cost:
    gc.collect()
    start = last = time.process_time()
    held, task = 0.0, asyncio.ensure_future(work())
    while not task.done():
        await asyncio.wait([task], timeout=HEARTBEAT_SECONDS)
        now = time.process_time()
        held, last = max(held, now - last), now
    await task
    return Cost(held, last - start)


async def ordinary_attack() -> float:
    times = []
    async with table_after(ORDINARY_FIGHT) as session:
        request = await read_command(ORDINARY_ATTACK)
        for _ in range(ORDINARY_REPEATS):
            start = time.process_time()
            played = await session.table.play(session.call(GM), request)
            assert played and played.ok
            for message in messages_of(played):
                message.payload()
            times.append(time.process_time() - start)
            await session.play("/combat undo")
    return statistics.median(times)


async def measure(case: Case) -> Cost:
    """The least of several tries, since other work on the machine can only add to a figure."""
    costs = []
    async with table_after(case.set_up) as session:
        depth = (await session.table.channels.peek(CHANNEL)).depth
        for _ in range(REPEATS if case.repeats else 1):
            if (await session.table.channels.peek(CHANNEL)).depth > depth:
                await session.play("/combat undo")
            costs.append(await cost_of(partial(play, session, case.line)))
    return Cost(min(each.held for each in costs), min(each.whole for each in costs))


async def main(word: str = "") -> int:
    ordinary, worst = await ordinary_attack(), 0.0
    print(f"An ordinary attack: {ordinary * 1000:.2f} ms. The figures are in ordinary attacks.")
    print(f"{'Command':<52}{'Loop held':>10}{'All its work':>14}")
    for name, case in CASES.items():
        if word in name:
            cost = await measure(case)
            worst = max(worst, cost.held / ordinary)
            print(f"{name:<52}{cost.held / ordinary:>10.1f}{cost.whole / ordinary:>14.1f}", flush=True)
    print(f"The longest hold is {worst:.1f}, and the target is {TARGET} or less.")
    return int(worst > TARGET)


if __name__ == "__main__":
    # As the bot does. A pass of the collector over every module would outlast any command.
    calm_the_collector()
    sys.exit(asyncio.run(main(*sys.argv[1:2])))
