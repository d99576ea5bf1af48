"""What the service cannot know without asking Telegram."""

import logging
from typing import NamedTuple

from telegram import Bot, ChatMember, ChatMemberRestricted
from telegram.error import ChatMigrated, InvalidToken, RetryAfter, TelegramError

from tgbot.outbound.client import wait_s
from tgbot.outbound.faults import Fault, fault_of
from tgbot.requests import Membership, NoFile
from tgbot.store.clock import Clock

logger = logging.getLogger(__name__)

ADMINS_KEPT_MS = 60_000
MOST_GROUPS = 10_000
# A toast is waiting for the answer.
ADMINS_TIMEOUT_S = 5


class _Admins(NamedTuple):
    user_ids: frozenset[int] | None
    ask_again_ms: int


async def membership(bot: Bot, chat_id: int, user_id: int) -> Membership:
    """Telegram does not always tell a bot who leaves a group, and so has to be asked."""
    try:
        member = await bot.get_chat_member(chat_id, user_id, read_timeout=ADMINS_TIMEOUT_S)
    except TelegramError as error:
        logger.warning("A person's place in a group could not be fetched: %s", error)
        return Membership.NO_ANSWER if fault_of(error) is Fault.PASSING else Membership.HIDDEN
    if isinstance(member, ChatMemberRestricted):
        return Membership.MEMBER if member.is_member else Membership.LEFT
    gone = member.status in (ChatMember.LEFT, ChatMember.BANNED)
    return Membership.LEFT if gone else Membership.MEMBER


class TelegramLookups:
    def __init__(self, bot: Bot, clock: Clock) -> None:
        self._bot = bot
        self._clock = clock
        self._admins: dict[int, _Admins] = {}

    async def admins(self, chat_id: int) -> frozenset[int]:
        """If Telegram does not answer, the last list stands; with none, the update waits."""
        now_ms = await self._clock.now_ms()
        known = self._admins.get(chat_id, _Admins(None, 0))
        if now_ms >= known.ask_again_ms:
            known = await self._ask(chat_id, known.user_ids, now_ms)
            if len(self._admins) >= MOST_GROUPS:
                self._admins.clear()
            self._admins[chat_id] = known
        if known.user_ids is None:
            raise ConnectionError
        return known.user_ids

    async def membership(self, chat_id: int, user_id: int) -> Membership:
        return await membership(self._bot, chat_id, user_id)

    async def file(self, file_id: str) -> bytes | NoFile:
        file = None
        try:
            file = await self._bot.get_file(file_id)
            content = bytes(await file.download_as_bytearray())
            if file.file_size in (None, len(content)):
                return content
            logger.warning("Something other than Telegram answered in the place of a file.")
            return NoFile.FAILED
        except TelegramError as error:
            # The library raises InvalidToken for any 404.
            if file is None or not isinstance(error, InvalidToken):
                logger.warning("A file could not be fetched: %s", error)
                return NoFile.FAILED
        except OSError:
            pass  # The folder is shared, but not readable. The error's path holds the token.
        logger.warning("The Bot API server gives no files: it needs --local and a shared folder")
        return NoFile.NOT_SERVED

    async def _ask(self, chat_id: int, last: frozenset[int] | None, now_ms: int) -> _Admins:
        try:
            members = await self._bot.get_chat_administrators(
                chat_id, read_timeout=ADMINS_TIMEOUT_S
            )
        except TelegramError as error:
            logger.warning("A group's admins could not be fetched: %s", error)
            if isinstance(error, RetryAfter):
                return _Admins(last, now_ms + round(wait_s(error) * 1000))
            passing = fault_of(error) is Fault.PASSING and not isinstance(error, ChatMigrated)
            return _Admins(last if passing else last or frozenset(), now_ms)
        return _Admins(frozenset(member.user.id for member in members), now_ms + ADMINS_KEPT_MS)
