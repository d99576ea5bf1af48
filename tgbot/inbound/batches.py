"""Decides when a poll's updates may be confirmed.

Confirming an update confirms all before it, and each poll returns the unconfirmed ones again, up
to 100. So one update that has to wait would in the end hide all later ones. Once others are behind
it, it is stored whole in the inbox, and confirmed. Whoever polls next takes up the inbox first.
"""

import asyncio
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

import msgspec
from redis import RedisError

from tgbot.inbound.lanes import Lanes
from tgbot.store.inbox import Inbox

MOST_AT_ONCE = 100
PATIENCE_S = 0.2
# While any update is unconfirmed a poll returns at once, so without a gap the bot would spin.
SAME_OFFSET_GAP_S = 0.5


class Batches:
    def __init__(self, lanes: Lanes, inbox: Inbox, tasks: asyncio.TaskGroup) -> None:
        self._lanes = lanes
        self._inbox = inbox
        self._tasks = tasks
        # The updates of the last poll by their ids, since the next may bring them again.
        self._taking: dict[int, asyncio.Task[None]] = {}

    async def resume(self) -> None:
        for update_id, body, age_s in await self._inbox.waiting():
            taking = self._taking[update_id] = self._lanes.add(body, age_s)
            self._forget_when_done(update_id, taking)

    async def take(self, updates: list[dict[str, Any]]) -> bool:
        """Whether they are all stored, and so can be confirmed."""
        bodies = {update["update_id"]: msgspec.json.encode(update) for update in updates}
        self._taking = {
            n: self._taking.get(n) or self._lanes.add(body) for n, body in bodies.items()
        }
        await _while_any_ends(self._taking.values(), PATIENCE_S)
        slow = {n: body for n, body in bodies.items() if not self._taking[n].done()}
        if not slow:
            return True
        if len(slow) == len(bodies) < MOST_AT_ONCE:
            # No other update is behind them, so Telegram may as well go on keeping them.
            await asyncio.wait(self._taking.values(), timeout=SAME_OFFSET_GAP_S)
            return False
        await self._inbox.keep(slow)
        for update_id in slow:
            self._forget_when_done(update_id, self._taking[update_id])
        return True

    def _forget_when_done(self, update_id: int, taking: asyncio.Task[None]) -> None:
        async def forget() -> None:
            await taking
            # If it stays, the next start finds it a repeat.
            with suppress(RedisError, OSError):
                await self._inbox.forget(update_id)

        self._tasks.create_task(forget())


async def _while_any_ends(tasks: Iterable[asyncio.Task[None]], patience_s: float) -> None:
    """Wait for all of them, unless none ends for `patience_s`."""
    pending = set(tasks)
    while pending:
        done, pending = await asyncio.wait(
            pending, timeout=patience_s, return_when=asyncio.FIRST_COMPLETED
        )
        if not done:
            return
