"""The two RQ queues that all workers share, and the way to work through one."""

import logging
import sys
from collections.abc import Callable

from redis import Redis, RedisError
from rq import Queue, SimpleWorker
from rq.serializers import JSONSerializer

from tgbot.store.connection import socket_options

logger = logging.getLogger(__name__)

NAME = "yesnope"


def wake_queue(redis: Redis) -> Queue:
    """JSON, since whoever can write a pickle to Redis could run code in every worker."""
    return Queue(NAME, connection=redis, serializer=JSONSerializer)


def thinking_queue(redis: Redis) -> Queue:
    return Queue(f"{NAME}-thinking", connection=redis, serializer=JSONSerializer)


def work(queue: Callable[[Redis], Queue], url: str) -> None:
    """Run the queue's jobs until this process is told to stop, or Redis goes away."""
    # RQ waits minutes for a job, and lengthens its client's time-out to match. A connection that
    # is already open would keep the short one, so RQ gets a client that nothing else has used.
    unused = Redis.from_url(url, **socket_options(url))
    try:
        # Without a fork for each job, a job costs far less CPU and keeps its connections.
        worker = SimpleWorker([queue(unused)], connection=unused, serializer=JSONSerializer)
        # Left alone, RQ would wait up to a minute to find that Redis is back.
        worker.max_connection_wait_time = 1.0
        worker.work(logging_level="WARNING")
    except (RedisError, OSError):
        logger.error("Redis went away, so the worker stops. Start it again.")
        sys.exit(1)
