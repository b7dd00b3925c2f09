"""The Discord host: interactions in, table steps out."""

import asyncio
import logging
from typing import Any, cast

import discord
from discord import app_commands
from discord.ext import commands

from bot.client.components import press_of
from bot.client.deliveries import Deliveries
from bot.client.embeds import shortened
from bot.client.pace import Pace
from bot.client.rate_limit import RateLimit
from bot.client.reply import Reply
from bot.client.sync import sync_commands
from bot.client.trackers import Trackers
from bot.errors import Refusal, Stale
from bot.model.choices import Typing
from bot.model.people import Player
from bot.model.redaction import refusal_report
from bot.model.requests import Request
from bot.resolver.state import ChannelState
from bot.settings import Settings
from bot.store.faults import StorageFault
from bot.table.sitting import Call, Played
from bot.table.table import Table
from cogs import all_cogs

APOLOGY = "Sorry, something went wrong on my side. It is in my log; /recap shows the last saved step."
PRESSES = (discord.InteractionType.component, discord.InteractionType.modal_submit)
# discord.py announces these for every command.
UNHEARD = ("socket_event_type", "app_command_completion")
MANAGERS = discord.Permissions(manage_guild=True, administrator=True).value
log = logging.getLogger(__name__)


class Tree(app_commands.CommandTree["NethitsBot"]):
    async def interaction_check(self, interaction: discord.Interaction["NethitsBot"], /) -> bool:
        return self.client.deliveries.take(interaction.id)

    async def on_error(self, interaction: discord.Interaction["NethitsBot"], error: Exception, /) -> None:
        if interaction.type != discord.InteractionType.autocomplete:
            await answer_error(Reply(interaction), getattr(error, "original", error))


class NethitsBot(commands.AutoShardedBot):
    def __init__(self, table: Table, settings: Settings, **options: Any) -> None:
        # Voice is never used, so its missing libraries are no news.
        discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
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
            **options,
        )
        self.table = table
        self.settings = settings
        self.pace = Pace()
        self.trackers = Trackers(self, table, self.pace)
        self.rate_limit = RateLimit(settings.rate_limit)
        self.deliveries = Deliveries()
        self.chores: list[asyncio.Task[None]] = []
        self.stopping = asyncio.Event()

    async def setup_hook(self) -> None:
        for cog in all_cogs():
            await self.add_cog(cog)
        await sync_commands(self.tree, self.settings.guild_id)

    def dispatch(self, event_name: str, /, *args: Any, **kwargs: Any) -> None:
        # Commands come through the tree, so a second task for each would do nothing.
        if event_name not in UNHEARD and (event_name != "interaction" or args[0].type in PRESSES):
            super().dispatch(event_name, *args, **kwargs)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if not self.deliveries.take(interaction.id):
            return
        if press := press_of(cast(dict[str, Any], interaction.data)):
            await self.submit(interaction, press)
        else:
            await answer_error(Reply(interaction), Stale("I do not know that button any more."))

    async def submit(self, interaction: discord.Interaction, request: Request) -> None:
        reply = Reply(interaction)
        try:
            await self._play(reply, request)
        except Exception as error:
            await answer_error(reply, error)
        finally:
            reply.cancel()

    async def _play(self, reply: Reply, request: Request) -> None:
        if self.stopping.is_set():
            raise Refusal("I am restarting, so that was not played. Try again in a moment.")
        call = _call_of(reply.interaction)
        self.rate_limit.check(call.player.id, self.table.clock())
        played = await self.table.play(call, request)
        if played is None:
            return
        try:
            await reply.send(played)
        finally:
            if played.changed:
                self.trackers.refresh(call.channel, reply.interaction)

    async def complete(
        self, interaction: discord.Interaction, option: str, typed: str
    ) -> list[app_commands.Choice[str]]:
        command = interaction.command.qualified_name if interaction.command else ""
        others = {name: str(value) for name, value in interaction.namespace if name != option}
        choices = await self.table.complete(_call_of(interaction), Typing(command, option, typed, others))
        return [
            app_commands.Choice(
                name=shortened(" · ".join(filter(None, (c.value, c.detail))), 100), value=c.value
            )
            for c in choices
            if len(c.value) <= 100
        ]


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
    )
