"""The first answer to an interaction.

discord.py builds it from objects, asks Discord to send the new message back, and parses that. Nothing
here reads it, so this makes the same request without. It leans on internals of the pinned version.
"""

import discord
from discord import InteractionResponseType as Answer
from discord.http import Route
from discord.webhook.async_ import async_context

from bot.client.messages import Message

EPHEMERAL = discord.MessageFlags(ephemeral=True).value


async def call_back(interaction: discord.Interaction, message: Message, *, editing: bool) -> None:
    if message.card.files:
        if editing:
            await interaction.response.edit_message(**message.payload(editing=True))
        else:
            await interaction.response.send_message(**message.payload(), ephemeral=message.private)
        return
    body = message.body()
    if message.private and not editing:
        body["flags"] = EPHEMERAL
    route = Route(
        "POST",
        "/interactions/{webhook_id}/{webhook_token}/callback",
        webhook_id=interaction.id,
        webhook_token=interaction.token,
    )
    kind = Answer.message_update if editing else Answer.channel_message
    await async_context.get().request(route, interaction._session, payload={"type": kind.value, "data": body})
