"""Delivers one parcel, and decides what each failure leads to."""

import hashlib
import logging
from collections.abc import Awaitable, Callable

import msgspec
from msgspec.structs import replace
from telegram import Bot
from telegram.error import ChatMigrated, RetryAfter, TelegramError

from engine.pacing import is_quiet
from tgbot.outbound import calls
from tgbot.outbound.client import wait_s
from tgbot.outbound.faults import Fault, fault_of
from tgbot.outbound.photos import Photos
from tgbot.screens.message import Message, escape, paragraphs, plain
from tgbot.service.requests import Blocked, BotStanding, Migrated, Place, Request, Standing
from tgbot.store.outbox import Delivered, Parcel, Receipt, Verdict
from tgbot.store.posts import Mode, Post
from tgbot.store.store import TRANSIENT

logger = logging.getLogger(__name__)

Report = Callable[[Request], Awaitable[object]]

# Each remedy makes a post plainer, so a few are enough for all of them together.
REMEDIES = 4
SAFE_LENGTH = 2000


class Delivery:
    def __init__(self, photos: Photos, report: Report, secret: str) -> None:
        """`report` tells the service what an error has shown about a chat."""
        self._photos = photos
        self._report = report
        # Keyed, since a text that hides one of 21 pairs is easily found from a plain hash.
        self._key = hashlib.sha256(secret.encode()).digest()

    async def deliver(self, bot: Bot, parcel: Parcel) -> Receipt:
        try:
            return await self._deliver(bot, parcel)
        except TRANSIENT:
            return Receipt(Verdict.FAILED)
        except Exception:
            # Trying for ever would hold back all else for this chat. /status can make it again.
            logger.exception("Dropping post %s, which cannot be delivered", parcel.slot)
            return _dropped(parcel)

    async def _deliver(self, bot: Bot, parcel: Parcel) -> Receipt:
        post = parcel.post
        if post is None:
            return await self._strip(bot, parcel)
        if parcel.mode is Mode.RETIRED:
            if post.message.buttons and not parcel.delivered:
                return Receipt(Verdict.DROPPED)  # a prompt that closed before it went out
            post = replace(post, message=replace(post.message, buttons=()))
        digest = self._digest(post.message)
        menu = post.replaces if post.replaces_in == parcel.box.chat_id else None
        target = parcel.delivered.message_id if parcel.delivered else menu
        if parcel.delivered and (parcel.delivered.digest == digest or post.message.picture):
            return _sent(parcel, parcel.delivered)

        for _ in range(REMEDIES + 1):
            try:
                return _sent(parcel, Delivered(await self._call(bot, parcel, post, target), digest))
            except TelegramError as error:
                if receipt := await self._chat_trouble(parcel, error):
                    return receipt
                # Telegram's reason may go on to quote the text.
                fault, reason = fault_of(error), error.message.partition('"')[0]
            if fault is Fault.UNCHANGED and target:
                return _sent(parcel, Delivered(target, digest))
            if fault is Fault.NOT_EDITABLE and target:
                if parcel.delivered:
                    return Receipt(Verdict.GONE)
                target = None
            elif plainer := await self._remedy(post, fault):
                logger.warning("Post %s goes in a plainer form: %s", parcel.slot, reason)
                post = plainer
            else:
                break
        if parcel.box.group_id:
            # Telegram has many words for a group that takes no posts, and keeps adding more.
            logger.warning("Dropping post %s, which its group refuses: %s", parcel.slot, reason)
            place = Place(parcel.box.chat_id, "", post.topic)
            await self._report(BotStanding(place, Standing.GAGGED))
        else:
            logger.error("Dropping post %s, which Telegram refuses: %s", parcel.slot, reason)
        return _dropped(parcel)

    async def _call(self, bot: Bot, parcel: Parcel, post: Post, target: int | None) -> int:
        chat_id = parcel.box.chat_id
        if target:
            await calls.edit(bot, chat_id, target, post.message)
            return target
        ring = post.ring and not (post.hours and is_quiet(parcel.now_ms, post.hours))
        return await calls.send(bot, self._photos, chat_id, post.message, post.topic, ring)

    async def _strip(self, bot: Bot, parcel: Parcel) -> Receipt:
        if parcel.mode is Mode.STRIP and parcel.delivered:
            try:
                await bot.edit_message_reply_markup(parcel.box.chat_id, parcel.delivered.message_id)
            except TelegramError as error:
                return await self._chat_trouble(parcel, error) or Receipt(Verdict.DROPPED)
        return Receipt(Verdict.SENT)

    async def _chat_trouble(self, parcel: Parcel, error: TelegramError) -> Receipt | None:
        """The receipt for an error that is about the chat or the moment, and not the post."""
        box, post = parcel.box, parcel.post
        place = Place(box.chat_id, "", post.topic if post else None)
        if isinstance(error, RetryAfter):
            return Receipt(Verdict.FLOOD, wait_ms=round(wait_s(error) * 1000))
        if isinstance(error, ChatMigrated):
            await self._report(Migrated(box.chat_id, error.new_chat_id))
            return Receipt(Verdict.MOVED, new_chat_id=error.new_chat_id)
        match fault_of(error):
            case Fault.PASSING:
                logger.warning("Post %s will be tried again: %s", parcel.slot, error)
                return Receipt(Verdict.FAILED)
            case Fault.UNREACHABLE:
                await self._report(
                    BotStanding(place, Standing.REMOVED)
                    if box.group_id
                    else Blocked(box.chat_id, blocked=True)
                )
                # The service has emptied the box, unless it knows better by now.
                return _dropped(parcel)
            case Fault.NO_TOPIC if post and post.topic and parcel.box.group_id:
                await self._report(BotStanding(place, Standing.TOPIC_DELETED))
            case Fault.GAGGED:
                await self._report(BotStanding(place, Standing.GAGGED))
                return _dropped(parcel)
        return None

    async def _remedy(self, post: Post, fault: Fault) -> Post | None:
        """The post again, less what Telegram objected to."""
        message = post.message
        picture = message.picture
        if fault is Fault.NO_TOPIC and post.topic:
            return replace(post, topic=None)
        if fault is Fault.BAD_FILE_ID and picture and await self._photos.forget(picture):
            return post
        if fault is Fault.BAD_BUTTONS and message.buttons:
            return replace(post, message=replace(message, buttons=()))
        if picture or message.voice or message.attachment:
            text = paragraphs(message.text, picture.as_text if picture else None)
            return replace(post, message=Message(text, message.buttons))
        bare = plain(message.text)
        text = escape(bare if len(bare) <= SAFE_LENGTH else bare[:SAFE_LENGTH] + "…")
        return None if text == message.text else replace(post, message=replace(message, text=text))

    def _digest(self, message: Message) -> str:
        # Of what Telegram would show, to which no buttons, no rows and empty rows are the same.
        encoded = msgspec.json.encode((message.text, [row for row in message.buttons if row]))
        return hashlib.blake2s(encoded, key=self._key, digest_size=6).hexdigest()


def _sent(parcel: Parcel, delivered: Delivered) -> Receipt:
    if parcel.post and parcel.post.last:
        return Receipt(Verdict.ERASE)
    return Receipt(Verdict.SENT, delivered if parcel.mode.may_change else None)


def _dropped(parcel: Parcel) -> Receipt:
    if parcel.post and parcel.post.last:
        return Receipt(Verdict.ERASE)
    return Receipt(Verdict.DROPPED, parcel.delivered if parcel.mode.may_change else None)
