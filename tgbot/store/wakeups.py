"""The workers' side of the wake-ups. RQ is synchronous, so this is too."""

from bisect import bisect_left
from typing import Any, cast

from redis import Redis

from tgbot.store import keys
from tgbot.store.scripts import source

LEASE_MS = 5000
LATENESS_BOUNDS_MS = (50, 100, 250, 500, 1000, 5000, 30000)


class Wakeups:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._tick = redis.register_script(source("tick"))
        self._strike = redis.register_script(source("strike"))

    def lease_due(self, most: int) -> list[tuple[str, int]]:
        """The name and due time of documents to wake. None is due while no bot is up."""
        due = cast(list[Any], self._tick(args=[LEASE_MS, most]))
        return [(name.decode(), int(at)) for name, at in zip(due[::2], due[1::2], strict=True)]

    def clock_is_ticking(self) -> bool:
        """Whether any worker has been running in the last ten seconds."""
        return bool(self._redis.exists(keys.TICKED))

    def back_off(self, name: str) -> None:
        self._strike(args=[name])

    def record_lateness(self, late_ms: list[int]) -> None:
        """Counted under the index of its bound, with the total under `sum`."""
        with self._redis.pipeline(transaction=False) as pipeline:
            for ms in late_ms:
                pipeline.hincrby(keys.LATENESS, str(bisect_left(LATENESS_BOUNDS_MS, ms)))
            pipeline.hincrby(keys.LATENESS, "sum", sum(late_ms))
            pipeline.execute()
