"""The one write path: load, decide, and commit in one script, or start again."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar
from weakref import WeakValueDictionary

import msgspec
from redis import RedisError
from redis.asyncio import Redis

from tgbot.store.clock import Clock
from tgbot.store.formats import FORMAT, NewerFormat
from tgbot.store.pipe import Pipe
from tgbot.store.unit import Outage, Unit

ResultT = TypeVar("ResultT")

ATTEMPTS = 50


class Contended(Exception):
    """Other writers kept winning. A later try can succeed."""


# After any of these nothing was stored, or the dedupe key tells so, and a later try can succeed.
TRANSIENT = (RedisError, OSError, NewerFormat, Contended)


@dataclass(frozen=True, slots=True)
class Once:
    """Work under this key is committed at most once in `kept_s` seconds."""

    key: str
    kept_s: int


class Store:
    def __init__(self, redis: Redis, *, is_bot: bool) -> None:
        self._redis = redis
        self._is_bot = is_bot
        self._clock = Clock(redis)
        self._pipe = Pipe(redis)
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def run(
        self,
        work: Callable[[Unit], Awaitable[ResultT]],
        documents: Sequence[str],
        once: Once | None = None,
    ) -> ResultT | None:
        """Do the work and store what it wrote. None if it had been done before.

        `documents` are fetched with the time, in one round trip. Work in this process queues on
        the first of them: that spares most conflicts, while the script's check is what is safe.
        """
        once = once or Once("", 0)
        async with self._locks.setdefault(documents[0], asyncio.Lock()):
            for attempt in range(ATTEMPTS):
                now_ms, up, seen, outage, *rows = await self._pipe.run("load", once.key, *documents)
                if seen:
                    return None
                if self._is_bot and not up:
                    # An outage has just ended, and must be on record before any deadline is read.
                    await self._clock.beat()
                    continue
                loaded = dict(zip(documents, rows, strict=True))
                unit = Unit(self._redis, now_ms, bool(up), Outage.read(outage), loaded)
                result = await work(unit)
                verdict = await self._store(unit, once)
                if verdict != b"conflict":
                    return result if verdict == b"done" else None
                await asyncio.sleep(secrets.randbelow(1 + attempt * 2) / 1000)
        raise Contended

    async def _store(self, unit: Unit, once: Once) -> bytes:
        # Random, so that a document deleted and made again never meets an old version.
        version = secrets.token_urlsafe(6)
        # Redis's MessagePack knows no binary type, and all of these bytes are UTF-8.
        reads = [(name, stored.decode(errors="replace")) for name, stored in unit.reads()]
        writes = [[p.decode() if isinstance(p, bytes) else p for p in w] for w in unit.writes()]
        commit = (once.key, once.kept_s, version, FORMAT, reads, writes)
        verdict: bytes = await self._pipe.run("commit", msgspec.msgpack.encode(commit))
        return verdict
