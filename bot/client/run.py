"""`nethits run`: logging in, stopping cleanly, and the one-line reasons why the bot cannot run."""

import asyncio
import contextlib
import gc
import logging
import signal
from collections.abc import Iterator

import aiohttp
import discord
import yarl

from bot.client import upkeep
from bot.client.bot import NethitsBot
from bot.client.logs import start_logging
from bot.client.permissions import PERMISSIONS
from bot.errors import Refusal
from bot.settings import Settings
from bot.store.database import open_database
from bot.table.table import Table

# Docker kills a container ten seconds after asking it to stop.
GRACE_SECONDS = 7
AUTHENTICATION_FAILED = 4004
TOKEN_REJECTED = "Discord rejected DISCORD_TOKEN. Reset it on your application's Bot page."
NO_CERTIFICATES = (
    "Discord's certificate cannot be checked. On macOS, run Install Certificates.command in Python's "
    "folder under /Applications. Elsewhere, install ca-certificates, or point SSL_CERT_FILE at a bundle."
)
log = logging.getLogger(__name__)


async def run_bot(settings: Settings) -> int:
    start_logging(settings)
    async with open_database(settings.database_path) as database:
        bot = NethitsBot(Table(database), settings)
        for each in (signal.SIGTERM, signal.SIGINT):
            # Windows has no such handlers. There Ctrl-C interrupts, which loses no saved step either.
            with contextlib.suppress(NotImplementedError):
                asyncio.get_running_loop().add_signal_handler(each, bot.stopping.set)
        calm_the_collector()
        await serve(bot)
    return 0


async def serve(bot: NethitsBot) -> None:
    """Run until `bot.stopping` is set, then finish the steps under way."""
    _use_endpoint(bot.settings)
    async with bot:
        running = asyncio.create_task(_run(bot))
        stopping = asyncio.create_task(bot.stopping.wait())
        try:
            await asyncio.wait([running, stopping], return_when=asyncio.FIRST_COMPLETED)
            bot.stopping.set()
            await _finish(bot)
        finally:
            running.cancel()
            with contextlib.suppress(asyncio.CancelledError):
                await running


async def _run(bot: NethitsBot) -> None:
    with _explaining_failure(bot):
        await bot.login(bot.settings.token)
        print(f"Nethits is running. Invite it to a server: {_invite(bot)}", flush=True)
        bot.chores += [
            asyncio.create_task(upkeep.repeat(upkeep.settle_overdue, bot, upkeep.DEADLINE_SECONDS)),
            asyncio.create_task(upkeep.repeat(upkeep.tidy, bot, upkeep.TIDY_SECONDS)),
        ]
        await bot.stay_connected()


async def _finish(bot: NethitsBot) -> None:
    try:
        async with asyncio.timeout(GRACE_SECONDS):
            await bot.deliveries.drain()
            await asyncio.gather(*bot.chores)
            await bot.retiring.drain()
            await bot.trackers.drain()
            # Those who came meanwhile are being told to try again.
            await bot.deliveries.drain()
    except TimeoutError:
        log.warning("Stopping before Discord took every card. The steps are saved, and /recap shows them")


@contextlib.contextmanager
def _explaining_failure(bot: NethitsBot) -> Iterator[None]:
    try:
        yield
    except discord.LoginFailure:
        raise Refusal(TOKEN_REJECTED) from None
    except discord.ConnectionClosed as error:
        closed = f"Discord closed the connection for good, with code {error.code}."
        raise Refusal(TOKEN_REJECTED if error.code == AUTHENTICATION_FAILED else closed) from None
    except (discord.HTTPException, discord.GatewayNotFound) as error:
        if isinstance(error, discord.Forbidden) and bot.settings.guild_id and bot.application_id:
            absent = "The bot is not in the server that DISCORD_GUILD_ID names."
            raise Refusal(f"{absent} Invite it first: {_invite(bot)}") from None
        raise Refusal(f"Discord would not let the bot start: {' '.join(str(error).split())[:300]}") from None
    except aiohttp.ClientConnectorCertificateError:
        raise Refusal(NO_CERTIFICATES) from None
    except (aiohttp.ClientError, OSError) as error:
        raise Refusal(f"Discord cannot be reached: {error}") from None


def _invite(bot: NethitsBot) -> str:
    return discord.utils.oauth_url(bot.application_id or 0, permissions=PERMISSIONS)


def _use_endpoint(settings: Settings) -> None:
    """discord.py has no public way to do this, which is why its version is pinned."""
    if settings.api_base:
        discord.http.Route.BASE = settings.api_base.rstrip("/")
        discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(settings.gateway_url)


def calm_the_collector() -> None:
    """The modules and rule tables live for ever, and a step makes thousands of short-lived objects."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(50_000, 5, 5)
