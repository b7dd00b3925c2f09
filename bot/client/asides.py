"""Tells a fight's GMs, in private, of something that another's step brought about."""

import logging
from collections import OrderedDict
from typing import NamedTuple

import discord
from msgspec.structs import replace

from bot.cards.draw import draw
from bot.client.messages import Message
from bot.client.pace import Pace
from bot.client.reply import SEND_FAILURES
from bot.table.sitting import Played

# Discord takes follow-ups to an interaction for 15 minutes.
FOLLOW_UP_SECONDS = 14 * 60
log = logging.getLogger(__name__)


class _Heard(NamedTuple):
    at: float
    interaction: discord.Interaction


class Asides:
    """A GM who has just acted gets a private card in the channel, and any other a direct message."""

    def __init__(self, client: discord.Client, pace: Pace) -> None:
        self._client = client
        self._pace = pace
        # By channel and GM, oldest first.
        self._heard: OrderedDict[tuple[int, int], _Heard] = OrderedDict()

    def hear_from_gm(self, interaction: discord.Interaction, now: float) -> None:
        key = (interaction.channel_id or 0, interaction.user.id)
        self._heard[key] = _Heard(now, interaction)
        self._heard.move_to_end(key)
        self._forget_old(now)

    async def tell(self, channel_id: int, played: Played, now: float) -> None:
        self._forget_old(now)
        for gm, report in played.asides:
            card = draw(report, for_gm=True)
            if not await self._follow_up(channel_id, gm.id, Message(card)):
                # Its buttons would look for the fight in the direct conversation.
                await self._write_to(gm.id, channel_id, Message(replace(card, offers=())))

    def _forget_old(self, now: float) -> None:
        while self._heard and now - next(iter(self._heard.values())).at > FOLLOW_UP_SECONDS:
            self._heard.popitem(last=False)

    async def _follow_up(self, channel_id: int, gm_id: int, message: Message) -> bool:
        heard = self._heard.get((channel_id, gm_id))
        if heard is None:
            return False
        try:
            await heard.interaction.followup.send(**message.payload(), ephemeral=True)
        except SEND_FAILURES as error:
            log.info("A GM of channel %s could not be told there: %s", channel_id, error)
            return False
        return True

    async def _write_to(self, gm_id: int, channel_id: int, message: Message) -> None:
        payload = message.payload()
        payload["content"] = f"In <#{channel_id}>:"
        await self._pace.turn()
        try:
            conversation = await self._client.create_dm(discord.Object(gm_id))
            await conversation.send(**payload)
        except SEND_FAILURES as error:
            log.info("A GM of channel %s takes no direct message: %s", channel_id, error)
