"""Turns wake-ups that are due into jobs. RQ runs the jobs, and does not keep the time."""

import logging
import threading

from redis import Redis, RedisError
from rq import Queue

from tgbot.store.wakeups import Wakeups
from workers.queue import wake_queue

logger = logging.getLogger(__name__)

TICK_S = 0.1
# So few that the last is done well within its lease, or the clock would queue it again.
MOST_QUEUED = 200
JOB_TIMEOUT_S = 30
FAILURE_KEPT_S = 3600


class WakeClock:
    def __init__(self, redis: Redis) -> None:
        self._wakeups = Wakeups(redis)
        self._queue = wake_queue(redis)

    def tick(self) -> int:
        """Returns how many jobs it queued."""
        room = MOST_QUEUED - self._queue.count
        jobs = [
            Queue.prepare_data(
                "workers.jobs.wake",
                (name, due_ms),
                description="wake",
                timeout=JOB_TIMEOUT_S,
                result_ttl=0,
                failure_ttl=FAILURE_KEPT_S,
            )
            for name, due_ms in self._wakeups.lease_due(max(0, room))
        ]
        return len(self._queue.enqueue_many(jobs)) if jobs else 0

    def run(self, stop: threading.Event) -> None:
        while not stop.wait(TICK_S):
            try:
                self.tick()
            except (RedisError, OSError):
                logger.warning("Redis is away. Timers wait for it.")
                stop.wait(1)
