"""A bot that outlasts a gateway outage."""

import asyncio
import logging

import discord
from discord.ext import commands

RETRY_SECONDS = 3
log = logging.getLogger(__name__)


class ReconnectingBot(commands.AutoShardedBot):
    """discord.py reconnects by itself, but gives up if the gateway hangs up before HELLO on a second try."""

    _connecting: asyncio.Task[object] | None = None

    async def stay_connected(self) -> None:
        """Ends only when Discord refuses the bot for good, as for a token that was reset."""
        self._connecting = asyncio.current_task()
        while not self.is_closed():
            try:
                await self.connect()
            except discord.DiscordException:
                raise
            except Exception as error:
                log.warning("The gateway was lost (%r). Connecting again in %s s", error, RETRY_SECONDS)
                for shard in self.shards.values():
                    await shard.disconnect()
                await asyncio.sleep(RETRY_SECONDS)

    async def close(self) -> None:
        # `connect` closes the client as it gives up, and a closed one can neither answer nor connect.
        if asyncio.current_task() is not self._connecting:
            await super().close()
