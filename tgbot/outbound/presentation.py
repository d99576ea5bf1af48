"""Keeps the bot's profile up to date: its command menus, its descriptions and its picture.

Each part is read first and sent only if it differs, since sending them all at every start can earn
a 429 of many minutes.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Mapping
from functools import partial

from redis import RedisError
from telegram import (
    Bot,
    BotCommandScope,
    BotCommandScopeAllChatAdministrators,
    BotCommandScopeAllGroupChats,
    BotCommandScopeAllPrivateChats,
    InputProfilePhotoStatic,
)
from telegram.error import TelegramError

from tgbot.outbound.registration import persist
from tgbot.screens.about import description, draw_picture, short_description
from tgbot.screens.game import Catalogue
from tgbot.screens.guide import Menu, commands
from tgbot.screens.language import LANGUAGES, translator
from tgbot.screens.message import plain
from tgbot.store.presented import Presented

logger = logging.getLogger(__name__)

SCOPES = {
    Menu.PRIVATE: BotCommandScopeAllPrivateChats(),
    Menu.GROUP: BotCommandScopeAllGroupChats(),
    Menu.ADMINS: BotCommandScopeAllChatAdministrators(),
}
# English goes under no code, and so is what every other language gets.
DEFAULT = ""
# Stands among the texts that the bot has presented, for its picture.
PICTURE = "<picture>"


async def present(bot: Bot, bot_id: int, catalogue: Catalogue, presented: Presented) -> None:
    """A part that fails waits for the next start. Games need none of them."""
    translators = {
        DEFAULT if language == "en" else language: await asyncio.to_thread(translator, language)
        for language in LANGUAGES
    }

    async def read_long(code: str) -> str:
        return (await bot.get_my_description(code)).description

    async def read_short(code: str) -> str:
        return (await bot.get_my_short_description(code)).short_description

    for code, t in translators.items():
        for menu, scope in SCOPES.items():
            listed = [(name, plain(text)) for name, text in commands(menu, catalogue, t)]
            await _attempt("command menu", _update_menu(bot, scope, code, listed))
    for part, word, read, write in (
        ("description", description, read_long, bot.set_my_description),
        ("short description", short_description, read_short, bot.set_my_short_description),
    ):
        wanted = {code: word(catalogue, t) for code, t in translators.items()}
        await _attempt(part, _update_texts(wanted, read, write, presented))
    await _attempt("picture", _offer_picture(bot, bot_id, presented))


async def _attempt(part: str, update: Awaitable[None]) -> None:
    try:
        await update
    except (TelegramError, RedisError, OSError) as error:
        logger.warning("The bot's %s could not be set: %s", part, error)


async def _update_menu(
    bot: Bot, scope: BotCommandScope, code: str, listed: list[tuple[str, str]]
) -> None:
    shown = await persist(partial(bot.get_my_commands, scope, code))
    if [(each.command, each.description) for each in shown] != listed:
        await persist(partial(bot.set_my_commands, listed, scope, code))


async def _update_texts(
    wanted: Mapping[str, str],
    read: Callable[[str], Awaitable[str]],
    write: Callable[[str, str], Awaitable[bool]],
    presented: Presented,
) -> None:
    """A text that the bot did not write is its owner's, and stays."""

    async def is_owners(text: str) -> bool:
        return text not in ("", *wanted.values()) and not await presented.has(text)

    shown = {code: await persist(partial(read, code)) for code in wanted}
    # @BotFather sets only the default text, which the bot's translations would hide.
    give_way = await is_owners(shown[DEFAULT])
    for code, text in wanted.items():
        if await is_owners(shown[code]):
            continue
        if not give_way:
            await presented.add(text)
        if shown[code] != (target := "" if give_way else text):
            await persist(partial(write, target, code))


async def _offer_picture(bot: Bot, bot_id: int, presented: Presented) -> None:
    """Only once, so that the owner can also choose to have none."""
    if await presented.has(PICTURE):
        return
    if not (await persist(partial(bot.get_user_profile_photos, bot_id))).total_count:
        picture = InputProfilePhotoStatic(await asyncio.to_thread(draw_picture))
        await persist(partial(bot.set_my_profile_photo, picture))
    await presented.add(PICTURE)
