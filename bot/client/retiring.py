"""Edits older cards until they look as the board says, at a pace, and never in an answer's way."""

import asyncio
import logging
from collections import OrderedDict
from datetime import timedelta
from typing import Any, Literal
from weakref import WeakValueDictionary

import discord
from discord.utils import snowflake_time, utcnow
from msgspec.structs import replace

from bot.cards.brief import brief
from bot.cards.spent import news_only, struck_out
from bot.client.components import view_of
from bot.client.dice_emoji import DiceEmoji
from bot.client.messages import Message
from bot.client.permissions import may_attach, may_post
from bot.client.pictures import illustrated
from bot.client.reply import SEND_FAILURES, Sent
from bot.client.responses import TOO_OFTEN_EDITED
from bot.client.trackers import GONE, Trackers
from bot.resolver.map.view import with_map
from bot.store import boards
from bot.table import board, posted
from bot.table.board import Edit, PostedCard
from bot.table.channel import Channel
from bot.table.controls import most_needed
from bot.table.posted import Telling
from bot.table.sitting import Played
from bot.table.turn_cards import brought_up_to_date, present_turn_card

# A token lasts fifteen minutes.
TOKEN_AGE = timedelta(minutes=14)
KEPT_TOKENS = 2000
# When edits are far behind, the board is still saved after so many steps.
MOST_UNFILED = 20
# How a card is edited. Filing only saves the board.
Route = Literal["token", "channel", "filing"]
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
        self._behind: set[tuple[int, Route]] = set()
        self._tasks: dict[tuple[int, Route], asyncio.Task[None]] = {}
        self._boards: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        # Channels that refused an edit. Too many refused requests get a bot banned, so they wait for a step.
        self._barred: set[int] = set()
        # Channels where the bot may attach nothing, so that a map is told in words.
        self._without_files: set[int] = set()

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
        if interaction and may_attach(interaction):
            self._without_files.discard(channel_id)
        elif interaction:
            self._without_files.add(channel_id)
        for message_id, message, token in sent:
            report = replace(played.reports[message.number], offers=message.card.offers)
            if message.card.picture and channel_id not in self._without_files:
                # It went out unpainted, and an edit will bring the picture.
                report = with_map(report, None)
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
        if len(self._tellings[channel_id]) >= MOST_UNFILED:
            self._wake(channel_id, "filing")

    async def resume(self) -> None:
        """Take up the edits that a stop cut short."""
        for channel_id in await boards.channels_behind(self.table.database):
            self._wake(channel_id)

    async def drain(self) -> None:
        while self._tasks:
            await asyncio.gather(*self._tasks.values())

    def _wake(self, channel_id: int, route: Route = "token") -> None:
        lane = (channel_id, route)
        self._behind.add(lane)
        if lane not in self._tasks:
            self._tasks[lane] = asyncio.create_task(self._catch_up(channel_id, route))

    async def _catch_up(self, channel_id: int, route: Route) -> None:
        """Each route has its own task, so that no edit by token waits for the channel's turn."""
        try:
            while (channel_id, route) in self._behind:
                if route != "channel":
                    await self._take_turn(channel_id, route)
                    continue
                async with self.trackers.turn_in(channel_id):
                    if await self._take_turn(channel_id, route):
                        await asyncio.sleep(self.trackers.gap)
        except Exception:
            log.exception("The cards of channel %s could not be retired", channel_id)
        finally:
            del self._tasks[channel_id, route]

    async def _take_turn(self, channel_id: int, route: Route) -> bool:
        """Bring the stored board up to date, and make this route's most pressing edit, if it has one."""
        if route != "filing" and not self.stopping.is_set():
            await self.trackers.pace.turn()
        async with self._boards.setdefault(channel_id, asyncio.Lock()):
            self._behind.discard((channel_id, route))
            cards = await self._board(channel_id)
            if channel_id in self._tellings:
                # No edit can be made yet, and the step that is being told wakes this again.
                await posted.save(self.table.database, channel_id, cards, behind=True)
                return False
            channel = await self.table.channels.peek(channel_id)
            due = board.edits_due(cards, channel)
            edit = next((each for each in due if self._route(channel_id, each.card) == route), None)
            if edit:
                cards = await self._edit(channel_id, channel, cards, edit, route)
                due = board.edits_due(cards, channel)
            await posted.save(self.table.database, channel_id, cards, behind=bool(due))
        for each in due:
            if open_route := self._route(channel_id, each.card):
                self._wake(channel_id, open_route)
        return edit is not None

    async def _board(self, channel_id: int) -> list[PostedCard]:
        cards = await posted.load(self.table.database, channel_id)
        while telling := self._next_told(channel_id):
            cards = await posted.with_telling(self.table.database, channel_id, cards, telling)
        return board.trimmed(cards)

    def _next_told(self, channel_id: int) -> Telling | None:
        tellings = self._tellings.get(channel_id)
        if not tellings or not tellings[0].is_told:
            return None
        if len(tellings) == 1:
            del self._tellings[channel_id]
        return tellings.pop(0)

    def _route(self, channel_id: int, card: PostedCard) -> Route | None:
        """None while a step's cards are on their way, since the state is then ahead of the board."""
        if self.stopping.is_set() or channel_id in self._tellings:
            return None
        if card.message in self._tokens and utcnow() - snowflake_time(card.message) < TOKEN_AGE:
            return "token"
        return None if channel_id in self._barred else "channel"

    async def _edit(
        self, channel_id: int, channel: Channel, cards: list[PostedCard], edit: Edit, route: Route
    ) -> list[PostedCard]:
        """Returns the board as it is afterwards."""
        card = edit.card
        token = self._tokens[card.message] if route == "token" else None
        try:
            payload = await self._payload(channel_id, channel, edit)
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

    async def _payload(self, channel_id: int, channel: Channel, edit: Edit) -> dict[str, Any] | None:
        """The arguments of the edit, or None to delete the message."""
        card, look = edit.card, edit.look
        if look.face == "deleted":
            return None
        shown = card.shown
        only_controls = (
            shown is not None and look.face == "whole" and look == replace(shown, controls=look.controls)
        )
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
        if look.stamp and (present := present_turn_card(channel)):
            report = with_map(brought_up_to_date(report, present), channel.state.encounter)
        whole = brief(report)
        view = view_of(most_needed(whole.offers, look.controls)) if look.controls else None
        if only_controls:
            return {"view": view}
        message = Message(whole, dice=dice)
        if channel_id not in self._without_files:
            message = await illustrated(message, self.table.database)
        # A map that has been put away leaves no file behind.
        emptied: dict[str, Any] = {"attachments": []} if shown and shown.map else {}
        return emptied | message.payload(editing=True) | {"view": view}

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
        await (message.delete() if payload is None else message.edit(**payload))
