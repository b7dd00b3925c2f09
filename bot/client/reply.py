"""Answers one interaction in time, however long its step takes."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple, Protocol, TypeVar, cast

import aiohttp
import discord

from bot.client.command_mentions import NO_COMMANDS, CommandIds
from bot.client.components import modal_of
from bot.client.embeds import DIGITS, DieCodes
from bot.client.messages import Message, messages_of, pinging
from bot.client.pace import Pace
from bot.client.permissions import in_private_thread, may_attach, may_post
from bot.client.pictures import all_illustrated
from bot.errors import Refusal
from bot.table.sitting import Played
from bot.table.table import Table

# Discord allows three seconds, the trip included.
DEFER_AFTER_SECONDS = 1.5
ALREADY_ANSWERED = 40060
SEND_FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)
log = logging.getLogger(__name__)
T = TypeVar("T")


class HasTable(Protocol):
    table: Table


class Sent(NamedTuple):
    """A public card that is in the channel."""

    id: int
    message: Message
    token: str = ""  # of the interaction that posted it, if one did


class Reply:
    def __init__(
        self,
        interaction: discord.Interaction,
        pace: Pace,
        dice: DieCodes = DIGITS,
        commands: CommandIds = NO_COMMANDS,
    ) -> None:
        self.interaction = interaction
        self.pace = pace
        self.dice = dice
        self.commands = commands
        self.sent: list[Sent] = []
        # `interaction.response` would make a cycle, and each interaction would wait for the collector.
        self._response = discord.InteractionResponse(interaction)
        # discord.py's own flag misses an answer that Discord took but did not confirm.
        self._answered = False
        # A menu goes on showing its pick, and will not send it again, until its message is edited.
        self._stuck_menu = interaction.message if "values" in (interaction.data or {}) else None
        self._deferring: asyncio.Task[None] | None = None
        self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER_SECONDS, self._defer_soon)

    def cancel(self) -> None:
        self._timer.cancel()

    async def acknowledge(self) -> bool:
        """Defer now. False if Discord no longer takes an answer."""
        self.cancel()
        if self._deferring:
            await self._deferring
        else:
            await self._defer()
        return self._answered

    async def send(self, played: Played) -> None:
        messages = messages_of(played, self.dice, self.commands)
        if any(each.card.picture for each in messages) and may_attach(self.interaction):
            # The timer still runs, so slow painting cannot make the answer late.
            database = cast(HasTable, self.interaction.client).table.database
            messages = await all_illustrated(messages, played, database)
        self.cancel()
        if self._deferring:
            await self._deferring
        if played.form is None:
            await self._send_all(messages)
        elif self._answered:
            raise Refusal("I was too slow to open that form. Please try again.")
        else:
            modal = modal_of(played.form)
            await self._respond(lambda: self._response.send_modal(modal))
        await self._reset_menu_through_channel()

    def _defer_soon(self) -> None:
        self._deferring = asyncio.create_task(self._defer())

    async def _defer(self) -> None:
        try:
            # Privately, since nobody knows yet whether the answer is for everyone.
            await self._respond(lambda: self._response.defer(ephemeral=True))
        except SEND_FAILURES as error:
            log.info("Interaction %s could not be deferred: %s", self.interaction.id, error)

    async def _respond(self, request: Callable[[], Awaitable[T]]) -> T | None:
        """Make the one response that an interaction takes, which is safe to try twice."""
        response = None
        try:
            try:
                response = await request()
            except aiohttp.ClientConnectionError:
                response = await request()
        except discord.HTTPException as error:
            # After a 502 or a dropped connection, this says that the first try was taken.
            if error.code != ALREADY_ANSWERED:
                raise
        self._answered = True
        return response

    async def _send_all(self, messages: list[Message]) -> None:
        """A public card that Discord will not take as a reply goes to the channel instead."""
        lost = False
        for number, message in enumerate(messages):
            try:
                if not lost:
                    await self._send(message, is_first=number == 0)
            except SEND_FAILURES as error:
                log.warning("Interaction %s could not be answered: %s", self.interaction.id, error)
                lost = True
            if lost and not message.private:
                await self._announce(message)

    async def _send(self, message: Message, *, is_first: bool) -> None:
        interaction, pressed = self.interaction, self.interaction.message
        if is_first and message.replaces and pressed and pressed.flags.ephemeral == message.private:
            await self._replace(pressed, message)
            return
        await self._reset_menu_by_answering()
        if not self._answered:
            response = await self._respond(lambda: self._answer_with(message))
            self._note(response.message_id if response else None, message, interaction.token)
        elif not (message.announcement and await self._announce(message)):
            is_command = interaction.type == discord.InteractionType.application_command
            if is_first and is_command and not message.private:
                # Or the card would take the place of the private "thinking" message.
                await interaction.edit_original_response(content="Done.")
            followup = await interaction.followup.send(
                **message.payload(), ephemeral=message.private, wait=True
            )
            self._note(followup.id, message, interaction.token)

    async def _answer_with(self, message: Message) -> discord.InteractionCallbackResponse:
        payload = message.payload()
        response = await self._response.send_message(**payload, ephemeral=message.private)
        if view := payload.get("view"):
            # Its items point back at it, and would leave it to the collector.
            view.clear_items()
        return response

    def _note(self, message_id: int | None, message: Message, token: str = "") -> None:
        if message_id and not (message.private or message.is_digest):
            self.sent.append(Sent(message_id, message, token))

    async def _replace(self, pressed: discord.Message, message: Message) -> None:
        await self._edit_pressed(lambda: message.payload(editing=True))
        self._note(pressed.id, message)
        # A mention that an edit adds notifies nobody.
        others = [each for each in message.pinged if each != self.interaction.user.id]
        if unaware := [each for each in others if f"<@{each}>" not in pressed.content]:
            await self.interaction.followup.send(
                **pinging(unaware, f"Your answer is needed: {pressed.jump_url}")
            )

    async def _edit_pressed(self, payload: Callable[[], dict[str, Any]]) -> None:
        """Each try builds its `payload` anew, since sending a file uses it up."""
        if self._answered:
            await self.interaction.edit_original_response(**payload())
        else:
            await self._respond(lambda: self._response.edit_message(**payload()))
        self._stuck_menu = None

    async def _reset_menu_by_answering(self) -> None:
        """Where the channel cannot reach the menu, the edit is the response, and the cards follow it."""
        interaction, menu = self.interaction, self._stuck_menu
        if menu and (menu.flags.ephemeral or in_private_thread(interaction) or not may_post(interaction)):
            await self._edit_pressed(lambda: {"content": menu.content or None})

    async def _reset_menu_through_channel(self) -> None:
        menu, self._stuck_menu = self._stuck_menu, None
        if menu is None or menu.flags.ephemeral:
            return
        await self.pace.turn()
        try:
            # The controls are left out, so as not to undo another's press that came meanwhile.
            await menu.edit(content=menu.content or None)
        except SEND_FAILURES as error:
            log.info("The menu of message %s could not be reset: %s", menu.id, error)

    async def _announce(self, message: Message) -> bool:
        if not may_post(self.interaction):
            return False
        channel = self.interaction.client.get_partial_messageable(self.interaction.channel_id or 0)
        try:
            posted = await channel.send(**message.payload())
        except SEND_FAILURES as error:
            log.info("A card could not be posted in channel %s: %s", channel.id, error)
            return False
        self._note(posted.id, message)
        return True
