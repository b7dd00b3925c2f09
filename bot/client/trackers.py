"""Keeps each channel's tracker message up to date, edited through the channel and not a token."""

import asyncio
import contextlib
import logging
from datetime import timedelta
from weakref import WeakValueDictionary

import discord
from discord.utils import snowflake_time

from bot.cards.card import Card
from bot.cards.draw import draw
from bot.client.messages import Message
from bot.client.pace import Pace
from bot.client.permissions import lacking_to_post, may_pin, may_post
from bot.client.reply import SEND_FAILURES
from bot.client.responses import TOO_OFTEN_EDITED
from bot.model.record import Report
from bot.model.wording import listed
from bot.resolver import views
from bot.store import channels
from bot.table.table import Table

# Discord allows about five requests in five seconds in one channel.
EDIT_GAP_SECONDS = 1.1
ATTEMPTS = 3
# The bot reads no chat, so it judges how far a tracker has scrolled by its own cards and by age.
FAR_STEPS, FAR_AGE = 30, timedelta(hours=12)
GONE, MISSING_ACCESS, THREAD_ARCHIVED, THREAD_LOCKED = 10008, 50001, 50083, 160005
log = logging.getLogger(__name__)


class Trackers:
    def __init__(self, client: discord.Client, table: Table, pace: Pace) -> None:
        self.client = client
        self.table = table
        self.pace = pace
        self.gap = EDIT_GAP_SECONDS
        self._behind: dict[int, discord.Interaction | None] = {}
        self._tasks: dict[int, asyncio.Task[None]] = {}
        self._barred: set[int] = set()
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def turn_in(self, channel_id: int) -> asyncio.Lock:
        """Whoever makes paced requests in a channel holds this, until the gap after them has passed."""
        return self._turns.setdefault(channel_id, asyncio.Lock())

    def refresh(self, channel_id: int, interaction: discord.Interaction | None = None) -> None:
        """Edit at once, or with whatever else changes before the next edit is allowed."""
        self._behind[channel_id] = interaction
        if channel_id not in self._tasks:
            self._tasks[channel_id] = asyncio.create_task(self._catch_up(channel_id))

    async def drain(self) -> None:
        await asyncio.gather(*self._tasks.values())

    async def _catch_up(self, channel_id: int) -> None:
        failures = 0
        try:
            while channel_id in self._behind:
                async with self.turn_in(channel_id):
                    failures = await self._attempt(channel_id, failures)
        except Exception:
            log.exception("The tracker of channel %s could not be updated", channel_id)
        finally:
            del self._tasks[channel_id]

    async def _attempt(self, channel_id: int, failures: int) -> int:
        """Returns how many attempts in a row have now failed."""
        await self.pace.turn()
        posting = _Posting(self, channel_id, self._behind.pop(channel_id))
        try:
            await self._update(posting)
            failures = 0
        except SEND_FAILURES as error:
            log.warning("Discord did not take the tracker of channel %s: %s", channel_id, error)
            if (failures := failures + 1) < ATTEMPTS:
                self._behind.setdefault(channel_id, posting.interaction)
                await asyncio.sleep(self.gap * failures)
        await asyncio.sleep(self.gap * posting.requests)
        return failures

    async def _update(self, posting: "_Posting") -> None:
        channel_id, interaction = posting.channel.id, posting.interaction
        # Too many refused requests get a bot banned, so a barred channel waits for its permissions.
        if channel_id in self._barred and not (interaction and may_post(interaction)):
            return
        try:
            await posting.update()
            self._barred.discard(channel_id)
        except discord.Forbidden as error:
            if interaction and channel_id not in self._barred:
                self._barred.add(channel_id)
                await _explain(interaction, error)


class _Posting:
    """One update of one channel's trackers, and how many requests it took."""

    def __init__(self, trackers: Trackers, channel_id: int, interaction: discord.Interaction | None) -> None:
        self.table = trackers.table
        self.pace = trackers.pace
        self.channel = trackers.client.get_partial_messageable(channel_id)
        self.interaction = interaction
        self.requests = 0

    async def update(self) -> None:
        stored = await self.table.channels.peek(self.channel.id)
        wanted = views.trackers(stored.state)
        for kind, message_id in stored.record.trackers.items():
            if kind not in wanted:
                await self._retire(kind, message_id)
        for kind, report in wanted.items():
            await self._show(kind, report, stored.record.trackers.get(kind), stored.record.fight)

    async def _show(self, kind: str, report: Report, old: int | None, fight: int) -> None:
        message = Message(draw(report, for_gm=False))
        if old and not await self._is_far(old, fight):
            try:
                await self._edit(old, message)
                return
            except discord.HTTPException as error:
                if error.code not in (GONE, TOO_OFTEN_EDITED, THREAD_ARCHIVED):
                    raise
                old = None if error.code == GONE else old
        await self._post(kind, message)
        if old:
            await self._turn()
            with contextlib.suppress(discord.HTTPException):
                await self.channel.get_partial_message(old).delete()

    async def _is_far(self, message_id: int, fight: int) -> bool:
        if self.interaction and self.interaction.created_at - snowflake_time(message_id) > FAR_AGE:
            return True
        database = self.table.database
        since = await channels.count_steps_since(database, self.channel.id, fight, message_id, FAR_STEPS)
        return since >= FAR_STEPS

    async def _edit(self, message_id: int, message: Message) -> None:
        await self._turn()
        await self.channel.get_partial_message(message_id).edit(**message.payload(editing=True))

    async def _post(self, kind: str, message: Message) -> None:
        await self._turn()
        posted = await self.channel.send(**message.payload())
        await self.table.set_tracker(self.channel.id, kind, posted.id)
        # Pinning is a courtesy: it needs its own permission, and a channel's pins can be full.
        if self.interaction is None or may_pin(self.interaction):
            await self._turn()
            with contextlib.suppress(discord.HTTPException):
                await posted.pin()

    async def _retire(self, kind: str, message_id: int) -> None:
        await self.table.set_tracker(self.channel.id, kind, None)
        with contextlib.suppress(discord.HTTPException):
            await self._edit(message_id, Message(Card(f"This {kind} is over")))
            await self._turn()
            await self.channel.get_partial_message(message_id).unpin()

    async def _turn(self) -> None:
        # The first turn was taken before the state was read, so that what is drawn is fresh.
        if self.requests:
            await self.pace.turn()
        self.requests += 1


async def _explain(interaction: discord.Interaction, error: discord.Forbidden) -> None:
    cause = _cause(interaction, error)
    with contextlib.suppress(*SEND_FAILURES):
        await interaction.followup.send(
            f"I cannot post the tracker here: {cause}. Play goes on, and /combat status shows it.",
            ephemeral=True,
        )


def _cause(interaction: discord.Interaction, error: discord.Forbidden) -> str:
    if error.code == THREAD_LOCKED:
        return "this thread is locked"
    if lacking := lacking_to_post(interaction):
        return f"I need {listed(lacking)}"
    if error.code == MISSING_ACCESS and isinstance(interaction.channel, discord.Thread):
        me = interaction.client.user
        return f"I am not in this private thread. Mention {me.mention if me else 'me'} here once to add me"
    return f"Discord refuses it with error {error.code}"
