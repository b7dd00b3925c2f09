"""How much of a phone's screen one round of six combatants fills, by simcord's imitation of Discord.

    pip install -e ".[test,screenshots]" && playwright install chromium
    python -m benchmarks.cards [--picture round.png] [--readme docs/cards.png]

A Chromium on the PATH is used if there is one. It exits with 1 if the round is taller than the target.
"""

import argparse
import asyncio
import sys
import tempfile
from pathlib import Path
from typing import Any

from PIL import Image

from benchmarks.phone import WIDTH, photograph
from bot.client.pace import Pace
from tests.support.discord_sim import Server, labels, simulated_server

TARGET_PIXELS = 2500
STATS = "agility=6 reaction=4 intuition=4 body=4 armor=12 edge=3 pistols=5 automatics=5"
RUNNERS = {"Kestrel": "Ares Alpha", "Wisp": "Colt America L36", "Brick": "Ares Predator V"}
# The runners start on 13, 12 and 11 and the guards below 10: nine turns in two passes.
INITIATIVE = ("5", "4", "3", "2")
README_HEIGHT, GUTTER = 760, 12


async def set_up(server: Server) -> None:
    # A pace of its own, since the upload runs outside the simulated clock.
    server.bot.dice_emoji.pace = Pace()
    await server.bot.dice_emoji.fetch()
    await server.slash(server.gm, "combat start")
    for name, weapon in RUNNERS.items():
        member = server.alice if name == "Kestrel" else server.bob
        await server.slash(member, "combat add", name=name, stats=STATS, weapons=weapon)
    await server.slash(server.gm, "combat add", name="Guard", count=3, template="corp security")


async def play_round(server: Server) -> int:
    """Everyone attacks once on each of their turns. Returns how many turns there were."""
    server.queue(*INITIATIVE)
    await server.slash(server.gm, "combat next")
    turns = 0
    while (encounter := await _encounter(server)).turn.number == 1:
        actor = encounter.combatants[encounter.actor]
        standing = [each for each in encounter.combatants.values() if each.is_up]
        foes = [each for each in standing if bool(each.player) != bool(actor.player)]
        target = foes[turns % len(foes)]
        await server.slash(_player_of(server, actor), "attack", as_=actor.name, target=target.name)
        if target.player:
            await _press_newest(server, _player_of(server, target), "Defend")
        await _press_newest(server, _player_of(server, actor), "End turn")
        turns += 1
    return turns


async def _encounter(server: Server) -> Any:
    return (await server.bot.table.channels.peek(server.channel.id)).state.encounter


def _player_of(server: Server, who: Any) -> Any:
    return next(
        (each for each in (server.alice, server.bob) if who.player and who.player.id == each.id), server.gm
    )


async def _press_newest(server: Server, member: Any, label: str) -> None:
    shown = reversed(server.channel.history(viewer=member))
    await server.click(member, next(each for each in shown if label in labels(each)), label)


def _in_columns(channel: Image.Image) -> Image.Image:
    """The last screens of the channel, side by side."""
    columns = 3
    sheet = Image.new("RGB", (columns * (WIDTH + GUTTER) - GUTTER, README_HEIGHT))
    for column in range(columns):
        top = channel.height - (columns - column) * README_HEIGHT
        sheet.paste(channel.crop((0, top, WIDTH, top + README_HEIGHT)), (column * (WIDTH + GUTTER), 0))
    return sheet


async def measure(options: argparse.Namespace) -> int:
    with tempfile.TemporaryDirectory() as folder:
        async with simulated_server(Path(folder) / "bot.db", rate_limit=0) as server:
            await set_up(server)
            before = await photograph(server, server.alice)
            turns = await play_round(server)
            after = await photograph(server, server.alice)
    height = after.height - before.height
    print(f"Set-up: {before.height} px. One round of {turns} turns: {height} px (target {TARGET_PIXELS}).")
    if options.picture:
        after.save(options.picture)
    if options.readme:
        _in_columns(after).save(options.readme, optimize=True)
    return int(height > TARGET_PIXELS)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--picture", type=Path, help="save the whole channel")
    parser.add_argument("--readme", type=Path, help="save the README's picture")
    sys.exit(asyncio.run(measure(parser.parse_args())))
