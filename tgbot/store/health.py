"""How far behind the outbox and the timers are."""

from dataclasses import dataclass

from redis.asyncio import Redis

from tgbot.store.scripts import source
from tgbot.store.wakeups import LATENESS_BOUNDS_MS


@dataclass(frozen=True, slots=True)
class Health:
    bot_is_up: bool
    posts: int
    oldest_post_ms: int
    overdue_timers: int
    lateness_counts: list[int]  # up to each of LATENESS_BOUNDS_MS, and beyond
    lateness_sum_ms: int


async def read_health(redis: Redis) -> Health:
    up, posts, oldest_ms, overdue, fields = await redis.register_script(source("health"))()
    lateness = {name.decode(): int(n) for name, n in zip(fields[::2], fields[1::2], strict=True)}
    counts = [lateness.get(str(index), 0) for index in range(len(LATENESS_BOUNDS_MS) + 1)]
    return Health(bool(up), posts, oldest_ms, overdue, counts, lateness.get("sum", 0))
