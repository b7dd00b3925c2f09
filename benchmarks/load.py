"""Drives the real bot through the stand-in, beside a bot that replies with a fixed embed.

Run it as `python -m benchmarks.load`, on Linux. It exits 1 if a target is missed.
"""

import argparse
import asyncio
import gc
import os
import platform
import sys
import tempfile
import time
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from benchmarks import tables
from benchmarks.standin.process import BotProcess, running
from benchmarks.standin.server import Discord, Seen, Sent, stand_in
from bot.store.backup import back_up, reading

BASELINE = (sys.executable, "-m", "benchmarks.baseline_bot")
CHANNELS = range(1, 101)
# So that the runs last about equally long, and a shared host's quick spells touch each alike.
ATTACKS, ROLLS, WARM_UP = 30, 100, 5
YOUNG_PASSES, OLD_PASSES, OLD_FIGHTS = 1, 15, 1000

Action = Callable[[Discord, int, int], Awaitable[Sent]]


@dataclass(frozen=True)
class Run:
    """Only answers that the channel saw count towards `per_second`, so a refusal earns nothing."""

    per_second: float
    cpu_ms: float
    slowest_ack: float
    refused: int
    megabytes: float
    requests: list[Seen]


async def fixed(discord: Discord, channel: int, _: int) -> Sent:
    return await discord.slash(channel, "fixed")


async def roll(discord: Discord, channel: int, _: int) -> Sent:
    return await discord.slash(channel, "roll", dice="12")


async def timed(discord: Discord, bot: BotProcess, action: Action, count: int) -> Run:
    """Every channel sends its next command as soon as its last is answered."""

    async def keep_busy(channel: int, numbers: Iterable[int]) -> list[Sent]:
        return [await action(discord, channel, number) for number in numbers]

    await asyncio.gather(*(keep_busy(channel, range(WARM_UP)) for channel in CHANNELS))
    _forget(discord)
    # The stand-in's own pauses must not count against the bot.
    gc.disable()
    began, cpu = time.perf_counter(), bot.cpu_seconds
    by_channel = await asyncio.gather(
        *(keep_busy(each, range(WARM_UP, WARM_UP + count)) for each in CHANNELS)
    )
    seconds, cpu = time.perf_counter() - began, bot.cpu_seconds - cpu
    gc.enable()
    sent = [each for channel in by_channel for each in channel]
    done = sum(each.is_public and "⏳" not in each.text for each in sent)
    slowest = max(each.acknowledged_after or 0 for each in sent)
    return Run(
        done / seconds, 1000 * cpu / done, slowest, len(sent) - done, bot.megabytes, discord.requests[:]
    )


async def prepare(discord: Discord, folder: Path, passes: int, fights: int) -> list[float]:
    """Play the fights into being in one process. Returns its memory after each pass."""
    folder.mkdir()
    memory = []
    async with running(discord, folder) as bot:
        await asyncio.gather(*(tables.set_up(discord, channel) for channel in CHANNELS))
        for _ in range(passes):
            await asyncio.gather(*(tables.play_pass(discord, channel) for channel in CHANNELS))
            memory.append(bot.megabytes)
            _forget(discord)
        for first in range(CHANNELS.stop, fights, len(CHANNELS)):
            await asyncio.gather(*(tables.set_up(discord, first + each) for each in range(len(CHANNELS))))
            _forget(discord)
        await bot.stop()
    with reading(folder / "bot.db") as stored:
        sql = "SELECT count(DISTINCT channel), sum(channel = 1), count(*) FROM steps"
        print(
            "{}: {:,} fights, {} steps in a busy one, {:,} in all".format(
                folder.name, *stored.execute(sql).fetchone()
            )
        )
    return memory


async def measure(discord: Discord, prepared: Path | None, action: Action, count: int) -> Run:
    """A new process, on its own copy of the prepared database. With none, the baseline bot."""
    with tempfile.TemporaryDirectory() as name:
        if prepared:
            back_up(prepared / "bot.db", Path(name, "bot.db"))
        async with running(discord, Path(name), *([] if prepared else [BASELINE])) as bot:
            return await timed(discord, bot, action, count)


