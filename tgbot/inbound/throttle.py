"""A limit on how many updates one person can make the bot store."""

import time

MOST_A_MINUTE = 300


class Throttle:
    """It guards this process's CPU, so it counts here, by real minutes, and stores nothing."""

    def __init__(self, most_a_minute: int = MOST_A_MINUTE) -> None:
        self._most = most_a_minute
        self._started_s = time.monotonic()
        self._counts: dict[int, int] = {}
        self._warned: set[int] = set()

    def admits(self, user_id: int) -> bool:
        if time.monotonic() - self._started_s >= 60:
            self._started_s, self._counts, self._warned = time.monotonic(), {}, set()
        count = self._counts[user_id] = self._counts.get(user_id, 0) + 1
        return count <= self._most

    def warn_once(self, user_id: int) -> bool:
        """True the first time in a minute."""
        first = user_id not in self._warned
        self._warned.add(user_id)
        return first
