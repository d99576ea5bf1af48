"""The process in which computer players think, so that no timer waits for them.

A thread would not do: loading a language holds Python's lock for long stretches. The worker starts
this process when there is first something to think about, and again if it has died.
"""

import logging
import os
import threading

from redis import Redis, RedisError

from tgbot.launcher.child import PYTHON, Child
from tgbot.logs import configure_logging
from tgbot.settings import load_settings
from workers.queue import thinking_queue, work

logger = logging.getLogger(__name__)

LOOK_EVERY_S = 0.25
# A thinker that cannot start is not tried again faster than this.
REST_S = 2
# On a busy machine, timers and the bot get the processor first.
NICENESS = 5


def keep_thinker(redis: Redis, url: str, stop: threading.Event) -> None:
    """The thinker dies with this process, however that ends."""
    queue = thinking_queue(redis)
    thinker = Child("thinker", (*PYTHON, "workers.thinker"), os.environ | {"REDIS_URL": url})
    while not stop.wait(LOOK_EVERY_S):
        try:
            if thinker.exit_code is not None:
                logger.warning("The thinker has ended with code %s.", thinker.exit_code)
                thinker.stop()
                stop.wait(REST_S)
            elif not thinker.started and queue.count:
                thinker.start()
        except (RedisError, OSError):
            logger.warning("The thinker cannot be started yet. Computer players wait for it.")
            stop.wait(REST_S)


def main() -> None:
    os.nice(NICENESS)
    configure_logging(load_settings())
    work(thinking_queue, os.environ["REDIS_URL"])


if __name__ == "__main__":
    main()
