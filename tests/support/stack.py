"""The bot and the local Telegram run in the test's event loop, and talk over HTTP."""

import asyncio
import json
import time
from contextlib import AsyncExitStack, asynccontextmanager
from datetime import UTC, datetime

import redis

from tests.support.processes import free_port
from tgbot.playground.telegram import LocalTelegram
from tgbot.settings import Settings
from tgbot.store import keys
from tgbot.store.backlog import Backlog
from tgbot.store.clock import Clock
from tgbot.store.connection import connect
from tgbot.store.wakeups import LEASE_MS
from tgbot.wiring import Tuning, running_bot
from workers.clock import WakeClock

TOKEN = "424242:only-the-local-telegram-knows-this"
# A Monday noon in London, far from any change of summer time.
START_MS = int(datetime(2030, 1, 7, 12, tzinfo=UTC).timestamp() * 1000)
PATIENCE_S = 60


class Stack:
    """The clock runs at its real speed, and jumps when a test says so."""

    def __init__(self, redis_url, client, telegram, *, polling, tuning, has_worker, page=False):
        self.redis_url, self.redis, self.telegram = redis_url, client, telegram
        self.clock = Clock(client)
        self.tuning, self.has_worker = tuning, has_worker
        port = free_port()
        self.url = f"http://127.0.0.1:{port}"
        self.settings = Settings(
            _env_file=None,
            telegram_bot_token=TOKEN,
            telegram_api_url=telegram.url,
            redis_url=redis_url,
            host="127.0.0.1",
            port=port,
            webhook_url=None if polling else f"{self.url}/telegram",
            webhook_secret=None,
            app_url=f"{self.url}/sprint" if page else None,
        )
        self._wake_clock = WakeClock(redis.Redis.from_url(redis_url))
        self._bot = self._courier = None

    async def start_bot(self):
        up = asyncio.get_running_loop().create_future()

        async def run():
            async with running_bot(self.settings, self.tuning) as courier:
                up.set_result(courier)
                await asyncio.Event().wait()

        self._bot = asyncio.create_task(run())
        done, _ = await asyncio.wait([up, self._bot], return_when=asyncio.FIRST_COMPLETED)
        self._courier = done.pop().result()

    async def stop_bot(self):
        bot, self._bot, self._courier = self._bot, None, None
        if bot:
            bot.cancel()
            await asyncio.wait([bot])
            if not bot.cancelled():
                bot.result()

    async def settle(self):
        """Wait until all is delivered. Where only a budget or a back-off is in the way, jump it."""
        give_up_s = time.monotonic() + PATIENCE_S
        while True:
            assert time.monotonic() < give_up_s, "The stack did not come to rest."
            now_ms = await self.clock.now_ms()
            busy = await self._timers_due(now_ms) or self.telegram.undelivered
            busy = busy or await self.redis.exists(f"{keys.INBOX}{self.telegram.bot.id}")
            backlog = await Backlog.read(self.redis, now_ms)
            if not busy and not backlog.due_ms:
                return
            if not busy and (until_ms := await backlog.idle_until_ms(self.redis, now_ms)):
                await self.jump(until_ms - now_ms)
            await asyncio.sleep(0.002)

    async def is_working(self):
        """Whether a timer or a call is due or under way, and not only waiting for its time."""
        now_ms = await self.clock.now_ms()
        if await self._timers_due(now_ms):
            return True
        backlog = await Backlog.read(self.redis, now_ms)
        return bool(backlog.due_ms) and not await backlog.idle_until_ms(self.redis, now_ms)

    async def advance(self, ms):
        """Let time pass, stopping for everything that falls due on the way."""
        await self.advance_to(await self.clock.now_ms() + ms)

    async def advance_to(self, end_ms):
        await self.settle()
        while (now_ms := await self.clock.now_ms()) < end_ms:
            first = await self.redis.zrange(keys.WAKE, 0, 0, withscores=True)
            stop_ms = min(end_ms, int(first[0][1])) if first and self.has_worker else end_ms
            later_ms = (await Backlog.read(self.redis, now_ms)).later_ms
            await self.jump(max(0, min([stop_ms, *later_ms.values()]) - now_ms))
            await self.settle()

    async def jump(self, ms, *, outage=False):
        """Move the clock in one step, and wait for nothing."""
        await self.clock.advance(ms, outage=outage)
        if self._courier:
            self._courier.kick()

    async def dump(self):
        """Every key in Redis and all that it holds, as one text."""
        readers = {
            b"string": self.redis.get,
            b"hash": self.redis.hgetall,
            b"set": self.redis.smembers,
            b"list": lambda key: self.redis.lrange(key, 0, -1),
            b"zset": lambda key: self.redis.zrange(key, 0, -1),
            b"stream": self.redis.xrange,
        }
        parts = []
        for key in sorted(await self.redis.keys()):
            if reader := readers.get(await self.redis.type(key)):
                parts.append(_flat([key, await reader(key)]))
        return "\n".join(parts)

    async def documents(self, kind):
        """The stored JSON of every `match`, `group`, `user` or `deck`."""
        names = sorted(await self.redis.keys(f"{keys.DOC}{kind}:*"))
        return [json.loads(await self.redis.hget(name, "d")) for name in names]

    async def _timers_due(self, now_ms):
        if not self.has_worker:
            return False
        # A wake-up that the clock has leased lies ahead, while its document still names the past.
        for name, at_ms in await self.redis.zrangebyscore(
            keys.WAKE, "-inf", now_ms + LEASE_MS + 1000, withscores=True
        ):
            if at_ms <= now_ms:
                self._wake_clock.tick()  # sooner than the worker's own would
                return True
            stored = await self.redis.hget(keys.DOC + name.decode(), "d")
            try:
                if json.loads(stored)["wake_ms"] <= now_ms:
                    return True
            except (TypeError, ValueError, KeyError):
                continue
        return False


def _flat(value):
    if isinstance(value, dict):
        value = list(value.items())
    if isinstance(value, list | tuple | set):
        return " ".join(map(_flat, value))
    return value.decode(errors="replace") if isinstance(value, bytes) else str(value)


@asynccontextmanager
async def running_stack(
    redis_url,
    *,
    has_worker,
    polling=False,
    flood_limits=False,
    start_ms=START_MS,
    bot=True,
    page=False,
    **tuning,
):
    """`flood_limits` turns on both Telegram's limits and the courier's budget."""
    async with AsyncExitStack() as exits:
        client = await exits.enter_async_context(connect(redis_url))
        clock = Clock(client)
        if start_ms is not None:
            await clock.advance(start_ms - await clock.now_ms())
        telegram = await exits.enter_async_context(
            LocalTelegram(TOKEN, clock.now_ms, flood_limits=flood_limits).serve()
        )
        usual = {"flood_limits": flood_limits, "updates_a_minute": 10**9, "menus": False}
        tuning = Tuning(**usual | tuning)
        stack = Stack(
            redis_url,
            client,
            telegram,
            polling=polling,
            tuning=tuning,
            has_worker=has_worker,
            page=page,
        )
        exits.push_async_callback(stack.stop_bot)
        if bot:
            await stack.start_bot()
        yield stack
