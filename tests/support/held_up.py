"""Shows that slow work in one command does not hold up another."""

import asyncio
import pkgutil
import threading

from tests.support.sheets import play_in


def play_around_a_roll(table, monkeypatch, slow_function, command, channel):
    """Play `command`, whose `slow_function` cannot finish until a /roll in channel 2 has been answered."""
    working, rolled, work = threading.Event(), threading.Event(), pkgutil.resolve_name(slow_function)

    def held_up(*arguments):
        working.set()
        assert rolled.wait(10), f"the roll waited for {slow_function}"
        return work(*arguments)

    async def roll_meanwhile():
        await asyncio.to_thread(working.wait, 10)
        await play_in(table, "/roll dice:6", channel=2)
        rolled.set()

    async def both():
        return await asyncio.gather(play_in(table, command, channel=channel), roll_meanwhile())

    monkeypatch.setattr(slow_function, held_up)
    return table.run(both())[0]
