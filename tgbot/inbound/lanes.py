"""Polled updates are handled side by side, and in order within a lane, as a webhook's would be."""

import asyncio
import time
from contextlib import suppress
from weakref import WeakValueDictionary

import msgspec
from telegram import Bot
from telegram.error import TelegramError

from tgbot.inbound.intake import Answer, Intake, TryLater
from tgbot.inbound.updates import Update

# Telegram itself offers an update to a webhook for this long.
TAP_LIFETIME_S = 150
LIFETIME_S = 24 * 3600
FIRST_RETRY_S = 0.25
LONGEST_RETRY_S = 8
TOAST_TIMEOUT_S = 5

# A chat, and for a tap in a group also who tapped.
Lane = tuple[int, int]


class Lanes:
    def __init__(self, bot: Bot, intake: Intake, tasks: asyncio.TaskGroup) -> None:
        self._bot = bot
        self._intake = intake
        self._tasks = tasks
        self._turns: WeakValueDictionary[Lane, asyncio.Lock] = WeakValueDictionary()

    def add(self, body: bytes, age_s: float = 0) -> asyncio.Task[None]:
        """The task ends once the update is stored, or has become too old to try again."""
        lane, lifetime_s = _sort(body)
        return self._tasks.create_task(self._take(body, lane, time.time() + lifetime_s - age_s))

    async def _take(self, body: bytes, lane: Lane, until_s: float) -> None:
        pause_s = FIRST_RETRY_S
        async with self._turns.setdefault(lane, asyncio.Lock()):
            while time.time() < until_s:
                try:
                    answer = await self._intake.take(body)
                except TryLater:
                    await asyncio.sleep(pause_s)
                    pause_s = min(2 * pause_s, LONGEST_RETRY_S)
                    continue
                if answer:
                    self._tasks.create_task(self._toast(answer))
                return

    async def _toast(self, answer: Answer) -> None:
        """Tried once: a late toast is no use, and the move counts without it."""
        toast = answer.toast
        with suppress(TelegramError):
            await self._bot.answer_callback_query(
                answer.query_id,
                toast.text or None,
                toast.alert or None,
                toast.url,
                read_timeout=TOAST_TIMEOUT_S,
            )


def _sort(body: bytes) -> tuple[Lane, float]:
    """An update's lane and its lifetime. All that cannot be read share one lane."""
    with suppress(ValueError, RecursionError):
        update = msgspec.json.decode(body, type=Update)
        if (tap := update.callback_query) and tap.message:
            return (tap.message.chat.id, tap.sender.id), TAP_LIFETIME_S
        if event := update.message or update.edited_message or update.my_chat_member:
            # A private chat has its person's id, so their taps and messages keep their order.
            return (event.chat.id, event.chat.id), LIFETIME_S
    return (0, 0), LIFETIME_S
