"""The two things that the service cannot know without asking Telegram."""

import logging

from telegram import Bot
from telegram.error import ChatMigrated, InvalidToken, TelegramError

from tgbot.outbound.faults import Fault, fault_of
from tgbot.service.requests import NoFile
from tgbot.store.clock import Clock

logger = logging.getLogger(__name__)

ADMINS_KEPT_MS = 60_000
MOST_GROUPS = 10_000
# A toast is waiting for the answer.
ADMINS_TIMEOUT_S = 5


class TelegramLookups:
    def __init__(self, bot: Bot, clock: Clock) -> None:
        self._bot = bot
        self._clock = clock
        self._admins: dict[int, tuple[int, frozenset[int]]] = {}

    async def admins(self, chat_id: int) -> frozenset[int]:
        """If Telegram does not answer, the last list stands; with none, the update waits."""
        now_ms = await self._clock.now_ms()
        fetched_ms, admins = self._admins.get(chat_id, (0, frozenset()))
        if now_ms - fetched_ms < ADMINS_KEPT_MS:
            return admins
        try:
            members = await self._bot.get_chat_administrators(
                chat_id, read_timeout=ADMINS_TIMEOUT_S
            )
        except TelegramError as error:
            logger.warning("A group's admins could not be fetched: %s", error)
            moved = isinstance(error, ChatMigrated)
            if not fetched_ms and not moved and fault_of(error) is Fault.PASSING:
                raise ConnectionError from None
            return admins
        if len(self._admins) >= MOST_GROUPS:
            self._admins.clear()
        admins = frozenset(member.user.id for member in members)
        self._admins[chat_id] = (now_ms, admins)
        return admins

    async def file(self, file_id: str) -> bytes | NoFile:
        file = None
        try:
            file = await self._bot.get_file(file_id)
            return bytes(await file.download_as_bytearray())
        except TelegramError as error:
            # The library raises InvalidToken for any 404.
            if file is None or not isinstance(error, InvalidToken):
                logger.warning("A file could not be fetched: %s", error)
                return NoFile.FAILED
        except OSError:
            pass  # The folder is shared, but not readable. The error's path holds the token.
        logger.warning("The Bot API server gives no files: it needs --local and a shared folder")
        return NoFile.NOT_SERVED
