"""A look at the outbox from outside, for whoever must wait until it has come to rest."""

from dataclasses import dataclass

from redis.asyncio import Redis

from tgbot.store import keys
from tgbot.store.boxes import Priority

# As in `lua/boxes.lua`: a score is a priority times this, plus a time.
_SPAN = 2**44


@dataclass(frozen=True, slots=True)
class Backlog:
    # When each box that has something to deliver is next due.
    due_ms: dict[str, int]
    # The same for the boxes that wait on purpose, and whose time has not come.
    later_ms: dict[str, int]

    @classmethod
    async def read(cls, redis: Redis, now_ms: int) -> "Backlog":
        async with redis.pipeline(transaction=True) as pipeline:
            pipeline.zrange(keys.READY, 0, -1, withscores=True)
            pipeline.zrange(keys.DUE, 0, -1)
            ranked, of_format_1 = await pipeline.execute()
        backlog = cls({box.decode(): 0 for box in of_format_1}, {})
        for box, score in ranked:
            priority, at_ms = divmod(int(score), _SPAN)
            waits = priority == Priority.LATER and at_ms > now_ms
            (backlog.later_ms if waits else backlog.due_ms)[box.decode()] = at_ms
        return backlog

    async def idle_until_ms(self, redis: Redis, now_ms: int) -> int | None:
        """When the first box is due, if until then they all only wait for a budget or a retry."""
        first_ms = min(self.due_ms.values(), default=now_ms)
        if first_ms <= now_ms:
            return None
        for box in self.due_ms:
            if await redis.hexists(keys.BOX + box, "holder"):
                return None
        return first_ms if self == await self.read(redis, now_ms) else None