async def benchmark(folder: Path, repeats: int) -> bool:
    young, old = folder / "young", folder / "old"
    cases = {
        "fixed embed": (None, fixed, ROLLS),
        "/attack": (young, tables.attack, ATTACKS),
        "/attack, old": (old, tables.attack, ATTACKS),
        "/roll": (young, roll, ROLLS),
    }
    runs: defaultdict[str, list[Run]] = defaultdict(list)
    async with stand_in() as discord:
        await prepare(discord, young, YOUNG_PASSES, len(CHANNELS))
        memory = await prepare(discord, old, OLD_PASSES, OLD_FIGHTS)
        for _ in range(repeats):
            for name, case in cases.items():
                runs[name].append(await measure(discord, *case))
    print_runs(runs)
    print("MB after each pass of the old fights:", " ".join(f"{each:.0f}" for each in memory))
    return print_targets(runs, memory)


def print_runs(runs: dict[str, list[Run]]) -> None:
    print(f"\n{'':14}{'a second':>9}{'range':>13}{'CPU ms':>8}{'slowest ack':>13}{'MB':>5}{'refused':>9}")
    for name, each in runs.items():
        rates = [run.per_second for run in each]
        print(
            f"{name:14}{median(rates):9.0f}{f'{min(rates):.0f}-{max(rates):.0f}':>13}"
            f"{median(run.cpu_ms for run in each):8.2f}{max(run.slowest_ack for run in each):11.2f} s"
            f"{median(run.megabytes for run in each):5.0f}{sum(run.refused for run in each):9}"
        )


def print_targets(runs: dict[str, list[Run]], memory: list[float]) -> bool:
    rate = {name: median(run.per_second for run in each) for name, each in runs.items()}
    megabytes = {name: median(run.megabytes for run in each) for name, each in runs.items()}
    every = [run for each in runs.values() for run in each]
    targets = [
        ("/attack rate / baseline", rate["/attack"] / rate["fixed embed"], ">=", 0.3),
        ("/roll rate / baseline", rate["/roll"] / rate["fixed embed"], ">=", 0.5),
        ("slowest acknowledgement, s", max(run.slowest_ack for run in every), "<=", 3),
        ("cost of a step, old / young", rate["/attack"] / rate["/attack, old"], "<=", 1.2),
        ("memory / baseline", max(megabytes.values()) / megabytes["fixed embed"], "<=", 2),
        ("memory after long play / baseline", max(memory) / megabytes["fixed embed"], "<=", 2),
        ("memory, last pass / middle pass", memory[-1] / memory[len(memory) // 2], "<=", 1.05),
        ("most requests in 1 s", max(busiest(run.requests, 1) for run in every), "<=", 50),
        ("most in one channel in 5 s", max(busiest_channel(run.requests, 5) for run in every), "<=", 5),
    ]
    print()
    met = [value >= bound if sign == ">=" else value <= bound for _, value, sign, bound in targets]
    for (name, value, sign, bound), ok in zip(targets, met, strict=True):
        print(f"{name:35}{value:6.2f}  {sign} {bound:<5}{'met' if ok else 'MISSED'}")
    return all(met)


def busiest(requests: list[Seen], seconds: float) -> int:
    times = [request.at for request in requests]
    return max((bisect_left(times, at + seconds) - number for number, at in enumerate(times)), default=0)


def busiest_channel(requests: list[Seen], seconds: float) -> int:
    return max(
        busiest([each for each in requests if each.path.startswith(f"/channels/{channel}/")], seconds)
        for channel in CHANNELS
    )


def _forget(discord: Discord) -> None:
    discord.sent.clear()
    discord.requests.clear()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5, help="alternating runs of each case")
    options = parser.parse_args()
    print(f"Python {platform.python_version()}, {os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}")
    with tempfile.TemporaryDirectory() as folder:
        return 0 if asyncio.run(benchmark(Path(folder), options.runs)) else 1


if __name__ == "__main__":
    sys.exit(main())
