"""The product on the bench: its own Redis, bot and worker processes, and a local Telegram here."""

import asyncio
import re
import tempfile
import time
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import cast

import httpx
import msgspec
from redis.asyncio import Redis

from bench.processes import PATIENCE_S, TOKEN, running, running_bot
from engine.yesss.competition.turns import UNDO_MS
from tgbot.launcher.private_redis import PrivateRedis
from tgbot.playground.telegram import Deleted, Edited, LocalTelegram, Posted
from tgbot.service.match.document import Match
from tgbot.store import keys
from tgbot.store.backlog import Backlog
from tgbot.store.clock import Clock
from tgbot.store.connection import connect
from tgbot.store.wakeups import LEASE_MS

# Every run plays at the same time of day, hours before anybody's morning message.
START_MS = int(datetime(2030, 1, 7, 9, tzinfo=UTC).timestamp() * 1000)
POLL_S = 0.002


class Rig:
    bot_url: str

    def __init__(self, folder: Path, redis: Redis, flood_limits: bool) -> None:
        self.folder = folder
        self.redis = redis
        self.telegram = LocalTelegram(
            TOKEN, self._read_clock, flood_limits=flood_limits, patience_s=PATIENCE_S
        )
        self._clock = Clock(redis)
        self._skew_ms = 0
        # Among the calls that `take_posts` has gone through.
        self.deletions = 0

    @property
    def now_ms(self) -> int:
        """The product's clock, with no call to Redis: both read the same system clock."""
        return time.time_ns() // 1_000_000 + self._skew_ms

    async def jump(self, ms: int) -> None:
        self._skew_ms += ms
        await self._clock.advance(ms)
        await self.redis.publish(keys.KICK, "")

    async def backlog(self) -> int:
        """How many chats have posts waiting."""
        return len((await Backlog.read(self.redis, self.now_ms)).due_ms)

    async def overdue(self) -> int:
        """How many of those wait for the bot, and not for their time."""
        backlog = await Backlog.read(self.redis, now_ms := self.now_ms)
        return sum(due_ms <= now_ms for due_ms in backlog.due_ms.values())

    async def settle(self) -> None:
        """Wait for all updates, due timers and posts. Skip the time that a flood budget needs."""
        async with asyncio.timeout(PATIENCE_S):
            while True:
                if not self.telegram.undelivered and not await self._timer_is_due():
                    backlog = await Backlog.read(self.redis, self.now_ms)
                    if not backlog.due_ms:
                        return
                    if until_ms := await backlog.idle_until_ms(self.redis, self.now_ms):
                        await self.jump(max(0, until_ms - self.now_ms))
                await asyncio.sleep(POLL_S)

    async def reveal(self) -> None:
        """Settle, with the reveals that follow a move by a few seconds."""
        await self.settle()
        await self.jump(UNDO_MS)
        await self.settle()

    async def drain(self) -> None:
        """Settle, with the edits of the groups' tables that wait to be merged."""
        await self.settle()
        while later_ms := (await Backlog.read(self.redis, self.now_ms)).later_ms:
            await self.jump(max(0, max(later_ms.values()) - self.now_ms))
            await self.settle()

    async def match(self, match_id: str) -> Match | None:
        stored = await self.redis.hget(f"{keys.DOC}match:{match_id}", "d")
        return msgspec.json.decode(stored, type=Match) if stored else None

    async def moves_stored(self) -> int:
        """By the bot's own count."""
        return await self._count(r"yesnope_moves_total\S*")

    async def updates_deferred(self) -> int:
        """How many the bot has answered with a 503."""
        return await self._count(r'yesnope_updates_total\S*outcome="deferred"\S*')

    async def _count(self, metric: str) -> int:
        async with httpx.AsyncClient(trust_env=False, timeout=PATIENCE_S) as client:
            report = (await client.get(f"{self.bot_url}/metrics")).raise_for_status().text
        counts = re.findall(rf"^{metric} (\S+)", report, re.MULTILINE)
        return round(sum(map(float, counts)))

    def take_posts(self) -> list[Posted | Edited]:
        """The bot's sends and edits since the last call. This also keeps the log from growing."""
        if refused := self.telegram.refused:
            raise RuntimeError(f"Telegram refused {refused[0].method}: {refused[0].error}")
        posts = [entry for entry in self.telegram.log if isinstance(entry, Posted | Edited)]
        self.deletions += sum(isinstance(entry, Deleted) for entry in self.telegram.log)
        self.telegram.log.clear()
        return [post for post in posts if post.message.sender.is_bot]

    async def _read_clock(self) -> int:
        return self.now_ms

    async def _timer_is_due(self) -> bool:
        # A wake-up that a worker has leased lies ahead, while its document still names the past.
        now_ms = self.now_ms
        soon = await self.redis.zrangebyscore(keys.WAKE, "-inf", now_ms + LEASE_MS + 1000)
        for kind, _, match_id in (name.decode().partition(":") for name in cast(list[bytes], soon)):
            match = await self.match(match_id) if kind == Match.kind else None
            if match and match.wake_ms and match.wake_ms <= now_ms:
                return True
        return False


@asynccontextmanager
async def running_rig(
    disk: Path, *, flood_limits: bool = False, page: bool = False, same_deal: bool = False
) -> AsyncIterator[Rig]:
    """Redis is the one that `yesnope` starts, so it syncs to `disk` before every answer."""
    async with AsyncExitStack() as exits:
        folder = Path(exits.enter_context(tempfile.TemporaryDirectory(prefix="bench-", dir=disk)))
        private = PrivateRedis(folder)
        exits.enter_context(private.running())
        rig = Rig(folder, await exits.enter_async_context(connect(private.url)), flood_limits)
        await rig.jump(START_MS - rig.now_ms)
        await exits.enter_async_context(rig.telegram.serve())
        exits.enter_context(running(["workers"], folder, REDIS_URL=private.url))
        module = ["bench.product", *["--flood-limits"] * flood_limits, *["--same-deal"] * same_deal]
        bot = running_bot(module, folder, rig.telegram, page, REDIS_URL=private.url)
        rig.bot_url = await exits.enter_async_context(bot)
        async with asyncio.timeout(PATIENCE_S):
            while not await rig.redis.exists(keys.TICKED):
                await asyncio.sleep(0.05)
        yield rig
