"""What a map costs an attack, and what drawing it costs: `python -m benchmarks.maps`.

Both are ratios of processor time, to a baseline that takes turns with them in the same run.
"""

import asyncio
import base64
import io
import json
import random
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from msgspec.structs import replace
from PIL import Image, ImageFilter

from bot.cards.map.picture import drawn, encoded, map_picture
from bot.client.messages import messages_of
from bot.console.session import CHANNEL, Session
from bot.geometry.squares import Square
from bot.resolver.map.view import map_view
from bot.store import backdrops
from bot.store.database import open_database

COLUMNS, ROWS, WALLS, A_SIDE = 60, 40, 500, 10
ATTACKS, DRAWINGS = 300, 30
MOST_FOR_AN_ATTACK, MOST_FOR_DRAWING, MOST_BYTES = 1.5, 3, 500_000
# No wall stands in these rows, so that every shot has a line of sight.
STREET = range(16, 24)
SET_UP = [
    "/combat start",
    "/combat settings name:ammo value:off",
    "/combat settings name:actions value:off",
    *(
        f'/combat add name:{name} count:{A_SIDE} weapons:"Ares Predator V" '
        f'stats:"side={name} agility=5 pistols=5 body=9 armor=40"'
        for name in "AB"
    ),
]


def map_file() -> bytes:
    """Short walls at random on both sides of a street, over a picture with a photograph's grain."""
    chance, walls = random.Random(1), []
    while len(walls) < WALLS:
        x, y = chance.uniform(0, COLUMNS - 2), chance.uniform(0, ROWS - 2)
        if not STREET.start - 2 < y < STREET.stop:
            walls.append([{"x": x, "y": y}, {"x": x + chance.uniform(0, 2), "y": y + chance.uniform(0, 2)}])
    size, picture = (COLUMNS * 40, ROWS * 40), io.BytesIO()
    noise = Image.frombytes("RGB", size, chance.randbytes(size[0] * size[1] * 3))
    noise.filter(ImageFilter.GaussianBlur(2)).save(picture, "JPEG")
    document = {
        "resolution": {"map_size": {"x": COLUMNS, "y": ROWS}},
        "line_of_sight": walls,
        "image": base64.b64encode(picture.getvalue()).decode(),
    }
    return json.dumps(document).encode()


async def play(session: Session, line: str) -> float:
    """The processor time of a line, with its messages built but not sent."""
    start = time.process_time()
    played = await session.play(line)
    assert played and played.ok, f"{line}: {played and played.reports}"
    for message in messages_of(played):
        message.payload()
    return time.process_time() - start


async def attack_times(plain: Session, mapped: Session) -> tuple[float, float]:
    """Each of the hundred pairs shoots in turn."""
    without, with_map = [], []
    for number in range(ATTACKS):
        line = f"/attack as:A{number % A_SIDE + 1} target:B{number // A_SIDE % A_SIDE + 1} action:semi-auto"
        without.append(await play(plain, f"{line} range:12"))
        with_map.append(await play(mapped, line))
    return statistics.median(without), statistics.median(with_map)


def seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


async def drawing_times(mapped: Session) -> tuple[float, float, int]:
    """Of encoding the bare background and of drawing, and the picture's size. The crop shifts each time."""
    encounter = (await mapped.table.channels.peek(CHANNEL)).state.require_encounter()
    plan = encounter.ground.plan
    backdrop = await backdrops.picture(mapped.table.database, encounter.ground.terrain.backdrop)
    bare, whole, sizes = [], [], []
    for number in range(DRAWINGS):
        view = replace(map_view(encounter), framing="wide", focus=Square(24 + number % 8, 20))
        width, height = drawn(view, plan, backdrop).size
        background = Image.open(io.BytesIO(backdrop)).crop((0, 0, width, height))
        bare.append(seconds(lambda image=background: encoded(image)))
        whole.append(seconds(lambda view=view: sizes.append(len(map_picture(view, plan, backdrop)))))
    return statistics.median(bare), statistics.median(whole), max(sizes)


async def main(folder: Path) -> bool:
    (folder / "map.uvtt").write_bytes(map_file())
    async with open_database(None) as one, open_database(None) as other:
        plain, mapped = Session(one, seed=1), Session(other, seed=1)
        for line in SET_UP:
            await play(plain, line)
            await play(mapped, line)
        await play(mapped, f'/map new file:"{folder / "map.uvtt"}" scale:1')
        await play(mapped, "/map place name:A at:V20")
        await play(mapped, "/map place name:B at:AH20")
        without, with_map = await attack_times(plain, mapped)
        bare, whole, size = await drawing_times(mapped)
    attack, drawing = with_map / without, whole / bare
    print(f"Attack:  {with_map * 1e3:.2f} ms on the map, {without * 1e3:.2f} ms without: {attack:.2f} times")
    print(f"Drawing: {whole * 1e3:.1f} ms, {bare * 1e3:.1f} ms for the bare background: {drawing:.2f} times")
    print(f"Picture: {size / 1000:.0f} kB")
    return attack <= MOST_FOR_AN_ATTACK and drawing <= MOST_FOR_DRAWING and size < MOST_BYTES


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(0 if asyncio.run(main(Path(scratch))) else 1)
