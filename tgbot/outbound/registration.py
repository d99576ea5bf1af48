"""What a bot process tells Telegram as it starts: who it is, and where updates are to go."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from itertools import count
from typing import TypeVar

from telegram import Bot, User
from telegram.error import BadRequest, InvalidToken, RetryAfter, TelegramError

from tgbot.errors import SetupError
from tgbot.outbound.client import wait_s

logger = logging.getLogger(__name__)

T = TypeVar("T")

ALLOWED_UPDATES = ("message", "edited_message", "callback_query", "my_chat_member")
WEBHOOK_CHECK_S = 60.0
WRONG_TOKEN = "Telegram does not accept TELEGRAM_BOT_TOKEN. Copy it again from @BotFather."


async def identify(bot: Bot) -> User:
    return await _with_token(bot.get_me)


async def set_webhook(bot: Bot, url: str, secret: str) -> None:
    """Updates that are waiting are kept."""
    call = partial(bot.set_webhook, url, allowed_updates=ALLOWED_UPDATES, secret_token=secret)
    for attempt in count():
        try:
            await _with_token(call)
            return
        except BadRequest as error:
            if "resolve host" not in error.message.lower():
                raise SetupError(
                    f"Telegram refuses WEBHOOK_URL ({error.message}). Correct it."
                ) from None
        # Telegram's own DNS fails now and then, and a new name takes time to spread.
        logger.warning(
            "Telegram cannot find the host in WEBHOOK_URL. Trying again; "
            "if this goes on, check its spelling and its DNS record."
        )
        await _back_off(attempt)


async def keep_webhook(bot: Bot, url: str, secret: str) -> None:
    """A replica that still polls deletes the webhook, and may then stop. Until cancelled."""
    while True:
        await asyncio.sleep(WEBHOOK_CHECK_S)
        with suppress(TelegramError):
            if not (await bot.get_webhook_info()).url:
                await set_webhook(bot, url, secret)


async def delete_webhook(bot: Bot) -> None:
    await _with_token(bot.delete_webhook)


async def persist(call: Callable[[], Awaitable[T]]) -> T:
    """A laptop starts before its network does, and replicas that start together get a 429."""
    for attempt in count():
        try:
            return await call()
        except (BadRequest, InvalidToken):
            raise
        except RetryAfter as error:
            await asyncio.sleep(wait_s(error))
        except TelegramError as error:
            logger.warning("Telegram cannot be reached (%s). Trying again.", error)
            await _back_off(attempt)
    raise AssertionError("count() has no end")


async def _with_token(call: Callable[[], Awaitable[T]]) -> T:
    try:
        return await persist(call)
    except InvalidToken:
        raise SetupError(WRONG_TOKEN) from None


async def _back_off(attempt: int) -> None:
    await asyncio.sleep(min(30, 0.25 * 2 ** min(attempt, 7)))
