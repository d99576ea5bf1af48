"""Skips the time in which everything only waits: for a back-off, a flood budget or a timer."""

import time

from tgbot.store import keys
from tgbot.store.backlog import Backlog
from tgbot.store.clock import Clock

# A courier renews its lease every two real seconds. No jump takes a lease from one that lives.
LEASE_LEFT_MS = 3000
RETRY_STEP_MS = 500
STUCK_S = 1


class Pacemaker:
    def __init__(self, redis, front):
        self.clock = Clock(redis)
        self.on_jump = lambda: None
        self._redis, self._front = redis, front
        self._boxes, self._changed_s = {}, time.monotonic()

    async def boxes(self):
        """When each chat that has posts waiting is next due."""
        boxes = (await Backlog.read(self._redis, await self.clock.now_ms())).due_ms
        if boxes != self._boxes:
            self._boxes, self._changed_s = boxes, time.monotonic()
        return boxes

    async def jump(self, ms):
        await self.jump_to(await self.clock.now_ms() + ms)

    async def jump_to(self, at_ms):
        at_ms = min([at_ms, *(ms - LEASE_LEFT_MS for ms in await self._leases())])
        if (ms := at_ms - await self.clock.now_ms()) > 0:
            await self.clock.advance(ms)
            self.on_jump()
            await self._redis.publish(keys.KICK, "")

    async def skip_waiting(self, *, timers):
        """Go to whatever is due next, unless anything is at work."""
        if self._front.is_busy:
            return
        times = list((await self.boxes()).values())
        # A lease that stands still is likely a killed bot's.
        if await self._leases() and time.monotonic() - self._changed_s < STUCK_S:
            return
        if self._front.retry_is_due:
            times.append(await self.clock.now_ms() + RETRY_STEP_MS)
        if timers and (wake_ms := await self.clock.next_deadline_ms()):
            times.append(wake_ms)
        if times:
            await self.jump_to(min(times))

    async def _leases(self):
        async with self._redis.pipeline(transaction=False) as pipeline:
            for box in await self.boxes():
                pipeline.hget(keys.BOX + box, "leased")
            return [int(ms) for ms in await pipeline.execute() if ms]
