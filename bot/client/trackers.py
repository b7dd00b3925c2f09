"""Keeps each channel's tracker message up to date, edited through the channel and not a token."""

import asyncio
import contextlib
import logging

import discord

from bot.cards.card import Card
from bot.cards.draw import draw
from bot.client.messages import Message
from bot.resolver import views
from bot.table.table import Table

# Discord allows about five edits in five seconds in one channel.
EDIT_GAP_SECONDS = 1.1
POST_ANEW = frozenset({10008, 30046, 50083})
CANNOT_POST = (
    "I cannot post the tracker here: I need View Channel, Send Messages (in Threads) and Embed Links. "
    "Play goes on, and /combat status shows it."
)
log = logging.getLogger(__name__)


class Trackers:
    def __init__(self, client: discord.Client, table: Table, gap: float = EDIT_GAP_SECONDS) -> None:
        self.client = client
        self.table = table
        self.gap = gap
        self._behind: dict[int, discord.Interaction | None] = {}
        self._tasks: dict[int, asyncio.Task[None]] = {}
        self._barred: set[int] = set()

    def refresh(self, channel_id: int, interaction: discord.Interaction | None = None) -> None:
        """Edit at once, or with whatever else changes before the next edit is allowed."""
        self._behind[channel_id] = interaction
        if channel_id not in self._tasks:
            self._tasks[channel_id] = asyncio.create_task(self._catch_up(channel_id))

    async def drain(self) -> None:
        await asyncio.gather(*self._tasks.values())

    async def _catch_up(self, channel_id: int) -> None:
        try:
            while channel_id in self._behind:
                await self._update(channel_id, self._behind.pop(channel_id))
                await asyncio.sleep(self.gap)
        except Exception:
            log.exception("The tracker of channel %s could not be updated", channel_id)
        finally:
            del self._tasks[channel_id]

    async def _update(self, channel_id: int, interaction: discord.Interaction | None) -> None:
        if channel_id in self._barred and not (interaction and _may_post(interaction)):
            return
        stored = await self.table.channels.peek(channel_id)
        channel = self.client.get_partial_messageable(channel_id)
        wanted = views.trackers(stored.state)
        try:
            for kind, message_id in stored.record.trackers.items():
                if kind not in wanted:
                    await self._retire(channel, kind, message_id)
            for kind, report in wanted.items():
                message = Message(draw(report, for_gm=False))
                if not await self._edit(channel, stored.record.trackers.get(kind), message):
                    await self._post(channel, kind, message)
            self._barred.discard(channel_id)
        except discord.Forbidden:
            if interaction and channel_id not in self._barred:
                await interaction.followup.send(CANNOT_POST, ephemeral=True)
            self._barred.add(channel_id)

    async def _edit(
        self, channel: discord.PartialMessageable, message_id: int | None, message: Message
    ) -> bool:
        if message_id is None:
            return False
        try:
            await channel.get_partial_message(message_id).edit(**message.payload(editing=True))
        except discord.HTTPException as error:
            if error.code not in POST_ANEW:
                raise
            return False
        return True

    async def _post(self, channel: discord.PartialMessageable, kind: str, message: Message) -> None:
        posted = await channel.send(**message.payload())
        await self.table.set_tracker(channel.id, kind, posted.id)
        # Pinning is a courtesy: it needs its own permission, and a channel's pins can be full.
        with contextlib.suppress(discord.HTTPException):
            await posted.pin()

    async def _retire(self, channel: discord.PartialMessageable, kind: str, message_id: int) -> None:
        await self.table.set_tracker(channel.id, kind, None)
        with contextlib.suppress(discord.HTTPException):
            await self._edit(channel, message_id, Message(Card(f"This {kind} is over")))
            await channel.get_partial_message(message_id).unpin()


def _may_post(interaction: discord.Interaction) -> bool:
    allowed = interaction.app_permissions
    return allowed.embed_links and (allowed.send_messages or allowed.send_messages_in_threads)
