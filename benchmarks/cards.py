"""How much of a phone's screen one round of six combatants fills, by simcord's imitation of Discord.

    pip install -e ".[test,screenshots]" && playwright install chromium
    python -m benchmarks.cards [--picture round.png] [--readme docs/cards.png]

A Chromium on the PATH is used if there is one. It exits with 1 if the round is taller than the target.
"""

import argparse
import asyncio
import sys
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from PIL import Image

from benchmarks.phone import WIDTH, photograph
from bot.client.pace import Pace
from tests.support.discord_sim import Server, labels, simulated_server

TARGET_PIXELS = 2500
STATS = "agility=6 reaction=4 intuition=4 body=4 armor=12 edge=3 pistols=5 automatics=5"
RUNNERS = {"Kestrel": "Ares Alpha", "Wisp": "Colt America L36", "Brick": "Ares Predator V"}
# Everyone starts on 12 or more, and so has a second pass unless wounds cost it.
INITIATIVE = ("6", "6", "5", "6")
README_HEIGHT, GUTTER, AVATAR_MIDDLE = 790, 12, 36


async def set_up(server: Server) -> None:
    await server.slash(server.gm, "combat start")
    for name, weapon in RUNNERS.items():
        member = server.alice if name == "Kestrel" else server.bob
        await server.slash(member, "combat add", name=name, stats=STATS, weapons=weapon)
    await server.slash(server.gm, "combat add", name="Guard", count=3, template="corp security")
    server.queue(*INITIATIVE)
    await server.slash(server.gm, "combat next")


async def play_round(server: Server) -> int:
    """Everyone attacks on each of their turns, and players defend. Returns how many attacks there were.

    The guards fire one volley in the first pass, and one by one in the second.
    """
    attacks, has_volleyed = 0, False
    while (encounter := await _encounter(server)).turn.number == 1:
        actor = encounter.combatants[encounter.actor]
        member = _player_of(server, actor)
        standing = [each for each in encounter.combatants.values() if each.is_up]
        foes = [each for each in standing if bool(each.player) != bool(actor.player)]
        if actor.player or encounter.turn.initiative_pass > 1:
            target = foes[attacks % len(foes)]
            await server.slash(member, "attack", as_=actor.name, target=target.name)
            attacks += 1
        elif not has_volleyed:
            await server.slash(member, "attack", as_=actor.group, target=", ".join(RUNNERS))
            attacks, has_volleyed = attacks + len(standing) - len(foes), True
        while prompts := (await _encounter(server)).prompts:
            await _press_newest(
                server, _player_of(server, encounter.combatants[prompts[0].subject]), "Defend"
            )
        if (await _encounter(server)).actor == actor.id:
            await _press_newest(server, member, "End turn")
    return attacks


async def _encounter(server: Server) -> Any:
    return (await server.bot.table.channels.peek(server.channel.id)).state.encounter


def _player_of(server: Server, who: Any) -> Any:
    return next(
        (each for each in (server.alice, server.bob) if who.player and who.player.id == each.id), server.gm
    )


def _newest_with(server: Server, member: Any, label: str) -> Any:
    return next(each for each in reversed(server.channel.history(viewer=member)) if label in labels(each))


async def _press_newest(server: Server, member: Any, label: str) -> None:
    await server.click(member, _newest_with(server, member, label), label)


async def readme_picture(server: Server) -> Image.Image:
    """Three screens of a fight that is played by tapping."""
    opening = (await server.slash(server.gm, "combat start")).response
    for member, runner in ((server.alice, "Rivet"), (server.bob, "Cinder")):
        await _choose(member, (await server.click(member, opening, "Join")).response, runner)
    await server.click(server.gm, (await server.click(server.gm, opening, "Opposition")).response, "Add 3")
    server.queue("54", "3", "1")
    await server.click(server.gm, opening, "Roll initiative")
    screens = []
    await _press_newest(server, server.alice, "Actions…")
    screens.append(await photograph(server, server.alice))
    await _press_newest(server, server.alice, "Attack")
    await _press_newest(server, server.alice, "End turn")
    await _choose(server.bob, _newest_with(server, server.bob, "End turn"), "Guard2")
    screens.append(await photograph(server, server.bob))
    await _press_newest(server, server.bob, "End turn")
    await server.slash(server.gm, "attack", as_="Guard", target="Rivet")
    await _press_newest(server, server.alice, "Other…")
    screens.append(await photograph(server, server.alice))
    sheet = Image.new("RGB", (len(screens) * (WIDTH + GUTTER) - GUTTER, README_HEIGHT))
    for column, screen in enumerate(screens):
        sheet.paste(_newest_messages(screen), (column * (WIDTH + GUTTER), 0))
    return sheet


def _newest_messages(channel: Image.Image) -> Image.Image:
    """As many whole ones as fit. Each begins with an avatar."""
    background = channel.getpixel((2, channel.height - 1))
    rows = range(channel.height - README_HEIGHT + 2 * GUTTER, channel.height)
    is_blank = {row: channel.getpixel((AVATAR_MIDDLE, row)) == background for row in rows}
    top = next(row for row in rows[1:] if is_blank[row - 1] and not is_blank[row])
    screen = Image.new("RGB", (WIDTH, README_HEIGHT), background)
    screen.paste(channel.crop((0, top - 4, WIDTH, channel.height)), (0, GUTTER))
    return screen


async def _choose(member: Any, card: Any, label: str) -> None:
    """From the card's first menu."""
    card = getattr(card, "message", card)
    menu = card.components[0].children[0]
    value = next(each.value for each in menu.options if each.label.startswith(label))
    await member.select(card, [value], custom_id=menu.custom_id)


@asynccontextmanager
async def _new_server() -> AsyncIterator[Server]:
    with tempfile.TemporaryDirectory() as folder:
        async with simulated_server(Path(folder) / "bot.db", rate_limit=0) as server:
            # A pace of its own, since the upload runs outside the simulated clock.
            server.bot.dice_emoji.pace = Pace()
            await server.bot.dice_emoji.fetch()
            yield server


async def measure(options: argparse.Namespace) -> int:
    async with _new_server() as server:
        await set_up(server)
        before = await photograph(server, server.alice)
        attacks = await play_round(server)
        after = await photograph(server, server.alice)
    height = after.height - before.height
    print(f"One round of {attacks} attacks: {height} px (target {TARGET_PIXELS}).")
    if options.picture:
        after.save(options.picture)
    if options.readme:
        async with _new_server() as server:
            (await readme_picture(server)).save(options.readme, optimize=True)
    return int(height > TARGET_PIXELS)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--picture", type=Path, help="save the whole channel")
    parser.add_argument("--readme", type=Path, help="save the README's picture")
    sys.exit(asyncio.run(measure(parser.parse_args())))
