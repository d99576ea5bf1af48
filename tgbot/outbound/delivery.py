"""Makes one call, and decides what each failure leads to."""

import logging
from collections.abc import Awaitable, Callable
from contextvars import ContextVar
from dataclasses import replace

from msgspec import structs
from telegram import Bot
from telegram.error import ChatMigrated, RetryAfter, TelegramError

from tgbot.chat.projector.calls import Call, Delete, Edit, Leave, Result, Send, Strip
from tgbot.outbound import calls
from tgbot.outbound.client import wait_s
from tgbot.outbound.faults import Fault, fault_of
from tgbot.outbound.lookups import membership
from tgbot.outbound.photos import Photos, StillUploading
from tgbot.requests import (
    Blocked,
    BotStanding,
    LeftGroup,
    Membership,
    Migrated,
    Place,
    Request,
    Standing,
)
from tgbot.screens.message import Message, escape, paragraphs, plain
from tgbot.store.boxes import Box
from tgbot.store.outbox import Verdict
from tgbot.store.store import TRANSIENT

logger = logging.getLogger(__name__)

# The subject of the call that this task is making: a match's id, which names nobody in a log.
_subject: ContextVar[str] = ContextVar("subject")

Report = Callable[[Request], Awaitable[object]]
Posting = Send | Edit

# Each remedy makes a message plainer, so a few are enough for all of them together.
REMEDIES = 4
# In characters, what surely fits a text and a caption.
SAFE_LENGTH, SAFE_CAPTION = 2000, 500
UPLOAD_WAIT_MS = 500
ASK_AGAIN_MS = 30_000


