"""The interactions that have arrived: each is taken once, and a shutdown waits for those under way."""

import asyncio
from collections import OrderedDict

# Seconds' worth at full load. A later repeat is looked up in the log, like any late interaction.
REMEMBERED = 3000


class Deliveries:
    def __init__(self) -> None:
        self._seen: OrderedDict[int, None] = OrderedDict()
        self._under_way: set[asyncio.Task[object]] = set()

    def take(self, interaction_id: int) -> bool:
        """Give the interaction to the running task, unless it was delivered before."""
        if interaction_id in self._seen:
            return False
        self._seen[interaction_id] = None
        if len(self._seen) > REMEMBERED:
            self._seen.popitem(last=False)
        if task := asyncio.current_task():
            self._under_way.add(task)
            task.add_done_callback(self._under_way.discard)
        return True

    async def drain(self) -> None:
        if self._under_way:
            await asyncio.wait(set(self._under_way))
