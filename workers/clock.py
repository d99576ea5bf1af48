"""Turns wake-ups that are due into jobs. RQ runs the jobs, and does not keep the time."""

import logging
import threading

from redis import Redis, RedisError
from rq import Queue

from tgbot.store.documents import MINDS
from tgbot.store.wakeups import Wakeups
from workers.queue import thinking_queue, wake_queue

logger = logging.getLogger(__name__)

TICK_S = 0.05
# So few that the last is done well within its lease, or the clock would queue it again.
MOST_QUEUED = 10
# RQ's own bookkeeping waits for the disk some twenty times in each job, so a job takes many.
WAKES_A_JOB = 40
# Thoughts fall due one by one, so most of their jobs hold only one.
MOST_QUEUED_THOUGHTS = 50
THOUGHTS_A_JOB = 10
JOB_TIMEOUT_S = 30
FAILURE_KEPT_S = 3600


class WakeClock:
    def __init__(self, redis: Redis) -> None:
        self._wakeups = Wakeups(redis)
        self._queue = wake_queue(redis)
        self._thinking = thinking_queue(redis)

    def tick(self) -> int:
        """Returns how many jobs it queued."""
        due = self._wakeups.lease_due(max(0, MOST_QUEUED - self._queue.count) * WAKES_A_JOB)
        timers = [each for each in due if not each[0].startswith(f"{MINDS}:")]
        thoughts = [each for each in due if each[0].startswith(f"{MINDS}:")]
        queued = _enqueue(self._queue, "wake", timers, WAKES_A_JOB)
        # Thoughts that find their queue full are due again when their lease ends.
        if thoughts and (room := MOST_QUEUED_THOUGHTS - self._thinking.count) > 0:
            thoughts = thoughts[: room * THOUGHTS_A_JOB]
            queued += _enqueue(self._thinking, "think", thoughts, THOUGHTS_A_JOB)
        return queued

    def run(self, stop: threading.Event) -> None:
        while not stop.wait(TICK_S):
            try:
                self.tick()
            except (RedisError, OSError):
                logger.warning("Redis is away. Timers wait for it.")
                stop.wait(1)


def _enqueue(queue: Queue, job: str, due: list[tuple[str, int]], each: int) -> int:
    jobs = [
        Queue.prepare_data(
            f"workers.jobs.{job}",
            (due[start : start + each],),
            description=job,
            timeout=JOB_TIMEOUT_S,
            result_ttl=0,
            failure_ttl=FAILURE_KEPT_S,
        )
        for start in range(0, len(due), each)
    ]
    return len(queue.enqueue_many(jobs)) if jobs else 0
