"""Tells Discord the slash commands, but only when they differ from those it has."""

import asyncio
import logging
from collections.abc import Iterable
from typing import Any

import discord
from discord import app_commands

from bot.client.pace import Pace
from bot.client.reply import SEND_FAILURES

# Discord adds ids and versions, and leaves out what is unset, so only these keys are compared.
# Where a command may be used is not among them, since discord.py misreads that part of the answer.
COMPARED = frozenset(
    {
        "type", "name", "description", "options", "required", "choices", "value", "autocomplete",
        "min_value", "max_value", "min_length", "max_length", "channel_types",
    }
)  # fmt: skip
log = logging.getLogger(__name__)


class CommandSync:
    """The commands live in one scope: the server `guild_id`, or else everywhere.

    Discord shows those of both scopes side by side, so any other is emptied.
    """

    def __init__(self, tree: app_commands.CommandTree[Any], guild_id: int | None, pace: Pace) -> None:
        self.tree = tree
        self.guild_id = guild_id
        self.pace = pace
        # One server at a time, so that a bot in thousands keeps no tracker waiting for its turn.
        self._clearing = asyncio.Lock()
        self._cleared: set[int] = set()
        # By a command's whole name, such as "combat next", the id that makes it clickable.
        self.ids: dict[str, int] = {}

    async def register(self) -> None:
        if self.guild_id:
            guild = discord.Object(self.guild_id)
            self.tree.copy_global_to(guild=guild)
            self.tree.clear_commands(guild=None)
            await self._sync(guild)
        await self._sync(None)

    async def clear_leftovers(self, guild: discord.Guild) -> None:
        """Take away the commands that an earlier run registered in this server alone."""
        async with self._clearing:
            if guild.id == self.guild_id or guild.id in self._cleared:
                return
            await self.pace.turn()
            try:
                await self._sync(guild)
                self._cleared.add(guild.id)
            except SEND_FAILURES as error:
                log.warning("The commands of server %s could not be checked: %s", guild.id, error)

    async def _sync(self, guild: discord.abc.Snowflake | None) -> None:
        """Discord is asked, not a stored hash, which a restored backup or a new application would fool."""
        registered = await self.tree.fetch_commands(guild=guild)
        theirs = [command.to_dict() for command in registered]
        ours = [command.to_dict(self.tree) for command in self.tree.get_commands(guild=guild)]
        if _by_name(ours) != _by_name(theirs):
            registered = await self.tree.sync(guild=guild)
            log.info(
                "%s commands are now registered %s", len(ours), f"in {guild.id}" if guild else "globally"
            )
        ids = {command.name: command.id for command in registered}
        for command in self.tree.walk_commands(guild=guild):
            if isinstance(command, app_commands.Command):
                self.ids[command.qualified_name] = ids[(command.root_parent or command).name]


def _by_name(commands: Iterable[Any]) -> dict[str, Any]:
    return {command["name"]: _essentials(command) for command in commands}


def _essentials(part: Any) -> Any:
    if isinstance(part, list):
        return [_essentials(each) for each in part]
    if isinstance(part, dict):
        return {key: _essentials(value) for key, value in part.items() if key in COMPARED and _is_set(value)}
    return part


def _is_set(value: Any) -> bool:
    return value is not None and value is not False and value != []
