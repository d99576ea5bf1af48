"""The jobs: wake some documents, or let computers think. They commit, and never call Telegram."""

import asyncio
import logging
from functools import cache

from redis import Redis, RedisError

from tgbot.catalogue import catalogue, rules_of
from tgbot.launcher.private_redis import running_redis_url
from tgbot.service.service import Service
from tgbot.settings import load_settings
from tgbot.store.connection import connect, socket_options
from tgbot.store.documents import for_logs
from tgbot.store.store import Store
from tgbot.store.wakeups import Wakeups

logger = logging.getLogger(__name__)


class Runtime:
    """Lasts as long as the worker: connections belong to the event loop that made them."""

    def __init__(self, redis_url: str) -> None:
        self.runner = asyncio.Runner()
        self.service = Service(Store(connect(redis_url), is_bot=False), rules_of(catalogue()))
        self.wakeups = Wakeups(Redis.from_url(redis_url, **socket_options(redis_url)))

    async def wake_all(self, due: list[tuple[str, int]]) -> None:
        """Side by side, so that their commits share one wait for the disk."""
        late_ms = await asyncio.gather(*(self._wake(name, due_ms) for name, due_ms in due))
        self.wakeups.record_lateness([ms for ms in late_ms if ms is not None])

    async def think_all(self, due: list[tuple[str, int]]) -> None:
        """One by one, since a match that waits for another's thought goes stale meanwhile."""
        for name, due_ms in due:
            await self._wake(name, due_ms)

    async def _wake(self, name: str, due_ms: int) -> int | None:
        try:
            return max(0, await self.service.wake(name) - due_ms)
        except (RedisError, OSError):
            logger.warning("Redis is away. The wake-up will be made again.")
        except Exception:
            logger.exception("Waking %s failed", for_logs(name))
            self.wakeups.back_off(name)
        return None


@cache
def runtime() -> Runtime:
    """RQ finds a job by its name, so a job finds its connections here."""
    return Runtime(running_redis_url(load_settings()))


def wake(due: list[tuple[str, int]]) -> None:
    """Takes the name of each document, and when it was due."""
    worker = runtime()
    worker.runner.run(worker.wake_all(due))


def think(due: list[tuple[str, int]]) -> None:
    """Like `wake`, for the minds of computer players, which are no timers and may take long."""
    worker = runtime()
    worker.runner.run(worker.think_all(due))
