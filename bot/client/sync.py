"""Tells Discord the slash commands, but only when they differ from those it has."""

import logging
from collections.abc import Iterable
from typing import Any

import discord
from discord import app_commands

# Discord adds ids and versions, and leaves out what is unset, so only these keys are compared.
COMPARED = frozenset(
    {
        "type", "name", "description", "options", "required", "choices", "value", "autocomplete",
        "min_value", "max_value", "min_length", "max_length", "channel_types", "nsfw",
    }
)  # fmt: skip
COMPARED_IF_GLOBAL = frozenset({"contexts", "integration_types"})
log = logging.getLogger(__name__)


async def sync_commands(tree: app_commands.CommandTree[Any], guild_id: int | None) -> None:
    """Discord is asked, not a stored hash, which a restored backup or a new application would fool."""
    client, guild = tree.client, discord.Object(guild_id) if guild_id else None
    if guild:
        tree.copy_global_to(guild=guild)
        theirs = await client.http.get_guild_commands(client.application_id, guild.id)
    else:
        theirs = await client.http.get_global_commands(client.application_id)
    ours = [command.to_dict(tree) for command in tree.get_commands(guild=guild)]
    keys = COMPARED if guild else COMPARED | COMPARED_IF_GLOBAL
    if _by_name(ours, keys) != _by_name(theirs, keys):
        await tree.sync(guild=guild)
        log.info("The commands had changed, and were synced")


def _by_name(commands: Iterable[Any], keys: frozenset[str]) -> dict[str, Any]:
    return {command["name"]: _essentials(command, keys) for command in commands}


def _essentials(part: Any, keys: frozenset[str]) -> Any:
    if isinstance(part, list):
        return [_essentials(each, keys) for each in part]
    if isinstance(part, dict):
        return {
            key: _essentials(value, keys) for key, value in part.items() if key in keys and _is_set(value)
        }
    return part


def _is_set(value: Any) -> bool:
    return value is not None and value is not False and value != []
