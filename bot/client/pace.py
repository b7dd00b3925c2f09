"""Spaces out the requests that nobody is waiting on."""

import asyncio

# Discord allows a bot 50 requests a second. The rest is left for announcements.
REQUESTS_PER_SECOND = 20


class Pace:
    def __init__(self, per_second: float = REQUESTS_PER_SECOND) -> None:
        self.interval = 1 / per_second
        self._queue = asyncio.Lock()
        self._next = 0.0

    async def turn(self) -> None:
        """Return when one more request may go. Callers are served in order."""
        clock = asyncio.get_running_loop().time
        async with self._queue:
            if (wait := self._next - clock()) > 0:
                await asyncio.sleep(wait)
            self._next = clock() + self.interval