class Delivery:
    def __init__(self, bot: Bot, photos: Photos, report: Report) -> None:
        """`report` tells the service what an error has shown about a chat."""
        self._bot = bot
        self._photos = photos
        self._report = report

    async def deliver(self, box: Box, call: Call, subject: str) -> Result:
        _subject.set(subject)
        try:
            if isinstance(call, Leave):
                return await self._leave(box, call)
            if isinstance(call, Strip | Delete):
                return await self._take_down(box, call)
            if isinstance(call, Send) and call.members_of:
                return await self._post_to_member(box, call, call.members_of)
            return await self._post(box, call)
        except StillUploading:
            return Result(Verdict.UNUSED, wait_ms=UPLOAD_WAIT_MS)
        except TRANSIENT:
            return Result(Verdict.FAILED)
        except Exception:
            # Trying for ever would hold back all else for this chat. /status can make it again.
            logger.exception("Post %s: dropped, since it cannot be delivered", subject)
            return _dropped(call)

    async def _post_to_member(self, box: Box, call: Send, chat_id: int) -> Result:
        match await membership(self._bot, chat_id, box.chat_id):
            case Membership.MEMBER:
                return await self._post(box, call)
            case Membership.NO_ANSWER:
                # Only this subject waits: the person's games have nothing to do with it.
                return Result(Verdict.UNUSED, wait_ms=ASK_AGAIN_MS)
            case Membership.LEFT:
                await self._report(LeftGroup(Place(chat_id, ""), box.chat_id, announced=False))
        return _dropped(call)

    async def _leave(self, box: Box, call: Leave) -> Result:
        try:
            await self._bot.leave_chat(box.chat_id)
        except TelegramError as error:
            return await self._chat_trouble(box, call, error) or Result(Verdict.DROPPED)
        return Result(Verdict.SENT)

    async def _post(self, box: Box, call: Posting) -> Result:
        for _ in range(REMEDIES + 1):
            try:
                return await self._make(box, call)
            except TelegramError as error:
                if result := await self._chat_trouble(box, call, error):
                    return result
                # Telegram's reason may go on to quote the text.
                fault, reason = fault_of(error), error.message.partition('"')[0]
            if isinstance(call, Edit) and fault is Fault.UNCHANGED:
                return Result(Verdict.SENT, call.message_id, call.is_photo or call.new_picture)
            if isinstance(call, Edit) and fault is Fault.NOT_EDITABLE:
                return Result(Verdict.GONE)
            if (plainer := await self._remedy(call, fault)) is None:
                break
            logger.warning("Post %s: sent in a plainer form: %s", _subject.get(), reason)
            call = plainer
        if box.group_id:
            # Telegram has many words for a group that takes no posts, and keeps adding more.
            logger.warning("Post %s: dropped, as its group refuses it: %s", _subject.get(), reason)
            await self._report(BotStanding(Place(box.chat_id, "", call.topic), Standing.GAGGED))
        else:
            logger.error("Post %s: dropped, as Telegram refuses it: %s", _subject.get(), reason)
        return _dropped(call)

    async def _make(self, box: Box, call: Send | Edit) -> Result:
        message = call.message
        if isinstance(call, Edit):
            await calls.edit(self._bot, self._photos, box.chat_id, call)
            is_photo = call.is_photo or bool(call.new_picture and message.picture)
            return Result(Verdict.SENT, call.message_id, is_photo)
        message_id = await calls.send(self._bot, self._photos, box.chat_id, call)
        return Result(Verdict.SENT, message_id, bool(message.picture or message.voice))

    async def _take_down(self, box: Box, call: Strip | Delete) -> Result:
        try:
            if isinstance(call, Strip):
                await calls.set_buttons(self._bot, box.chat_id, call)
            else:
                await self._bot.delete_message(box.chat_id, call.message_id)
        except TelegramError as error:
            return await self._chat_trouble(box, call, error) or Result(Verdict.DROPPED)
        return Result(Verdict.SENT)

    async def _chat_trouble(self, box: Box, call: Call, error: TelegramError) -> Result | None:
        """The result of an error that is about the chat or the moment, and not the message."""
        place = Place(box.chat_id, "", call.topic if isinstance(call, Send | Edit) else None)
        if isinstance(error, RetryAfter):
            return Result(Verdict.FLOOD, wait_ms=round(wait_s(error) * 1000))
        if isinstance(error, ChatMigrated):
            await self._report(Migrated(box.chat_id, error.new_chat_id))
            return Result(Verdict.MOVED, new_chat_id=error.new_chat_id)
        match fault_of(error):
            case Fault.PASSING:
                logger.warning("Post %s: to be tried again: %s", _subject.get(), error)
                return Result(Verdict.FAILED)
            case Fault.UNREACHABLE:
                await self._report(
                    BotStanding(place, Standing.REMOVED)
                    if box.group_id
                    else Blocked(box.chat_id, blocked=True)
                )
                # The service has emptied the box, unless it knows better by now.
                return _dropped(call)
            case Fault.NO_TOPIC if place.topic and box.group_id:
                await self._report(BotStanding(place, Standing.TOPIC_DELETED))
            case Fault.GAGGED:
                await self._report(BotStanding(place, Standing.GAGGED))
                return _dropped(call)
        return None

    async def _remedy(self, call: Posting, fault: Fault) -> Posting | None:
        """The call again, less what Telegram objected to."""
        message = call.message
        picture, is_caption = message.picture, isinstance(call, Edit) and call.is_photo
        if fault is Fault.NO_TOPIC and call.topic:
            return replace(call, topic=None)
        if message.celebrates:
            return replace(call, message=structs.replace(message, celebrates=False))
        if fault is Fault.BAD_FILE_ID and picture:
            await self._photos.forget(picture)
            return call
        if fault is Fault.BAD_BUTTONS and message.buttons:
            return replace(call, message=structs.replace(message, buttons=()))
        if picture or message.voice or message.attachment:
            text = paragraphs(message.text, picture.as_text if picture and not is_caption else None)
            return replace(call, message=Message(text, message.buttons))
        bare, longest = plain(message.text), SAFE_CAPTION if is_caption else SAFE_LENGTH
        text = escape(bare if len(bare) <= longest else bare[:longest] + "…")
        if text == message.text:
            return None
        return replace(call, message=structs.replace(message, text=text))


def _dropped(call: Call) -> Result:
    """A message whose edit was refused is still there, and a later edit may be accepted."""
    if isinstance(call, Edit):
        return Result(Verdict.DROPPED, call.message_id, call.is_photo)
    return Result(Verdict.DROPPED)
