"""Paints a card's picture off the event loop."""

import asyncio

from msgspec.structs import replace

from bot.cards.pictures import painted
from bot.client.messages import Message


async def illustrated(message: Message) -> Message:
    """For a message that may have files attached. Any other shows its picture as text."""
    if message.card.picture is None:
        return message
    return replace(message, card=await asyncio.to_thread(painted, message.card))
