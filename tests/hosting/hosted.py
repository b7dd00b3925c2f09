"""The real client in this process, on real sockets to the stand-in, with a clock and dice to script."""

import asyncio
import time
from contextlib import AsyncExitStack

from benchmarks.standin.payloads import text_of
from benchmarks.standin.server import TOKEN
from bot.client.bot import NethitsBot
from bot.client.run import serve
from bot.dice.source import RandomDice, ScriptedDice
from bot.resolver import views
from bot.settings import Settings
from bot.store.database import open_database
from bot.table.table import Table

TABLE, SIDE, ALICE = 1, 2, 8


async def until(condition, seconds=15):
    async with asyncio.timeout(seconds):
        while not (result := condition()):
            await asyncio.sleep(0.005)
    return result


class Hosted:
    def __init__(self, discord, path):
        self.discord, self.path = discord, path
        self.dice = ScriptedDice(RandomDice(1))
        self.serving = None
        self._stack = AsyncExitStack()

    async def start(self, **settings):
        discord = self.discord
        self.database = await self._stack.enter_async_context(open_database(self.path))
        self.table = Table(self.database, self.dice, lambda: time.time() + discord.ids.ahead)
        endpoint = {"api_base": discord.api_base, "gateway_url": discord.gateway.url}
        self.bot = NethitsBot(self.table, Settings(self.path, TOKEN, **endpoint, **settings))
        self.bot.trackers.gap = self.bot.pace.interval = 0
        discord.gateway.connected.clear()
        self.serving = asyncio.create_task(serve(self.bot))
        await until(lambda: discord.gateway.connected.is_set() or self.serving.done())
        if self.serving.done():
            await self.stop()

    async def stop(self):
        serving, self.serving = self.serving, None
        async with self._stack:
            if serving:
                self.bot.stopping.set()
                await serving

    async def restart(self, **settings):
        await self.stop()
        await self.start(**settings)

    async def slash(self, command, /, channel=TABLE, **options):
        """Returns once the bot has done all that it will about it."""
        sent = await self.discord.slash(channel, command, **options)
        await self.settled()
        return sent

    async def settled(self):
        await self.bot.deliveries.drain()
        await self.bot.retiring.drain()
        await self.bot.trackers.drain()

    async def set_up_fight(self, channel=TABLE):
        """Alice's Ghost and the GM's Guard, each with a pistol."""
        armed = {"stats": "agility=5 pistols=5 body=3", "weapons": "Colt America L36"}
        await self.slash("combat start", channel)
        await self.slash("combat add", channel, member=ALICE, name="Ghost", **armed)
        await self.slash("combat add", channel, name="Guard", **armed)
        await self.slash("combat next", channel)

    async def hurt(self, channel=TABLE):
        return await self.slash("damage", channel, target="Ghost", amount="1P")

    async def boxes(self, channel=TABLE):
        state = (await self.table.channels.peek(channel)).state
        return views.snapshot(state)["combatants"]["Ghost"]["physical"]

    def queue(self, *groups):
        self.dice.groups = tuple(tuple(map(int, group)) for group in groups)

    def tracker(self, channel=TABLE):
        (pinned,) = [each for each in self.discord.posted(channel) if each["pinned"]]
        return pinned

    def posted_text(self, channel=TABLE):
        return "\n".join(map(text_of, self.discord.posted(channel)))
