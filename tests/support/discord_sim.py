"""The real bot on real discord.py, against simcord. All that is tied to simcord is here."""

import asyncio
from contextlib import asynccontextmanager
from dataclasses import dataclass

import discord
import simcord

from bot.client.bot import NethitsBot
from bot.dice.source import RandomDice, ScriptedDice
from bot.settings import Settings
from bot.store.database import open_database
from bot.table.table import Table


@dataclass
class Server:
    env: simcord.Env
    bot: NethitsBot
    dice: ScriptedDice
    channel: object
    gm: object
    alice: object
    bob: object
    manager: object

    async def slash(self, member, command, /, **options):
        """`as_` is `as`, and `defense_modifier` is `defense-modifier`."""
        named = {key.rstrip("_").replace("_", "-"): value for key, value in options.items()}
        result = await member.slash(self.channel, command, **named)
        assert result.acknowledged
        return result

    async def click(self, member, message, label):
        """Press the first button whose label starts so."""
        whole = next(each for each in labels(message) if each.startswith(label))
        result = await member.click(message, label=whole)
        assert result.acknowledged
        return result

    async def pick(self, member, message, *chosen):
        """Pick by label from the message's menu. In Discord it then sticks, unless the bot edits it."""
        message = getattr(message, "message", message)
        children = (child for row in message.components for child in row.children)
        menu = next(child for child in children if isinstance(child, discord.SelectMenu))
        values = [
            next(each.value for each in menu.options if each.label.startswith(label)) for label in chosen
        ]
        before = self.now_showing(message).edited_at
        result = await member.select(message, values, custom_id=menu.custom_id)
        assert result.acknowledged
        assert self.now_showing(message).edited_at != before, "the menu is stuck"
        return result

    async def label(self, member, command, option, typed, **others):
        """The text that picking the first choice puts in the box, which Discord may send as it is."""
        return (await member.autocomplete(self.channel, command, option, typed, **others))[0]["name"]

    def now_showing(self, message):
        return next(each for each in self.channel.history() if each.id == message.id)

    def queue(self, *groups):
        self.dice.groups = tuple(tuple(map(int, group)) for group in groups)

    async def restart(self):
        """A new bot and table on the same database, with nothing in memory."""
        self.bot = _bot(self.bot.table.database, self.dice, self.bot.settings)
        await self.env.restart_bot(self.bot)


def labels(message):
    message = getattr(message, "message", message)
    return [
        child.label
        for row in message.components
        for child in row.children
        if isinstance(child, discord.Button)
    ]


def text_of(message):
    """All that a reader sees of a message, as Markdown."""
    parts = [message.content]
    for embed in message.embeds:
        parts += [embed.author.name, embed.title, embed.description, *(field.value for field in embed.fields)]
        parts.append(embed.footer.text)
    return "\n".join(filter(None, parts))


def _bot(database, dice, settings):
    bot = NethitsBot(Table(database, dice), settings, shard_count=1)
    bot.trackers.gap = bot.pace.interval = 0
    return bot


@asynccontextmanager
async def simulated_server(database_path, **settings):
    dice = ScriptedDice(RandomDice(1))
    async with open_database(database_path) as database:
        bot = _bot(database, dice, Settings(database_path, **settings))
        async with simcord.run(bot) as env:
            guild = env.create_guild()
            managers = guild.create_role("Managers", permissions=discord.Permissions(manage_guild=True))
            gm, alice, bob = (guild.add_member(env.create_user(name)) for name in ("Morgan", "alice", "bob"))
            manager = guild.add_member(env.create_user("manager"), roles=[managers])
            yield Server(env, bot, dice, guild.create_text_channel("table"), gm, alice, bob, manager)


@asynccontextmanager
async def held_open(manager):
    """Enter and leave `manager` in one task, which simcord needs and a pytest fixture does not do."""
    entered, leave = asyncio.get_running_loop().create_future(), asyncio.Event()

    async def hold():
        async with manager as value:
            entered.set_result(value)
            await leave.wait()

    task = asyncio.create_task(hold())
    await asyncio.wait([entered, task], return_when=asyncio.FIRST_COMPLETED)
    try:
        yield entered.result() if entered.done() else task.result()
    finally:
        leave.set()
        await task
