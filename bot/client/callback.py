"""The first answer to an interaction.

discord.py asks Discord to send the new message back, and parses it. Nothing here reads it, so this
makes the same request without. It leans on discord.py's internals, whose version is pinned.
"""

from typing import Any

import discord
from discord.http import Route
from discord.webhook.async_ import async_context, interaction_message_response_params


async def call_back(
    interaction: discord.Interaction, kind: discord.InteractionResponseType, **payload: Any
) -> None:
    body = interaction_message_response_params(type=kind.value, **payload)
    route = Route(
        "POST",
        "/interactions/{webhook_id}/{webhook_token}/callback",
        webhook_id=interaction.id,
        webhook_token=interaction.token,
    )
    await async_context.get().request(
        route, interaction._session, payload=body.payload, multipart=body.multipart, files=body.files
    )
    interaction.response._response_type = kind
