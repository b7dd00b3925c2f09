"""Plays a turn in the warehouse and saves its picture for the docs: `python -m scripts.draw_map`."""

import asyncio
from pathlib import Path

from msgspec.structs import replace

from bot.cards.map.picture import drawn
from bot.console.session import CHANNEL, Session
from bot.resolver.map.view import map_view
from bot.store.database import open_database

FIGHT = """
/combat start
/map new layout:warehouse
/combat add name:Ghost stats:"reaction=9 intuition=9 automatics=6" weapons:"Ares Alpha" player:@alice
/combat add name:Wisp stats:"physical=2" player:@bob
/combat add name:Brick player:@cleo
/combat add name:G count:4
/map place name:Ghost at:G7
/map place name:Wisp at:C6
/map place name:Brick at:H10
/map place name:G1 at:P7
/map place name:G2 at:N9
/map place name:G3 at:K8
/map place name:G4 at:R4
/combat set name:G2 stats:physical=5
/combat set name:G3 stats:physical=10
/combat next
dice 6 6 5 5 2 2 3 3 4
@alice /suppress at:R8
"""


async def main() -> None:
    async with open_database(None) as database:
        session = Session(database, seed=1)
        for line in FIGHT.strip().splitlines():
            played = await session.play(line)
            assert played is None or played.ok, line
        encounter = (await session.table.channels.peek(CHANNEL)).state.require_encounter()
    view = replace(map_view(encounter), framing="whole")
    drawn(view, encounter.ground.plan, b"").save(
        Path(__file__).parents[1] / "docs" / "map.png", optimize=True
    )


if __name__ == "__main__":
    asyncio.run(main())
