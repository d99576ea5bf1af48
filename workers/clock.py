"""Turns wake-ups that are due into jobs. RQ runs the jobs, and does not keep the time."""

import logging
import threading

from redis import Redis, RedisError
from rq import Queue

from tgbot.store.wakeups import Wakeups
from workers.queue import wake_queue

logger = logging.getLogger(__name__)

TICK_S = 0.05
# So few that the last is done well within its lease, or the clock would queue it again.
MOST_QUEUED = 10
# RQ's own bookkeeping waits for the disk some twenty times in each job, so a job takes many.
WAKES_A_JOB = 40
JOB_TIMEOUT_S = 30
FAILURE_KEPT_S = 3600


class WakeClock:
    def __init__(self, redis: Redis) -> None:
        self._wakeups = Wakeups(redis)
        self._queue = wake_queue(redis)

    def tick(self) -> int:
        """Returns how many jobs it queued."""
        due = self._wakeups.lease_due(max(0, MOST_QUEUED - self._queue.count) * WAKES_A_JOB)
        jobs = [
            Queue.prepare_data(
                "workers.jobs.wake",
                (due[start : start + WAKES_A_JOB],),
                description="wake",
                timeout=JOB_TIMEOUT_S,
                result_ttl=0,
                failure_ttl=FAILURE_KEPT_S,
            )
            for start in range(0, len(due), WAKES_A_JOB)
        ]
        return len(self._queue.enqueue_many(jobs)) if jobs else 0

    def run(self, stop: threading.Event) -> None:
        while not stop.wait(TICK_S):
            try:
                self.tick()
            except (RedisError, OSError):
                logger.warning("Redis is away. Timers wait for it.")
                stop.wait(1)
