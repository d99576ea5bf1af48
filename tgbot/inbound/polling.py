"""Long polling, for a bot with no public address. One replica polls, and the others stand by."""

import asyncio
import logging
from contextlib import suppress
from typing import Any

from redis import RedisError
from telegram import Bot
from telegram.error import Conflict, InvalidToken, RetryAfter, TelegramError

from tgbot.errors import SetupError
from tgbot.inbound.batches import Batches
from tgbot.inbound.intake import Intake
from tgbot.inbound.lanes import Lanes
from tgbot.outbound.client import wait_s
from tgbot.outbound.registration import ALLOWED_UPDATES, WRONG_TOKEN, delete_webhook
from tgbot.store.inbox import Inbox
from tgbot.store.poller import LEASE_MS, PollerLease

logger = logging.getLogger(__name__)

POLL_S = 25
PAUSE_S = 1


class Poller:
    def __init__(self, bot: Bot, lease: PollerLease, inbox: Inbox, intake: Intake) -> None:
        self._bot = bot
        self._lease = lease
        self._inbox = inbox
        self._intake = intake
        # Whether players can reach the bot through this process now.
        self.in_touch = False

    async def run(self) -> None:
        """Until cancelled."""
        try:
            while True:
                if await self._holds_lease():
                    await self._poll_while_leased()
                self.in_touch = False
                await asyncio.sleep(PAUSE_S)
        finally:
            with suppress(RedisError, OSError):
                await self._lease.release()

    async def _holds_lease(self) -> bool:
        try:
            return await self._lease.hold()
        except (RedisError, OSError):
            return False

    async def _poll_while_leased(self) -> None:
        async with asyncio.TaskGroup() as group:
            polling = group.create_task(self._poll())
            while await self._holds_lease():
                await asyncio.sleep(LEASE_MS / 3000)
            polling.cancel()

    async def _poll(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            batches = Batches(Lanes(self._bot, self._intake, tasks), self._inbox, tasks)
            while True:
                with suppress(RedisError, OSError):
                    await batches.resume()
                    break
                await asyncio.sleep(PAUSE_S)
            await delete_webhook(self._bot)
            await self._fetch_into(batches)

    async def _fetch_into(self, batches: Batches) -> None:
        offset = None
        while True:
            try:
                updates = await self._fetch(offset)
                if await batches.take(updates):
                    # After a quiet week ids start anew, so an offset is never kept for longer.
                    offset = updates[-1]["update_id"] + 1 if updates else None
            except InvalidToken:
                raise SetupError(WRONG_TOKEN) from None
            except RetryAfter as error:
                await asyncio.sleep(wait_s(error))
            except Conflict as error:
                logger.warning("Is this token in use elsewhere too? %s", error)
                await asyncio.sleep(PAUSE_S)
                if "webhook" in error.message.lower():
                    await delete_webhook(self._bot)
            except (TelegramError, RedisError, OSError) as error:
                logger.warning("Polling will go on shortly: %r", error)
                await asyncio.sleep(PAUSE_S)

    async def _fetch(self, offset: int | None) -> list[dict[str, Any]]:
        """As plain JSON: `get_updates` fails whole, each time, on an update it cannot build."""
        # Out of touch, ask for an answer at once, to learn that Telegram is there again.
        wait = POLL_S if self.in_touch else 0
        asked = {"offset": offset, "timeout": wait, "allowed_updates": ALLOWED_UPDATES}
        try:
            updates: list[dict[str, Any]] = await self._bot.do_api_request(
                "getUpdates", asked, read_timeout=wait + 10
            )
        except TelegramError:
            self.in_touch = False
            raise
        self.in_touch = True
        return updates
