"""What the bot asks to be allowed, and what it is allowed where an interaction came from."""

import discord

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
    pin_messages=True,
)


def lacking_to_post(interaction: discord.Interaction) -> list[str]:
    """The permissions that the bot lacks, by their names in Discord. A direct message needs none."""
    if interaction.guild_id is None:
        return []
    allowed = interaction.app_permissions
    needed = {"View Channel": allowed.view_channel, "Embed Links": allowed.embed_links}
    if isinstance(interaction.channel, discord.Thread):
        needed["Send Messages in Threads"] = allowed.send_messages_in_threads
    else:
        needed["Send Messages"] = allowed.send_messages
    return [name for name, granted in needed.items() if not granted]


def may_post(interaction: discord.Interaction) -> bool:
    return not lacking_to_post(interaction)


def in_private_thread(interaction: discord.Interaction) -> bool:
    """Whatever its permissions, the bot is shut out of one until somebody mentions it there."""
    return isinstance(interaction.channel, discord.Thread) and interaction.channel.is_private()


def may_attach(interaction: discord.Interaction) -> bool:
    return interaction.guild_id is None or interaction.app_permissions.attach_files


def may_pin(interaction: discord.Interaction) -> bool:
    return interaction.guild_id is None or interaction.app_permissions.pin_messages
