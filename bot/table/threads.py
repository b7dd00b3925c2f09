"""Keeps long work off the event loop, which every channel shares."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from bot.resolver.state import ChannelState

T = TypeVar("T")

# Combatants and open questions together. With fewer, a step is over too soon to be worth a thread.
CROWD = 20
# One, since each thread that is at work makes the event loop wait for its turn.
_CROWD_THREAD = ThreadPoolExecutor(1, "crowds")


async def off_the_loop_if_crowded(state: ChannelState, work: Callable[[], T]) -> T:
    if sum(len(each.combatants) + len(each.prompts) for each in state.running) <= CROWD:
        return work()
    return await asyncio.get_running_loop().run_in_executor(_CROWD_THREAD, work)
