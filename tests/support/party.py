"""Looking at saved sheets, and playing in other channels than the terminal's."""

from msgspec.structs import replace

from bot.console.commands import player_named, read_command
from bot.console.output import as_json
from tests.support.terminal import Line

OWNERS = {"Ghost": "alice", "Doc": "bob", "Wisp": "wanda"}


def sheet(table, name):
    return Line(table(f"@{OWNERS[name]} /character show name:{name}")["sheet"])


async def played_in(table, channel, user, text, parent=0):
    call = replace(table.session.call(player_named(user)), channel=channel, parent=parent)
    return Line(as_json(await table.session.table.play(call, await read_command(text))))


def elsewhere(table, channel, user, text, parent=0):
    return table.run(played_in(table, channel, user, text, parent))
