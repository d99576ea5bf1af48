"""A limit on how many updates one person can make the bot store."""

import time

MOST_A_MINUTE = 300


class Throttle:
    """It guards this process's CPU, so it counts here, by real minutes, and stores nothing."""

    def __init__(self, most_a_minute: int = MOST_A_MINUTE) -> None:
        self._most = most_a_minute
        self._started_s = time.monotonic()
        self._counts: dict[int, int] = {}

    def excess(self, user_id: int) -> int:
        """Count an update. Returns how many over the limit this one is."""
        if time.monotonic() - self._started_s >= 60:
            self._started_s, self._counts = time.monotonic(), {}
        count = self._counts[user_id] = self._counts.get(user_id, 0) + 1
        return max(0, count - self._most)
