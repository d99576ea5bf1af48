"""What `yesnope` runs to serve Telegram: Redis, the bot and the worker."""

import logging
import os
import sys
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial

from tgbot.launcher.child import Child, environment_without_settings
from tgbot.launcher.connection import answers, require_answer
from tgbot.launcher.folder import claim
from tgbot.launcher.private_redis import PrivateRedis
from tgbot.launcher.supervisor import supervise
from tgbot.settings import Settings

# -P keeps a stranger's `engine` or `workers` in the current folder from shadowing ours.
PYTHON = (sys.executable, "-P", "-m")
BOT = (*PYTHON, "tgbot", "bot")
WORKER = (*PYTHON, "workers")

log = logging.getLogger("yesnope")


def run_stack(settings: Settings) -> int:
    """Run until told to stop, and return the exit code."""
    _ = settings.token  # Refuse a misshapen one before anything starts.
    children: list[Child] = []
    chores: list[Callable[[], None]] = []
    with claim(settings.data_dir), ExitStack() as stack:
        if settings.redis_url:
            url = settings.redis_url
            require_answer(url)
        else:
            private = PrivateRedis(settings.data_dir)
            url = private.url
            children.append(stack.enter_context(private.running()))
            chores.append(private.rewrite_when_due)
            log.info("Games are kept in %s", settings.data_dir)
        redis_is_up = partial(answers, url)
        bot_env = os.environ | {"REDIS_URL": url}
        worker_env = environment_without_settings() | {"REDIS_URL": url}
        children.append(Child("bot", BOT, bot_env, may_start=redis_is_up))
        children.append(Child("worker", WORKER, worker_env, may_start=redis_is_up))
        return supervise(children, chores)
