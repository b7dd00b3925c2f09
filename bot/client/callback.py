"""The first answer to an interaction.

discord.py builds it from objects, asks Discord to send the new message back, and parses that. Nothing
here reads it, so this makes the same request without. It leans on internals of the pinned version.
"""

import asyncio
import contextlib
from http import HTTPStatus
from typing import Any

import aiohttp
import discord
import msgspec
from discord import InteractionResponseType as Answer
from discord.http import Route, json_or_text
from discord.webhook.async_ import AsyncWebhookAdapter, async_context
from yarl import URL

from bot.client.messages import Message

CALLBACK = "/interactions/{webhook_id}/{webhook_token}/callback"
EPHEMERAL = discord.MessageFlags(ephemeral=True).value
JSON = {"Content-Type": "application/json"}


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
    route = Route("POST", CALLBACK, webhook_id=interaction.id, webhook_token=interaction.token)
    kind = Answer.message_update if editing else Answer.channel_message
    await async_context.get().request(route, interaction._session, payload={"type": kind.value, "data": body})


class QuickAdapter(AsyncWebhookAdapter):
    """Makes the first try at `call_back`'s request a quarter cheaper. Any retries are discord.py's."""

    async def request(self, route: Route, session: aiohttp.ClientSession, **parts: Any) -> Any:
        if route.path == CALLBACK and parts.keys() == {"payload"}:
            with contextlib.suppress(aiohttp.ClientConnectionError):
                if await _first_try(route, session, msgspec.json.encode(parts["payload"])):
                    return None
        return await super().request(route, session, **parts)


async def _first_try(route: Route, session: aiohttp.ClientSession, body: bytes) -> bool:
    """Whether it was taken. If not, it is time for another try."""
    async with session.post(URL(route.url, encoded=True), data=body, headers=JSON) as response:
        if response.status < HTTPStatus.MULTIPLE_CHOICES:
            return True
        answer = await json_or_text(response)
    if response.status >= HTTPStatus.INTERNAL_SERVER_ERROR:
        return False
    # A 429 that did not come through Discord's proxy is a ban, which waiting does not lift.
    limited = response.status == HTTPStatus.TOO_MANY_REQUESTS and "Via" in response.headers
    if not limited or isinstance(answer, str):
        raise discord.HTTPException(response, answer)
    await asyncio.sleep(answer["retry_after"])
    return False
