"""The `yesnope-worker` command: an RQ worker, with the clock and the thinker beside it."""

import logging
import os
import sys
import threading

import click
from redis import Redis, RedisError

from tgbot.errors import SetupError
from tgbot.launcher.private_redis import running_redis_url
from tgbot.logs import configure_logging
from tgbot.settings import load_settings
from tgbot.store.connection import UNREACHABLE, socket_options
from tgbot.store.wakeups import Wakeups
from workers.clock import WakeClock
from workers.queue import wake_queue, work
from workers.thinker import keep_thinker

logger = logging.getLogger(__name__)


@click.command(context_settings={"help_option_names": ["-h", "--help"]})
@click.option("--check", is_flag=True, help="Only exit with 0 if a worker is running, else with 1.")
def main(check: bool) -> None:
    """Run the timers and computer players of all games. Any number may share one REDIS_URL."""
    try:
        settings = load_settings()
        configure_logging(settings)
        url = running_redis_url(settings)
        redis = Redis.from_url(url, **socket_options(url))
        try:
            redis.ping()
        except (RedisError, OSError):
            raise SetupError(UNREACHABLE) from None
    except SetupError as error:
        click.echo(error, err=True)
        sys.exit(1 if check else os.EX_CONFIG)
    if check:
        sys.exit(0 if Wakeups(redis).clock_is_ticking() else 1)
    _work(redis, url)


def _work(redis: Redis, url: str) -> None:
    # Imported here to keep --check quick, and before the first job to keep that punctual.
    from workers.jobs import runtime

    runtime()
    stop = threading.Event()
    threading.Thread(target=WakeClock(redis).run, args=(stop,), daemon=True).start()
    threading.Thread(target=keep_thinker, args=(redis, url, stop), daemon=True).start()
    logger.info("The worker is up.")
    try:
        work(wake_queue, url)
    finally:
        stop.set()
