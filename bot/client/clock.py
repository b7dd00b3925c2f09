"""Discord's time, which the host's own clock may be far from."""

import time
from datetime import datetime

# An interaction's token dies at three seconds. The rest is room for the answer's trip.
LATE_SECONDS = 2


class DiscordClock:
    def __init__(self) -> None:
        # How far Discord is ahead of the host, in seconds, once it has told its time.
        self._ahead: float | None = None

    @property
    def is_set(self) -> bool:
        return self._ahead is not None

    def set(self, now: datetime) -> None:
        self._ahead = now.timestamp() - time.time()

    def seems_late(self, created: datetime) -> bool:
        """Whether an interaction is old on arrival. One from the future moves the clock on."""
        if self._ahead is None:
            return False
        age = time.time() + self._ahead - created.timestamp()
        if age < 0:
            self.set(created)
        return age > LATE_SECONDS
