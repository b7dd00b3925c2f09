"""Answers one interaction in time, however long its step takes."""

import asyncio
import contextlib
import logging

import aiohttp
import discord

from bot.client.callback import call_back
from bot.client.components import modal_of
from bot.client.messages import Message, messages_of
from bot.client.permissions import may_post
from bot.errors import Refusal
from bot.table.sitting import Played

# Discord allows three seconds, the trip included.
DEFER_AFTER_SECONDS = 1.5
ALREADY_ANSWERED = 40060
SEND_FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)
log = logging.getLogger(__name__)


class Reply:
    def __init__(self, interaction: discord.Interaction) -> None:
        self.interaction = interaction
        # Kept here because `interaction.response` makes a cycle, which holds the payload until a collection.
        self._answered = False
        self._deferring: asyncio.Task[None] | None = None
        self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER_SECONDS, self._defer)

    def cancel(self) -> None:
        self._timer.cancel()

    async def send(self, played: Played) -> None:
        """A public card that Discord will not take as a reply goes to the channel instead."""
        await self._stop_deferring()
        if played.form:
            if self._answered:
                raise Refusal("I was too slow to open that form. Please try again.")
            await self.interaction.response.send_modal(modal_of(played.form))
            self._answered = True
            return
        lost = False
        for number, message in enumerate(messages_of(played)):
            try:
                if not lost:
                    await self._send(message, is_first=number == 0)
            except SEND_FAILURES as error:
                if getattr(error, "code", None) == ALREADY_ANSWERED and not self._deferring:
                    return
                log.warning("Interaction %s could not be answered: %s", self.interaction.id, error)
                lost = True
            if lost and not message.private:
                await self._announce(message)

    def _defer(self) -> None:
        self._deferring = asyncio.create_task(self._acknowledge())

    async def _acknowledge(self) -> None:
        # Privately, since nobody knows yet whether the answer is for everyone.
        await self.interaction.response.defer(ephemeral=True)
        self._answered = True

    async def _stop_deferring(self) -> None:
        self.cancel()
        if self._deferring:
            with contextlib.suppress(*SEND_FAILURES):
                await self._deferring

    async def _send(self, message: Message, *, is_first: bool) -> None:
        interaction, pressed = self.interaction, self.interaction.message
        same_audience = pressed is not None and pressed.flags.ephemeral == message.private
        editing = is_first and message.replaces and same_audience
        if not self._answered:
            await call_back(interaction, message, editing=editing)
            self._answered = True
        elif editing:
            await interaction.edit_original_response(**message.payload(editing=True))
        elif not (message.announcement and await self._announce(message)):
            if (
                is_first
                and not message.private
                and interaction.type == discord.InteractionType.application_command
            ):
                await interaction.edit_original_response(content="Done.")
            await interaction.followup.send(**message.payload(), ephemeral=message.private)

    async def _announce(self, message: Message) -> bool:
        if not may_post(self.interaction):
            return False
        channel = self.interaction.client.get_partial_messageable(self.interaction.channel_id or 0)
        try:
            await channel.send(**message.payload())
        except SEND_FAILURES as error:
            log.info("A card could not be posted in channel %s: %s", channel.id, error)
            return False
        return True
