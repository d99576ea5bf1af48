"""The one clock: Redis's TIME plus a stored skew. And the heartbeat, by which outages are known."""

from redis.asyncio import Redis

from tgbot.store import keys
from tgbot.store.scripts import source


class Clock:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._now = redis.register_script(source("now"))
        self._advance = redis.register_script(source("advance"))
        self._beat = redis.register_script(source("beat"))

    async def now_ms(self) -> int:
        return int(await self._now())

    async def skew_ms(self) -> int:
        return int(await self._redis.get(keys.SKEW) or 0)

    async def advance(self, ms: int, *, outage: bool = False) -> None:
        """Skip ahead. Unless it is an `outage`, a bot that is up now was up all the while."""
        await self._advance(args=[int(ms), int(not outage)])

    async def next_deadline_ms(self) -> int | None:
        """When a game next has something to do by itself."""
        wakes = [int(at) async for _, at in self._redis.zscan_iter(keys.WAKE, "match:*", 1000)]
        return min(wakes, default=None)

    async def beat(self, *, save: bool = False) -> None:
        """Show that a bot is up. A gap of over 15 seconds is recorded as an outage.

        The heartbeat reaches the disk once a minute, with each commit, and when `save` is set.
        """
        await self._beat(args=[int(save)])
