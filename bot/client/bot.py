"""The Discord host: interactions in, table steps out."""

import logging
from typing import Any, cast

import discord
from discord import app_commands
from discord.ext import commands

from bot.client.components import press_of
from bot.client.embeds import shortened
from bot.client.rate_limit import RateLimit
from bot.client.reply import Reply
from bot.client.trackers import Trackers
from bot.errors import Refusal, Stale
from bot.model.choices import Typing
from bot.model.people import Player
from bot.model.redaction import refusal_report
from bot.model.requests import Request
from bot.resolver.state import ChannelState
from bot.settings import Settings
from bot.table.sitting import Call, Played
from bot.table.table import Table
from cogs import all_cogs

APOLOGY = "Sorry, something went wrong on my side. It is in my log; /combat status shows where things stand."
PRESSES = (discord.InteractionType.component, discord.InteractionType.modal_submit)
log = logging.getLogger(__name__)


class Tree(app_commands.CommandTree["NethitsBot"]):
    async def on_error(self, interaction: discord.Interaction["NethitsBot"], error: Exception, /) -> None:
        await self.client.answer_error(interaction, getattr(error, "original", error))


class NethitsBot(commands.AutoShardedBot):
    def __init__(self, table: Table, settings: Settings, **options: Any) -> None:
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
        self.trackers = Trackers(self, table)
        self.rate_limit = RateLimit(settings.rate_limit)

    async def setup_hook(self) -> None:
        for cog in all_cogs():
            await self.add_cog(cog)
        guild = discord.Object(self.settings.guild_id) if self.settings.guild_id else None
        if guild:
            self.tree.copy_global_to(guild=guild)
        await self.tree.sync(guild=guild)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type not in PRESSES:
            return
        try:
            press = press_of(cast(dict[str, Any], interaction.data))
            if press is None:
                raise Stale("I do not know that button any more.")
            await self.submit(interaction, press)
        except Exception as error:
            await self.answer_error(interaction, error)

    async def submit(self, interaction: discord.Interaction, request: Request) -> None:
        self.rate_limit.check(interaction.user.id, self.table.clock())
        call, reply = _call_of(interaction), Reply(interaction)
        try:
            played = await self.table.play(call, request)
        finally:
            reply.cancel()
        if played is None:
            return
        try:
            await reply.send(played)
        finally:
            if played.changed:
                self.trackers.refresh(call.channel, interaction)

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

    async def answer_error(self, interaction: discord.Interaction, error: Exception) -> None:
        if not isinstance(error, Refusal):
            log.error("Interaction %s failed", interaction.id, exc_info=error)
        report = refusal_report(error if isinstance(error, Refusal) else Refusal(APOLOGY))
        try:
            await Reply(interaction).send(
                Played(interaction.id, ChannelState(), (report,), is_gm=False, ok=False)
            )
        except discord.HTTPException as failure:
            log.warning("Interaction %s could not be answered: %s", interaction.id, failure)


def _call_of(interaction: discord.Interaction) -> Call:
    return Call(
        channel=interaction.channel_id or 0,
        step=interaction.id,
        player=Player(interaction.user.id, interaction.user.display_name),
        manager=interaction.permissions.manage_guild or interaction.permissions.administrator,
        server=interaction.guild_id or 0,
    )
