"""What open pages need of Redis: their leases, word of each change, and a look at their match."""

from collections.abc import AsyncIterator, Collection
from dataclasses import dataclass

from redis.asyncio import Redis

from tgbot.store import keys
from tgbot.store.documents import MATCH
from tgbot.store.pipe import Pipe
from tgbot.store.unit import Row


@dataclass(frozen=True, slots=True)
class Lease:
    match_id: str
    page: str

    def __str__(self) -> str:
        return f"{self.match_id}:{self.page}"


class Pages:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._pipe = Pipe(redis)

    async def now_ms(self) -> int:
        return int(await self._pipe.run("now"))

    async def look(self, match_id: str) -> tuple[Row, int]:
        """A match as it is stored, and the time."""
        now_ms, *_, row = await self._pipe.run("load", "", f"{MATCH}:{match_id}")
        return row, now_ms

    async def news(self) -> AsyncIterator[bytes | None]:
        """What commits publish for pages. None whenever some of that may have gone unheard."""
        async with self._redis.pubsub() as channel:
            await channel.subscribe(keys.PAGE_NEWS)
            async for message in channel.listen():
                yield message["data"] if message["type"] == "message" else None

    async def take(self, lease: Lease, ms: int) -> None:
        await self._pipe.run("pages", "take", ms, str(lease))

    async def renew(self, leases: Collection[Lease], ms: int) -> list[Lease]:
        """Let these run for so long from now. Returns all that have run out, whoever held them."""
        lapsed: list[bytes] = await self._pipe.run("pages", "renew", ms, *map(str, leases))
        return [Lease(*each.decode().split(":")) for each in lapsed]

    async def forget(self, lease: Lease) -> None:
        await self._redis.zrem(keys.PAGES, str(lease))
