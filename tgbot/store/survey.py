"""Reads across all documents, a few at a time, so that no move waits for it."""

from collections import Counter
from collections.abc import AsyncIterator, Iterable

from redis.asyncio import Redis

from tgbot.store import keys
from tgbot.store.clock import Clock
from tgbot.store.documents import Document
from tgbot.store.formats import NewerFormat
from tgbot.store.scripts import source
from tgbot.store.unit import Corrupt, decode

KEYS_A_STEP = 300


class Survey:
    """It sees no single moment: a document that comes or goes meanwhile may be left out."""

    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._step = redis.register_script(source("survey"))

    async def now_ms(self) -> int:
        return await Clock(self._redis).now_ms()

    async def documents(self, *kinds: type[Document]) -> AsyncIterator[Document]:
        """Each once. Those that cannot be read are passed over."""
        by_name = {kind.kind: kind for kind in kinds}
        cursor, seen = b"", set()
        while cursor != b"0":
            cursor, found = await self._step(args=[cursor or 0, KEYS_A_STEP, *by_name])
            for kind, name, row in found:
                if name in seen:
                    continue
                seen.add(name)
                try:
                    document = decode(by_name[kind.decode()], kind.decode(), row)
                except (Corrupt, NewerFormat):
                    continue
                if document:
                    yield document

    async def counts(self, days: Iterable[int]) -> Counter[str]:
        """The sums of what `Unit.count` has counted on these days."""
        async with self._redis.pipeline(transaction=False) as pipeline:
            for day in days:
                pipeline.hgetall(f"{keys.COUNTS}{day}")
            stored = await pipeline.execute()
        sums: Counter[str] = Counter()
        for counts in stored:
            sums.update({name.decode(): int(count) for name, count in counts.items()})
        return sums
