"""A bot as a real process, pointed at the stand-in and nowhere else."""

import asyncio
import os
import signal
import sys
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

from benchmarks.standin.server import TOKEN, Discord

ROOT = Path(__file__).resolve().parents[2]
NETHITS = (sys.executable, "-m", "bot", "run")
START_SECONDS = 60


@dataclass
class BotProcess:
    process: asyncio.subprocess.Process
    log_path: Path

    @property
    def log(self) -> str:
        return self.log_path.read_text(encoding="utf-8")

    @property
    def megabytes(self) -> float:
        """Resident memory. This and `cpu_seconds` need Linux."""
        pages = int(Path(f"/proc/{self.process.pid}/statm").read_text().split()[1])
        return pages * os.sysconf("SC_PAGE_SIZE") / (1 << 20)

    @property
    def cpu_seconds(self) -> float:
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    async def stop(self, how: signal.Signals = signal.SIGTERM) -> int:
        if self.process.returncode is None:
            self.process.send_signal(how)
        return await self.exit_status()

    async def exit_status(self) -> int:
        return await asyncio.wait_for(self.process.wait(), START_SECONDS)


@asynccontextmanager
async def launched(
    discord: Discord, folder: Path, command: Sequence[str] = NETHITS, **settings: str
) -> AsyncIterator[BotProcess]:
    """Its database is bot.db in `folder`. It is killed at the end if it still runs."""
    environment = {
        **os.environ,
        "PYTHONPATH": str(ROOT),
        "DATABASE_PATH": str(folder / "bot.db"),
        "DISCORD_TOKEN": TOKEN,
        "DISCORD_GUILD_ID": "",
        "RATE_LIMIT": "0",
        **settings,
        "DISCORD_API_BASE": discord.api_base,
        "DISCORD_GATEWAY_URL": discord.gateway.url,
    }
    log_path = folder / f"bot-{discord.ids.next()}.log"
    with log_path.open("wb") as log:
        process = await asyncio.create_subprocess_exec(
            *command, cwd=folder, env=environment, stdin=asyncio.subprocess.DEVNULL, stdout=log, stderr=log
        )
    bot = BotProcess(process, log_path)
    try:
        yield bot
    finally:
        await bot.stop(signal.SIGKILL)


@asynccontextmanager
async def running(
    discord: Discord, folder: Path, command: Sequence[str] = NETHITS, **settings: str
) -> AsyncIterator[BotProcess]:
    """As `launched`, once the bot has connected."""
    discord.gateway.connected.clear()
    async with launched(discord, folder, command, **settings) as bot:
        waits = [asyncio.create_task(each) for each in (discord.gateway.connected.wait(), bot.process.wait())]
        await asyncio.wait(waits, timeout=START_SECONDS, return_when=asyncio.FIRST_COMPLETED)
        for each in waits:
            each.cancel()
        if not discord.gateway.connected.is_set():
            raise RuntimeError(f"The bot did not connect:\n{bot.log}")
        yield bot
