"""Drains the outbox: many chats at once, the most urgent first, and one call at a time in each."""

import asyncio
import logging
from contextlib import suppress
from itertools import filterfalse

from redis import RedisError

from tgbot.chat.projector.projector import Projector
from tgbot.metrics import Metrics
from tgbot.outbound.delivery import Delivery
from tgbot.store.outbox import LEASE_MS, Outbox, Parcel, Verdict

logger = logging.getLogger(__name__)

MOST_AT_ONCE = 32
# A call that takes longer than this no longer counts towards those, so it holds up no other.
SLOW_S = 1.0
POLL_S = 0.25
YIELD_S = 0.001
# At a stop, calls under way get this long, so that they are not made twice.
GRACE_S = 3


class Courier:
    def __init__(
        self, outbox: Outbox, projector: Projector, delivery: Delivery, metrics: Metrics
    ) -> None:
        self._outbox = outbox
        self._projector = projector
        self._delivery = delivery
        self._metrics = metrics
        # Each with its parcel, and when it began.
        self._tasks: dict[asyncio.Task[None], tuple[Parcel, float]] = {}
        self._look = asyncio.Event()
        self._timer: asyncio.TimerHandle | None = None
        self._was_full = False

    def kick(self) -> None:
        self._timer = None
        self._look.set()

    def kick_soon(self) -> None:
        """The toast of a commit goes out first, and commits close together share one claim."""
        if self._timer is None:
            self._timer = asyncio.get_running_loop().call_later(YIELD_S, self.kick)

    async def run(self) -> None:
        """Until cancelled."""
        try:
            async with asyncio.TaskGroup() as group:
                group.create_task(self._listen())
                group.create_task(self._renew())
                await self._claim()
        finally:
            if tasks := list(self._tasks):
                await asyncio.wait(tasks, timeout=GRACE_S)
                for task in tasks:
                    task.cancel()
                await asyncio.wait(tasks)

    async def _claim(self) -> None:
        loop = asyncio.get_running_loop()
        while True:
            self._look.clear()
            wait_s, slow_since = POLL_S, loop.time() - SLOW_S
            room = MOST_AT_ONCE - sum(began > slow_since for _, began in self._tasks.values())
            if room > 0:
                with suppress(RedisError, OSError):
                    claim = await self._outbox.claim(room)
                    for parcel in filterfalse(self._is_under_way, claim.parcels):
                        task = asyncio.create_task(self._carry(parcel))
                        self._tasks[task] = (parcel, loop.time())
                        task.add_done_callback(self._tasks.pop)
                    room -= len(claim.parcels)
                    if room and claim.wait_ms is not None:
                        wait_s = min(POLL_S, claim.wait_ms / 1000)
            self._was_full = room <= 0
            timer = loop.call_later(wait_s, self._look.set)
            await self._look.wait()
            timer.cancel()

    def _is_under_way(self, parcel: Parcel) -> bool:
        """A lease can run out during its own call. That call's receipt then ends the new one."""
        return any(
            (own.box.name, own.turn) == (parcel.box.name, parcel.turn)
            for own, _ in self._tasks.values()
        )

    async def _listen(self) -> None:
        while True:
            with suppress(RedisError, OSError):
                async for _ in self._outbox.kicks():
                    self.kick_soon()
            await asyncio.sleep(1)

    async def _renew(self) -> None:
        while True:
            await asyncio.sleep(LEASE_MS / 3000)
            if self._tasks:
                with suppress(RedisError, OSError):
                    await self._outbox.renew([own.box.name for own, _ in self._tasks.values()])

    async def _carry(self, parcel: Parcel) -> None:
        try:
            receipt = await self._projector.project(parcel, self._delivery.deliver)
            if receipt.verdict is not Verdict.UNUSED:
                self._metrics.posts.labels(receipt.verdict.value).inc()
            due_in_ms = await self._outbox.give_back(parcel, receipt)
        except (RedisError, OSError):
            logger.warning("Redis is away. A chat's posts wait until its lease runs out.")
            return
        # The claim loop may be asleep past the time at which this box is due again.
        if self._was_full or (due_in_ms is not None and due_in_ms < POLL_S * 1000):
            asyncio.get_running_loop().call_soon(self._look.set)
