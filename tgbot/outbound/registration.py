"""What a bot process tells Telegram as it starts: who it is, its webhook, its command menus."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from itertools import count
from typing import TypeVar

from telegram import (
    Bot,
    BotCommandScopeAllChatAdministrators,
    BotCommandScopeAllGroupChats,
    BotCommandScopeAllPrivateChats,
    User,
)
from telegram.error import BadRequest, InvalidToken, RetryAfter, TelegramError

from tgbot.errors import SetupError
from tgbot.outbound.client import wait_s
from tgbot.screens.game import Catalogue
from tgbot.screens.guide import Menu, commands
from tgbot.screens.language import LANGUAGES, translator
from tgbot.screens.message import plain

logger = logging.getLogger(__name__)

T = TypeVar("T")

ALLOWED_UPDATES = ("message", "edited_message", "callback_query", "my_chat_member")
WEBHOOK_CHECK_S = 60.0
WRONG_TOKEN = "Telegram does not accept TELEGRAM_BOT_TOKEN. Copy it again from @BotFather."


async def identify(bot: Bot) -> User:
    return await _persist(bot.get_me)


async def set_webhook(bot: Bot, url: str, secret: str) -> None:
    """Updates that are waiting are kept."""
    try:
        await _persist(
            partial(bot.set_webhook, url, allowed_updates=ALLOWED_UPDATES, secret_token=secret)
        )
    except BadRequest as error:
        raise SetupError(f"Telegram refuses WEBHOOK_URL ({error.message}). Correct it.") from None


async def keep_webhook(bot: Bot, url: str, secret: str) -> None:
    """A replica that still polls deletes the webhook, and may then stop. Until cancelled."""
    while True:
        await asyncio.sleep(WEBHOOK_CHECK_S)
        with suppress(TelegramError):
            if not (await bot.get_webhook_info()).url:
                await set_webhook(bot, url, secret)


async def delete_webhook(bot: Bot) -> None:
    await _persist(bot.delete_webhook)


async def set_menus(bot: Bot, catalogue: Catalogue) -> None:
    scopes = {
        Menu.PRIVATE: BotCommandScopeAllPrivateChats(),
        Menu.GROUP: BotCommandScopeAllGroupChats(),
        Menu.ADMINS: BotCommandScopeAllChatAdministrators(),
    }
    for language in LANGUAGES:
        t = await asyncio.to_thread(translator, language)
        for menu, scope in scopes.items():
            listed = [(name, plain(text)) for name, text in commands(menu, catalogue, t)]
            # English goes under no code, and so is what every other language gets.
            code = None if language == "en" else language
            try:
                await _persist(partial(bot.set_my_commands, listed, scope, code))
            except BadRequest as error:
                logger.error("Telegram refuses a command menu: %s", error)


async def _persist(call: Callable[[], Awaitable[T]]) -> T:
    """A laptop starts before its network does, and replicas that start together get a 429."""
    for attempt in count():
        try:
            return await call()
        except InvalidToken:
            raise SetupError(WRONG_TOKEN) from None
        except BadRequest:
            raise
        except RetryAfter as error:
            await asyncio.sleep(wait_s(error))
        except TelegramError as error:
            logger.warning("Telegram cannot be reached (%s). Trying again.", error)
            await asyncio.sleep(min(30, 0.25 * 2 ** min(attempt, 7)))
    raise AssertionError("count() has no end")
