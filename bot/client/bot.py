"""The Discord host: interactions in, table steps out."""

import asyncio
import logging
from typing import Any, cast

import discord
from discord import app_commands
from discord.ext import commands

from bot.client.asides import Asides
from bot.client.boxes import complete_box, read_boxes
from bot.client.clock import DiscordClock
from bot.client.components import press_of, pressed_label
from bot.client.deliveries import Deliveries
from bot.client.dice_emoji import DiceEmoji
from bot.client.pace import Pace
from bot.client.rate_limit import RateLimit
from bot.client.reconnecting import ReconnectingBot
from bot.client.reply import Reply
from bot.client.responses import watching_responses
from bot.client.retiring import Retiring
from bot.client.sync import CommandSync
from bot.client.trackers import Trackers
from bot.errors import Refusal, Stale
from bot.model.people import Player
from bot.model.redaction import refusal_report
from bot.model.requests import Request
from bot.resolver.state import ChannelState
from bot.settings import Settings
from bot.store import channels
from bot.store.faults import StorageFault
from bot.table.sitting import Call, Played
from bot.table.table import Table
from cogs import all_cogs
from cogs.reader import Command

APOLOGY = "Sorry, something went wrong on my side. It is in my log; /recap shows the last saved step."
PRESSES = (discord.InteractionType.component, discord.InteractionType.modal_submit)
MANAGERS = discord.Permissions(manage_guild=True, administrator=True).value
log = logging.getLogger(__name__)


class Tree(app_commands.CommandTree["NethitsBot"]):
    async def interaction_check(self, interaction: discord.Interaction["NethitsBot"], /) -> bool:
        return self.client.deliveries.take(interaction.id)

    async def on_error(self, interaction: discord.Interaction["NethitsBot"], error: Exception, /) -> None:
        if interaction.type != discord.InteractionType.autocomplete:
            await answer_error(Reply(interaction, self.client.pace), getattr(error, "original", error))


class NethitsBot(ReconnectingBot):
    def __init__(self, table: Table, settings: Settings, **options: Any) -> None:
        # Voice is never used, so its missing libraries are no news.
        discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
        self.clock = DiscordClock()
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            tree_cls=Tree,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=True
            ),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            max_messages=None,
            http_trace=watching_responses(self.clock),
            **options,
        )
        self.table = table
        self.settings = settings
        self.pace = Pace()
        self.dice_emoji = DiceEmoji(self, self.pace)
        self.trackers = Trackers(self, table, self.pace)
        self.command_sync = CommandSync(self.tree, settings.guild_id, self.pace)
        self.rate_limit = RateLimit(settings.rate_limit)
        self.deliveries = Deliveries()
        self.asides = Asides(self, self.pace)
        self.chores: list[asyncio.Task[None]] = []
        self.stopping = asyncio.Event()
        self.retiring = Retiring(self, self.trackers, self.dice_emoji, self.stopping)

    async def setup_hook(self) -> None:
        for cog in all_cogs():
            await self.add_cog(cog)
        await self.command_sync.register()
        await self.retiring.resume()

    async def close(self) -> None:
        self.dice_emoji.stop()
        await super().close()

    async def on_guild_available(self, guild: discord.Guild) -> None:
        await self.command_sync.clear_leftovers(guild)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        # Commands come through the tree.
        if interaction.type not in PRESSES or not self.deliveries.take(interaction.id):
            return
        if press := press_of(cast(dict[str, Any], interaction.data)):
            await self.submit(interaction, press)
        else:
            await answer_error(Reply(interaction, self.pace), Stale("I do not know that button any more."))

    async def submit(self, interaction: discord.Interaction, request: Request) -> None:
        reply = Reply(interaction, self.pace, self.dice_emoji.codes, self.command_sync.ids)
        try:
            if await self._is_live(reply):
                await self._play(reply, request)
        except Exception as error:
            await answer_error(reply, error)
        finally:
            reply.cancel()

    async def _is_live(self, reply: Reply) -> bool:
        """Whether its user still waits. One who saw it fail will send it again, so it must not be played.

        A clock can be wrong, so it only raises the doubt. Discord settles it, by taking an answer or not.
        """
        interaction = reply.interaction
        if not self.clock.seems_late(interaction.created_at):
            return True
        if await channels.read_step(self.table.database, interaction.channel_id or 0, interaction.id):
            return False
        if not await reply.acknowledge():
            log.info("Interaction %s came too late to be answered, and was not played", interaction.id)
            return False
        self.clock.set(interaction.created_at)
        return True

    async def _play(self, reply: Reply, request: Request) -> None:
        if self.stopping.is_set():
            raise Refusal("I am restarting, so that was not played. Try again in a moment.")
        call = _call_of(reply.interaction)
        self.rate_limit.check(call.player.id, self.table.clock())
        played = await self.table.play(call, request)
        if played is None:
            return
        telling = self.retiring.expect(call.channel, played, reply.interaction.message)
        try:
            await reply.send(played)
        finally:
            if telling:
                self.retiring.told(call.channel, telling, played, reply.sent, reply.interaction)
            if played.changed:
                self.trackers.refresh(call.channel, reply.interaction)
        if played.is_gm and played.state.in_play and played.form is None:
            self.asides.hear_from_gm(reply.interaction, self.table.clock())
        if played.asides:
            await self.asides.tell(call.channel, played, self.table.clock())

    async def read_options(self, interaction: discord.Interaction, typed: dict[str, str]) -> dict[str, str]:
        command = cast(Command, interaction.command)
        return await read_boxes(self.table, _call_of(interaction), command, typed)

    async def complete(self, interaction: discord.Interaction, option: str) -> list[app_commands.Choice[str]]:
        command = cast(Command, interaction.command)
        typed = {name: str(value) for name, value in interaction.namespace}
        return await complete_box(self.table, _call_of(interaction), command, option, typed)


async def answer_error(reply: Reply, error: Exception) -> None:
    step = reply.interaction.id
    if isinstance(error, StorageFault):
        log.error("Interaction %s was not saved: %s (%s)", step, error.text, error.__cause__)
        error = Refusal(f"That was not saved. {error.text}")
    elif isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
        error = Refusal("That command has changed. Restart Discord to get the new one.")
    elif not isinstance(error, Refusal):
        log.error("Interaction %s failed", step, exc_info=error)
        error = Refusal(APOLOGY)
    await reply.send(Played(step, ChannelState(), (refusal_report(error),), is_gm=False, ok=False))


def _call_of(interaction: discord.Interaction) -> Call:
    return Call(
        channel=interaction.channel_id or 0,
        step=interaction.id,
        player=Player(interaction.user.id, interaction.user.display_name),
        manager=bool(interaction.permissions.value & MANAGERS),
        server=interaction.guild_id or 0,
        parent=interaction.channel.parent_id if isinstance(interaction.channel, discord.Thread) else 0,
        button=pressed_label(interaction.message, cast(dict[str, Any], interaction.data)),
        drawn_offers_only=True,
    )
