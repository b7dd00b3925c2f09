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


def may_post(interaction: discord.Interaction) -> bool:
    """A direct message has no permissions to go by."""
    allowed = interaction.app_permissions
    in_thread = isinstance(interaction.channel, discord.Thread)
    may_send = allowed.send_messages_in_threads if in_thread else allowed.send_messages
    return interaction.guild_id is None or (allowed.view_channel and allowed.embed_links and may_send)


def may_pin(interaction: discord.Interaction) -> bool:
    return interaction.guild_id is None or interaction.app_permissions.pin_messages
