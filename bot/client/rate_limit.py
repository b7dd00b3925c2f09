"""A per-user cap on commands."""

import math
from collections import deque

from bot.errors import Refusal

WINDOW_SECONDS = 60


class RateLimit:
    def __init__(self, per_minute: int) -> None:
        self.per_minute = per_minute
        self._recent: dict[int, deque[float]] = {}

    def check(self, user_id: int, now: float) -> None:
        if not self.per_minute:
            return
        recent = self._recent.setdefault(user_id, deque(maxlen=self.per_minute))
        if len(recent) == self.per_minute and (wait := recent[0] + WINDOW_SECONDS - now) > 0:
            raise Refusal(
                f"Slow down: the limit is {self.per_minute} commands a minute. "
                f"Try again in {math.ceil(wait)} s."
            )
        recent.append(now)

    def forget_idle(self, now: float) -> None:
        self._recent = {
            user: times for user, times in self._recent.items() if times[-1] > now - WINDOW_SECONDS
        }
