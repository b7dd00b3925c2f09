"""`nethits run`: logging in, and the one-line reasons why that can fail."""

import asyncio
import logging

import aiohttp
import discord
import yarl

from bot.client.bot import NethitsBot
from bot.client.upkeep import keep_up
from bot.errors import Refusal
from bot.settings import Settings
from bot.store.database import open_database
from bot.table.table import Table

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
    pin_messages=True,
)


async def run_bot(settings: Settings) -> int:
    logging.basicConfig(level=settings.log_level, format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    # Voice is never used, so its missing libraries are no news.
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    _use_endpoint(settings)
    async with (
        open_database(settings.database_path) as database,
        NethitsBot(Table(database), settings) as bot,
    ):
        await _log_in(bot, settings)
        invite = discord.utils.oauth_url(bot.application_id or 0, permissions=PERMISSIONS)
        print(f"Nethits is running. Invite it to a server: {invite}", flush=True)
        upkeep = asyncio.create_task(keep_up(bot))
        try:
            await bot.connect()
        finally:
            upkeep.cancel()
    return 0


def _use_endpoint(settings: Settings) -> None:
    if settings.api_base:
        discord.http.Route.BASE = settings.api_base.rstrip("/")
        discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(settings.gateway_url)


async def _log_in(bot: NethitsBot, settings: Settings) -> None:
    try:
        await bot.login(settings.token)
    except discord.LoginFailure:
        raise Refusal("Discord rejected DISCORD_TOKEN. Reset it on your application's Bot page.") from None
    except discord.Forbidden:
        invite = discord.utils.oauth_url(bot.application_id or 0, permissions=PERMISSIONS)
        raise Refusal(
            f"The bot is not in the server DISCORD_GUILD_ID names. Invite it first: {invite}"
        ) from None
    except (aiohttp.ClientError, OSError) as error:
        raise Refusal(f"Discord cannot be reached: {error}") from None
