"""Drains the outbox: many chats at once, each in order."""

import asyncio
import logging
from contextlib import suppress

from redis import RedisError
from telegram import Bot

from tgbot.metrics import Metrics
from tgbot.outbound.delivery import Delivery
from tgbot.store.outbox import LEASE_MS, Outbox, Parcel, Receipt

logger = logging.getLogger(__name__)

MOST_AT_ONCE = 32
POLL_S = 0.25
YIELD_S = 0.001
# At a stop, calls under way get this long, so that they are not made twice.
GRACE_S = 3


class Courier:
    def __init__(self, outbox: Outbox, bot: Bot, delivery: Delivery, metrics: Metrics) -> None:
        self._outbox = outbox
        self._bot = bot
        self._delivery = delivery
        self._metrics = metrics
        self._tasks: dict[str, asyncio.Task[None]] = {}
        # Claimed again while their task was finishing.
        self._reclaimed: set[str] = set()
        self._look = asyncio.Event()
        self._stopping = False

    def kick(self) -> None:
        self._look.set()

    async def run(self) -> None:
        """Until cancelled."""
        try:
            async with asyncio.TaskGroup() as group:
                group.create_task(self._listen())
                group.create_task(self._renew())
                await self._claim()
        finally:
            self._stopping = True
            if tasks := list(self._tasks.values()):
                await asyncio.wait(tasks, timeout=GRACE_S)
                for task in tasks:
                    task.cancel()
                await asyncio.wait(tasks)

    async def _claim(self) -> None:
        while True:
            self._look.clear()
            wait_s = POLL_S
            if room := MOST_AT_ONCE - len(self._tasks):
                with suppress(RedisError, OSError):
                    boxes, wait_ms = await self._outbox.claim(room)
                    for box in boxes:
                        if box in self._tasks:
                            self._reclaimed.add(box)
                        else:
                            self._tasks[box] = asyncio.create_task(self._drain(box))
                    if wait_ms is not None:
                        wait_s = min(POLL_S, wait_ms / 1000)
            timer = asyncio.get_running_loop().call_later(wait_s, self.kick)
            await self._look.wait()
            timer.cancel()

    async def _listen(self) -> None:
        loop, timer = asyncio.get_running_loop(), None
        while True:
            with suppress(RedisError, OSError):
                async for _ in self._outbox.kicks():
                    # The toast of that commit goes first, and commits close together share a claim.
                    if timer is None or timer.when() <= loop.time():
                        timer = loop.call_later(YIELD_S, self.kick)
            await asyncio.sleep(1)

    async def _renew(self) -> None:
        while True:
            await asyncio.sleep(LEASE_MS / 3000)
            if self._tasks:
                with suppress(RedisError, OSError):
                    await self._outbox.renew(list(self._tasks))

    async def _drain(self, box: str) -> None:
        parcel: Parcel | int = -1
        try:
            parcel = await self._outbox.first(box)
            while not self._stopping:
                if isinstance(parcel, Parcel):
                    parcel = await self._outbox.after(parcel, await self._deliver(parcel))
                elif box in self._reclaimed:
                    self._reclaimed.remove(box)
                    parcel = await self._outbox.first(box)
                else:
                    break
        except (RedisError, OSError):
            logger.warning("Redis is away. A chat's posts wait until its lease runs out.")
        finally:
            was_full = len(self._tasks) == MOST_AT_ONCE
            del self._tasks[box]
            self._reclaimed.discard(box)
            # The claim loop may be asleep past the time at which this box is due again.
            if was_full or parcel != -1:
                self.kick()

    async def _deliver(self, parcel: Parcel) -> Receipt:
        receipt = await self._delivery.deliver(self._bot, parcel)
        self._metrics.posts.labels(receipt.verdict.value).inc()
        return receipt
