"""Queues that give each user one turn at a time, so that nobody's backlog is in another's way."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from bot.errors import Refusal


@dataclass
class _Queue:
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    length: int = 0


class UserQueues:
    def __init__(self, longest: int | None = None) -> None:
        self._longest = longest
        self._queues: dict[int, _Queue] = {}

    @asynccontextmanager
    async def turn(self, user: int) -> AsyncIterator[None]:
        queue = self._queues.setdefault(user, _Queue())
        if queue.length == self._longest:
            raise Refusal(f"I am still working on {queue.length} commands of yours. Try again after those.")
        queue.length += 1
        try:
            async with queue.lock:
                yield
        finally:
            queue.length -= 1
            if not queue.length:
                del self._queues[user]
