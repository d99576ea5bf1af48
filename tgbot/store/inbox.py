"""Polled updates that have been confirmed to Telegram, and are still to be handled."""

from collections.abc import Mapping
from typing import cast

from redis.asyncio import Redis

from tgbot.store import keys
from tgbot.store.clock import Clock

# No update is worth handling for longer.
KEPT_S = 24 * 3600


class Inbox:
    def __init__(self, redis: Redis, bot_id: int) -> None:
        self._redis = redis
        self._clock = Clock(redis)
        self._key = f"{keys.INBOX}{bot_id}"

    async def keep(self, bodies: Mapping[int, bytes]) -> None:
        """Takes each update's JSON by its id."""
        now_ms = await self._clock.now_ms()
        async with self._redis.pipeline() as together:
            for update_id, body in bodies.items():
                together.hsetnx(self._key, str(update_id), b"%d|%b" % (now_ms, body))
            together.expire(self._key, KEPT_S)
            await together.execute()

    async def forget(self, update_id: int) -> None:
        await self._redis.hdel(self._key, str(update_id))

    async def waiting(self) -> list[tuple[int, bytes, float]]:
        """The id, the JSON and the age in seconds of each update, oldest first."""
        now_ms = await self._clock.now_ms()
        stored = cast(dict[bytes, bytes], await self._redis.hgetall(self._key))
        rows = []
        for update_id, record in stored.items():
            kept_ms, _, body = record.partition(b"|")
            rows.append((int(update_id), body, (now_ms - int(kept_ms)) / 1000))
        return sorted(rows)
