"""What `yesnope` runs to serve Telegram: Redis, the bot, the worker and the daily backups."""

import logging
import os
from contextlib import ExitStack, closing
from functools import partial

from tgbot.launcher.child import PYTHON, Child, environment_without_settings
from tgbot.launcher.connection import answers, require_answer
from tgbot.launcher.daily_backups import DailyBackups
from tgbot.launcher.data_watch import DataWatch
from tgbot.launcher.folder import claim
from tgbot.launcher.private_redis import PrivateRedis
from tgbot.launcher.supervisor import supervise
from tgbot.settings import Settings

BOT = (*PYTHON, "tgbot", "bot")
WORKER = (*PYTHON, "workers")

log = logging.getLogger("yesnope")


def run_stack(settings: Settings) -> int:
    """Run until told to stop, and return the exit code."""
    _ = settings.token  # Refuse a misshapen one before anything starts.
    with claim(settings.data_dir), ExitStack() as stack:
        if settings.redis_url:
            require_answer(settings.redis_url)
            url, children, chores = settings.redis_url, _users_of(settings.redis_url), []
        else:
            private = PrivateRedis(settings.data_dir)
            server, users = stack.enter_context(private.running()), _users_of(private.url)
            watch = stack.enter_context(closing(DataWatch(private, server, users)))
            url, children = private.url, [server, *users]
            chores = [watch.check, private.rewrite_when_due]
            log.info("Games are kept in %s", settings.data_dir)
        with DailyBackups(settings, url).running():
            return supervise(children, chores)


def _users_of(redis_url: str) -> list[Child]:
    redis_is_up = partial(answers, redis_url)
    bot_env = os.environ | {"REDIS_URL": redis_url}
    worker_env = environment_without_settings() | {"REDIS_URL": redis_url}
    return [
        Child("bot", BOT, bot_env, may_start=redis_is_up),
        Child("worker", WORKER, worker_env, may_start=redis_is_up),
    ]
