"""Edits older cards until they look as the board says, at a pace, and never in an answer's way."""

import asyncio
import logging
from collections import OrderedDict
from datetime import timedelta
from typing import Any

import discord
from discord.utils import snowflake_time
from msgspec.structs import replace

from bot.cards.brief import brief
from bot.cards.spent import news_only, struck_out
from bot.client.components import view_of
from bot.client.dice_emoji import DiceEmoji
from bot.client.messages import Message
from bot.client.permissions import may_post
from bot.client.reply import SEND_FAILURES, Sent
from bot.client.responses import TOO_OFTEN_EDITED
from bot.client.trackers import GONE, Trackers
from bot.store import boards
from bot.table import board, posted
from bot.table.board import Edit, PostedCard
from bot.table.posted import Telling
from bot.table.sitting import Played

# A token lasts fifteen minutes.
TOKEN_AGE = timedelta(minutes=14)
KEPT_TOKENS = 2000
log = logging.getLogger(__name__)


class Retiring:
    """A card is edited by the token that posted it, which needs no permission and leaves the channel's
    own rate limit to the tracker. Without one, the edit takes turns with the tracker's.
    """

    def __init__(
        self, client: discord.Client, trackers: Trackers, dice_emoji: DiceEmoji, stopping: asyncio.Event
    ) -> None:
        self.client = client
        self.trackers = trackers
        self.dice_emoji = dice_emoji
        self.stopping = stopping
        self.table = trackers.table
        # By channel, in the order of their commits, until they are on its stored board.
        self._tellings: dict[int, list[Telling]] = {}
        self._tokens: OrderedDict[int, str] = OrderedDict()
        self._behind: set[int] = set()
        self._tasks: dict[int, asyncio.Task[None]] = {}
        # Channels that refused an edit. Too many refused requests get a bot banned, so they wait for a step.
        self._barred: set[int] = set()

    def expect(
        self, channel_id: int, played: Played, pressed: discord.Message | None = None
    ) -> Telling | None:
        """Call as soon as a step is played, and `told` afterwards. None if it is nothing to the board."""
        is_public = not all(report.private for report in played.reports)
        if not played.changed and not (is_public and played.state.in_play):
            return None
        telling = Telling(played.began, played.undid, pressed.id if pressed else 0)
        self._tellings.setdefault(channel_id, []).append(telling)
        return telling

    def told(
        self,
        channel_id: int,
        telling: Telling,
        played: Played,
        sent: list[Sent],
        interaction: discord.Interaction | None = None,
    ) -> None:
        step = played.step if played.logged else 0
        for message_id, message, token in sent:
            report = replace(played.reports[message.number], offers=message.card.offers)
            opens = bool(played.began) and not telling.cards
            telling.cards.append(
                board.posted_card(report, played.state, message_id, step, message.number, opens=opens)
            )
            if token:
                self._tokens[message_id] = token
        while len(self._tokens) > KEPT_TOKENS:
            self._tokens.popitem(last=False)
        telling.is_told = True
        if channel_id in self._barred and interaction and may_post(interaction):
            self._barred.discard(channel_id)
        self._wake(channel_id)

    async def resume(self) -> None:
        """Take up the edits that a stop cut short."""
        for channel_id in await boards.channels_behind(self.table.database):
            self._wake(channel_id)

    async def drain(self) -> None:
        await asyncio.gather(*self._tasks.values())

    def _wake(self, channel_id: int) -> None:
        self._behind.add(channel_id)
        if channel_id not in self._tasks:
            self._tasks[channel_id] = asyncio.create_task(self._catch_up(channel_id))

    async def _catch_up(self, channel_id: int) -> None:
        try:
            while channel_id in self._behind:
                if not self.stopping.is_set():
                    await self.trackers.pace.turn()
                self._behind.discard(channel_id)
                await self._edit_next(channel_id)
        except Exception:
            log.exception("The cards of channel %s could not be retired", channel_id)
        finally:
            del self._tasks[channel_id]

    async def _edit_next(self, channel_id: int) -> None:
        """Bring the stored board up to date, and make the most pressing of its edits."""
        database = self.table.database
        cards = stored = await posted.load(database, channel_id)
        while telling := self._next_told(channel_id):
            cards = await posted.with_telling(database, channel_id, cards, telling)
        cards, state = board.trimmed(cards), (await self.table.channels.peek(channel_id)).state
        due = board.edits_due(cards, state)
        edit = next((each for each in due if self._can_edit(channel_id, each.card)), None)
        if edit is None:
            await posted.save(database, channel_id, cards, behind=bool(due))
            return
        if cards != stored:
            await posted.save(database, channel_id, cards, behind=True)
        cards = await self._edit(channel_id, cards, edit)
        is_behind = bool(board.edits_due(cards, state))
        await posted.save(database, channel_id, cards, behind=is_behind)
        if is_behind:
            self._behind.add(channel_id)

    def _next_told(self, channel_id: int) -> Telling | None:
        tellings = self._tellings.get(channel_id)
        if not tellings or not tellings[0].is_told:
            return None
        if len(tellings) == 1:
            del self._tellings[channel_id]
        return tellings.pop(0)

    def _can_edit(self, channel_id: int, card: PostedCard) -> bool:
        """Not while a step's cards are on their way: the state is then ahead of the board."""
        if self.stopping.is_set() or channel_id in self._tellings:
            return False
        return channel_id not in self._barred or bool(self._token_of(card))

    def _token_of(self, card: PostedCard) -> str | None:
        age = discord.utils.utcnow() - snowflake_time(card.message)
        return self._tokens.get(card.message) if age < TOKEN_AGE else None

    async def _edit(self, channel_id: int, cards: list[PostedCard], edit: Edit) -> list[PostedCard]:
        """Returns the board as it is afterwards."""
        card, token = edit.card, self._token_of(edit.card)
        try:
            payload = await self._payload(channel_id, edit)
            if token:
                await self._send_by_token(token, card.message, payload)
            else:
                await self._send_through_channel(channel_id, card.message, payload)
        except SEND_FAILURES as error:
            log.info("Message %s could not be retired: %s", card.message, error)
            if isinstance(error, discord.HTTPException) and error.code in (GONE, TOO_OFTEN_EDITED):
                return board.without(cards, card)
            if token:
                self._tokens.pop(card.message, None)
            else:
                self._barred.add(channel_id)
            return cards
        finally:
            for telling in self._tellings.get(channel_id, ()):
                telling.crossed |= telling.pressed == card.message
        return board.after_edit(cards, edit)

    async def _payload(self, channel_id: int, edit: Edit) -> dict[str, Any] | None:
        """The arguments of the edit, or None to delete the message."""
        card, look = edit.card, edit.look
        if look.face == "deleted":
            return None
        only_controls = look.face == "whole" and card.shown is not None and card.shown.face == "whole"
        if only_controls and not look.controls:
            return {"view": None}
        report = await posted.report_of(self.table.database, channel_id, card)
        if look.face in ("replaced", "undone"):
            return Message(struck_out(report, look.face)).payload(editing=True) | {"attachments": []}
        if report is None:
            return {"view": None}
        dice = self.dice_emoji.codes
        if look.face == "news":
            return Message(news_only(report), dice=dice).payload(editing=True) | {"attachments": []}
        whole = brief(report)
        view = view_of(whole.offers[: look.controls]) if look.controls else None
        redrawn = {} if only_controls else Message(whole, dice=dice).payload(editing=True)
        return redrawn | {"view": view}

    async def _send_by_token(self, token: str, message_id: int, payload: dict[str, Any] | None) -> None:
        webhook = discord.Webhook.partial(self.client.application_id or 0, token, client=self.client)
        if payload is None:
            await webhook.delete_message(message_id)
        else:
            await webhook.edit_message(message_id, **payload)

    async def _send_through_channel(
        self, channel_id: int, message_id: int, payload: dict[str, Any] | None
    ) -> None:
        message = self.client.get_partial_messageable(channel_id).get_partial_message(message_id)
        async with self.trackers.turn_in(channel_id):
            await (message.delete() if payload is None else message.edit(**payload))
            await asyncio.sleep(self.trackers.gap)
