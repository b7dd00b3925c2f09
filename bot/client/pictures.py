"""Paints a card's picture off the event loop."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from msgspec.structs import replace

from bot.cards.pictures import painted
from bot.client.messages import Message
from bot.geometry.terrain import NO_FLOOR_PLAN
from bot.model.map_view import MapView
from bot.resolver.views import TURN_CARDS
from bot.store import backdrops
from bot.store.database import Database
from bot.table.floor_plans import load_plan
from bot.table.sitting import Played

# How long a step of play waits for a map. Painting one usually takes a fraction of this.
PATIENCE_SECONDS = 0.25
# Its own, so that no panel waits behind a picture.
_PAINTER = ThreadPoolExecutor(2, "painter")


async def illustrated(message: Message, database: Database) -> Message:
    """For a message that may have files attached. Any other shows its picture as text."""
    picture, plan, backdrop = message.card.picture, NO_FLOOR_PLAN, b""
    if picture is None:
        return message
    if isinstance(picture, MapView) and picture.terrain.backdrop:
        plan = await load_plan(database, picture.terrain.backdrop)
        backdrop = await backdrops.picture(database, picture.terrain.backdrop)
    card = await asyncio.get_running_loop().run_in_executor(_PAINTER, painted, message.card, plan, backdrop)
    return replace(message, card=card)


async def all_illustrated(messages: list[Message], played: Played, database: Database) -> list[Message]:
    """Play does not wait for a slow map: its card tells it in words, and a turn card gets it by an edit."""
    is_play = played.rolls or any(report.key in TURN_CARDS for report in played.reports)
    has_map = any(isinstance(each.card.picture, MapView) for each in messages)
    try:
        async with asyncio.timeout(PATIENCE_SECONDS if is_play and has_map else None):
            return [await illustrated(each, database) for each in messages]
    except TimeoutError:
        return messages
