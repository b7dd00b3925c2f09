"""Runs an installed `nethits` from an empty folder: the demo, then the bot against the stand-in.

Usage, from the project's folder: PYTHONPATH=. python .ci/check_installed.py PATH/TO/bin/nethits
"""

import asyncio
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.standin.process import running
from benchmarks.standin.server import stand_in

# Without the source on its path, the command has only what was installed.
ISOLATED = {"PYTHONPATH": ""}


async def play_in_discord(nethits: str, folder: Path) -> None:
    async with stand_in() as discord, running(discord, folder, (nethits, "run"), **ISOLATED) as bot:
        for channel, rules in enumerate(("sr5", "sr2", "newera"), 1):
            started = await discord.slash(channel, "combat start", rules=rules)
            assert started.is_public, started.text
        assert await bot.stop() == 0, bot.log


def main() -> None:
    nethits = str(Path(sys.argv[1]).absolute())
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([nethits, "demo"], cwd=folder, env=ISOLATED, check=True, stdout=subprocess.DEVNULL)
        asyncio.run(play_in_discord(nethits, Path(folder)))
    print(f"{nethits} runs the demo and the bot.")


if __name__ == "__main__":
    main()
