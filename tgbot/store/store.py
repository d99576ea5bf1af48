"""The one write path: load, decide, and commit in one script, or start again.

A bot keeps the matches that it last drew or wrote, and reckons Redis's time from its last answer.
Work on a kept match skips the load, and so takes one round trip. The commit refuses it if the match
or the time turns out to be stale, and the work is then done again after a load.
"""

import asyncio
import secrets
from collections.abc import Awaitable, Callable, Sequence
from typing import TypeVar
from weakref import WeakValueDictionary

import msgspec
from redis import RedisError
from redis.asyncio import Redis

from tgbot.store.clock import Clock
from tgbot.store.formats import FORMAT, NewerFormat
from tgbot.store.memory import Memory
from tgbot.store.pipe import Pipe
from tgbot.store.survey import Survey
from tgbot.store.unit import Era, Row, Unit
from tgbot.store.writes import Commit, Dedupe, Delete, Put, SetAside

ResultT = TypeVar("ResultT")

ATTEMPTS = 50

Once = Dedupe  # the name under which it was released


class Contended(Exception):
    """Other writers kept winning. A later try can succeed."""


# After any of these nothing was stored, or the dedupe key tells so, and a later try can succeed.
TRANSIENT = (RedisError, OSError, NewerFormat, Contended)


class Store:
    def __init__(self, redis: Redis, *, is_bot: bool) -> None:
        # Called when a commit has left something to deliver. Unset, other processes are told.
        self.on_due: Callable[[], None] | None = None
        self.survey = Survey(redis)
        self.memory = Memory(keeps_matches=is_bot)
        self.pipe = Pipe(redis)
        self._redis = redis
        self._is_bot = is_bot
        self._clock = Clock(redis)
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def run(
        self,
        work: Callable[[Unit], Awaitable[ResultT]],
        documents: Sequence[str],
        once: Dedupe | None = None,
        *,
        unattended: bool = False,
    ) -> ResultT | None:
        """Do the work and store what it wrote. None if it had been done before.

        `documents` are fetched with the time, in one round trip. Work in this process queues on
        the first of them: that spares most conflicts, while the script's check is what is safe.
        `unattended` work was asked for by no update, and so does not show that the bot is up.
        """
        attended = self._is_bot and not unattended
        async with self._locks.setdefault(documents[0], asyncio.Lock()):
            for attempt in range(ATTEMPTS):
                kept = self._from_memory(documents) if attended and not attempt else None
                unit = kept or await self._load(documents, once)
                if unit is None:
                    return None
                if attended and not unit.bot_is_up:
                    # An outage has just ended, and must be on record before any deadline is read.
                    await self._clock.beat()
                    continue
                try:
                    result = await work(unit)
                except Exception:
                    # No commit will tell whether a stale match was the cause.
                    if kept:
                        continue
                    raise
                verdict = await self._commit(unit, once, reckoned=kept is not None)
                if verdict != b"conflict":
                    return result if verdict == b"done" else None
                if not kept:
                    await asyncio.sleep(secrets.randbelow(1 + attempt * 2) / 1000)
        raise Contended

    async def row(self, name: str) -> Row:
        """A document as it is stored now."""
        row: Row = (await self.pipe.run("load", "", name))[-1]
        return row

    async def rows(self, names: Sequence[str]) -> list[Row]:
        """Several documents, as they are stored at one instant."""
        return (await self.pipe.run("load", "", *names))[-len(names) :] if names else []

    def _from_memory(self, documents: Sequence[str]) -> Unit | None:
        memory = self.memory
        rows = {name: row for name in documents if (row := memory.recall(name))}
        if memory.era is None or len(rows) < len(documents):
            return None
        return Unit(self._redis, memory.reckon_ms(), True, memory.era, rows)

    async def _load(self, documents: Sequence[str], once: Dedupe | None) -> Unit | None:
        key = once.key if once else ""
        now_ms, up, seen, era, *rows = await self.pipe.run("load", key, *documents)
        if seen:
            return None
        loaded = dict(zip(documents, rows, strict=True))
        return Unit(self._redis, now_ms, bool(up), Era.read(era), loaded)

    async def _commit(self, unit: Unit, once: Dedupe | None, *, reckoned: bool) -> bytes:
        commit = Commit(
            now_ms=unit.now_ms,
            # Random, so that a document deleted and made again never meets an old version.
            version=secrets.token_urlsafe(6),
            format=FORMAT,
            reads=unit.reads(),
            writes=unit.writes(),
            dedupe=once,
            era=unit.era.name if reckoned else None,
            kick=self.on_due is None,
        )
        verdict, now_ms, due = await self.pipe.run("commit", msgspec.msgpack.encode(commit))
        if verdict == b"done":
            self.memory.note_time(unit.era, now_ms)
            self._keep_all(unit, commit)
            if due and self.on_due:
                self.on_due()
        return bytes(verdict)

    def _keep_all(self, unit: Unit, commit: Commit) -> None:
        rows = dict(unit.rows)
        for write in commit.writes:
            if isinstance(write, Put):
                rows[write.name] = [commit.version.encode(), b"%d" % FORMAT, write.json.encode()]
            elif isinstance(write, Delete | SetAside):
                rows[write.name] = [None, None, None]
        for name, row in rows.items():
            self.memory.note(name, row)
