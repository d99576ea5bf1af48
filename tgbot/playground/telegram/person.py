"""What somebody can do in Telegram's app.

Each action returns once the bot has acknowledged its update, or at once if privacy mode hides it
from the bot. With `wait=False` it returns as soon as the update is queued.
"""

import asyncio
import re
from contextlib import suppress
from html import escape
from typing import TypedDict, Unpack

from tgbot.playground.telegram import markup, wire
from tgbot.playground.telegram.group import Group
from tgbot.playground.telegram.log import Pressed
from tgbot.playground.telegram.model import Button, Chat, File, Message, Press, Status, User
from tgbot.playground.telegram.updates import Update, Updates
from tgbot.playground.telegram.world import World

ANONYMOUS_ADMIN_ID = 1087968824
CHANNEL_POSTER_ID = 136817688
CHANNEL_ID = -1009999999999
ANSWER_PATIENCE_S = 3


class NotPossibleError(Exception):
    """Telegram's app would not let this person do that."""


class Sending(TypedDict, total=False):
    reply_to: Message | None
    topic: int | None
    as_channel: bool
    formatted: bool
    """The text is HTML, which stands for the formatting that an app offers."""
    wait: bool


class Person(User):
    def __init__(self, world: World, updates: Updates, user_id: int, name: str) -> None:
        super().__init__(user_id, name)
        self.chat = Chat(user_id, "private", name, members={self: "member"})
        """This person's private chat with the bot."""
        self._world = world
        self._updates = updates

    async def say(self, text: str, chat: Chat | None = None, **how: Unpack[Sending]) -> Message:
        """Write in a chat: by default that of the message replied to, or else the private one."""
        if not text.strip():
            raise NotPossibleError("A message needs some text.")
        return await self._send(text, None, chat, how)

    async def send_voice(
        self, content: bytes = b"OggS", chat: Chat | None = None, **how: Unpack[Sending]
    ) -> Message:
        return await self._send("", self._world.store("voice", content), chat, how)

    async def send_sticker(
        self, emoji: str = "👍", chat: Chat | None = None, **how: Unpack[Sending]
    ) -> Message:
        return await self._send("", self._world.store("sticker", b"RIFF", emoji), chat, how)

    async def send_document(
        self,
        name: str,
        content: bytes,
        chat: Chat | None = None,
        *,
        caption: str = "",
        **how: Unpack[Sending],
    ) -> Message:
        return await self._send(caption, self._world.store("document", content, name), chat, how)

    async def forward(
        self, message: Message, chat: Chat | None = None, **how: Unpack[Sending]
    ) -> Message:
        how["formatted"] = True
        return await self._send(message.html, message.file, chat, how, forward_of=message)

    async def react(self, message: Message, *, wait: bool = True) -> None:
        """Telegram may tell a bot of a reaction as it does of an edit, with the same text."""
        message.edited_ms = await self._world.read_clock()
        if message.sender is self and self._reaches_bot(message):
            await self._finish(self._updates.emit_message(message, "edited_message"), wait)

    async def pin(self, message: Message, *, wait: bool = True) -> None:
        pinned = wire.message(message, self._world.users, nested=True)
        await self._notice(message.chat, "pinned a message", {"pinned_message": pinned}, wait)

    async def set_auto_delete(self, seconds: int, *, wait: bool = True) -> None:
        change: wire.Json = {
            "message_auto_delete_timer_changed": {"message_auto_delete_time": seconds}
        }
        await self._notice(self.chat, "changed the auto-delete timer", change, wait)

    async def allow_writing(self, *, wait: bool = True) -> None:
        """Agree to a Mini App's request that the bot may write in private."""
        self.chat.bot_status = "member"
        allowed: wire.Json = {"write_access_allowed": {"from_request": True}}
        await self._notice(self.chat, "allowed the bot to write", allowed, wait)

    async def edit(self, message: Message, text: str, *, wait: bool = True) -> None:
        await self._world.read_clock()
        if message.sender is not self or message.service or not text.strip():
            raise NotPossibleError("You can edit only your own message, and it needs some text.")
        _write(message, text)
        self._world.mark_edited(message)
        if self._reaches_bot(message):
            await self._finish(self._updates.emit_message(message, "edited_message"), wait)

    async def delete(self, message: Message) -> None:
        """Delete a message for everybody. A bot is never told."""
        await self._world.read_clock()
        self._world.delete(message)

    async def press(self, message: Message, button: Button | str, *, wait: bool = True) -> Press:
        """Press a button, given itself or a part of its label."""
        pressed = message.button(button) if isinstance(button, str) else button
        if pressed.callback_data is None:
            raise NotPossibleError(
                f"{pressed.text!r} opens a link or a Mini App, and tells no bot."
            )
        if not message.chat.has(self):
            raise NotPossibleError(f"{self.name} is not in that chat.")
        return await self._press(message, pressed.text, pressed.callback_data, wait)

    async def forge(self, message: Message, data: str, *, wait: bool = True) -> Press:
        """Send any callback data from any message, as a modified app can."""
        return await self._press(message, "", data, wait)

    async def open_link(self, url: str, group: Chat | None = None, *, wait: bool = True) -> Message:
        """Follow a link to the bot and press Start; for a `startgroup` link, choose this group."""
        bot = self._world.bot.username
        query = r"(?:\?(start|startgroup)(?:=([A-Za-z0-9_-]{0,64}))?)?"
        if not (link := re.fullmatch(rf"(?:https://)?t\.me/{bot}{query}", url)):
            raise NotPossibleError(f"{url} is not a link to the bot.")
        if link[1] != "startgroup":
            if self.chat.bot_status == "kicked":
                await self.unblock(wait=wait)
            return await self.say(f"/start {link[2] or ''}", wait=wait)
        if not isinstance(group, Group):
            raise NotPossibleError("This link asks for a group.")
        if not group.has_bot:
            await group.add_bot(self, wait=wait)
        return await self.say(f"/start@{bot} {link[2] or ''}", group, wait=wait)

    async def block(self, *, wait: bool = True) -> None:
        await self._set_bot_status("kicked", wait)

    async def unblock(self, *, wait: bool = True) -> None:
        await self._set_bot_status("member", wait)

    def deactivate(self) -> None:
        """Delete the account. A bot is never told."""
        self.deactivated = True

    async def _notice(self, chat: Chat, deed: str, fields: wire.Json, wait: bool) -> None:
        world = self._world
        now_ms = await world.read_clock()
        notice = Message(world.next_message_id(chat), chat, self, now_ms, f"{self.name} {deed}")
        notice.service, notice.silent = fields, True
        world.post(notice)
        if chat.has_bot:
            await self._finish(self._updates.emit_message(notice), wait)

    async def _send(
        self,
        text: str,
        file: File | None,
        chat: Chat | None,
        how: Sending,
        forward_of: Message | None = None,
    ) -> Message:
        world, replied = self._world, how.get("reply_to")
        chat = chat or (replied.chat if replied else self.chat)
        await world.read_clock()
        if not chat.has(self) or chat.migrated_to or chat.deleted:
            raise NotPossibleError(f"{self.name} is not in that chat, or it is gone.")
        if chat is self.chat:
            if chat.bot_status == "kicked":
                raise NotPossibleError(f"{self.name} has blocked the bot.")
            chat.bot_status = "member"
        topic = how.get("topic") or (replied.topic if replied else None)
        if topic and topic not in chat.open_topics:
            raise NotPossibleError(f"There is no topic {topic}.")
        message = Message(world.next_message_id(chat), chat, self, world.now_ms, file=file)
        message.topic, message.reply_to, message.forward_of = topic, replied, forward_of
        _write(message, text, formatted=how.get("formatted", False))
        if how.get("as_channel"):
            message.sender = User(CHANNEL_POSTER_ID, "Channel", "Channel_Bot", is_bot=True)
            message.sender_chat_id = CHANNEL_ID
        elif self in chat.anonymous_admins:
            message.sender = User(ANONYMOUS_ADMIN_ID, "Group", "GroupAnonymousBot", is_bot=True)
            message.sender_chat_id = chat.id
        world.post(message)
        if self._reaches_bot(message):
            await self._finish(self._updates.emit_message(message), how.get("wait", True))
        return message

    def _reaches_bot(self, message: Message) -> bool:
        """Privacy mode, as documented."""
        chat, bot, replied = message.chat, self._world.bot, message.reply_to
        if not chat.has_bot:
            return False
        if chat.kind == "private" or chat.bot_status == "administrator":
            return True
        if replied and replied.sender.is_bot and not replied.sender_chat_id:
            return replied.sender is bot
        if not (command := re.match(r"/\w+(?:@(\w+))?", message.text)):
            return False
        if command[1]:
            return command[1].lower() == (bot.username or "").lower()
        return chat.last_bot_to_post is bot

    async def _press(self, message: Message, label: str, data: str, wait: bool) -> Press:
        world = self._world
        now_ms = await world.read_clock()
        press = Press(str(next(world.serial)), self, message, label, data, now_ms)
        world.open_presses[press.id] = press
        world.record(Pressed(now_ms, press))
        if not message.chat.has_bot:
            return press
        self._updates.introduce(self)
        inaccessible = {"message_id": message.id, "chat": wire.chat(message.chat), "date": 0}
        query: wire.Json = {
            "id": press.id,
            "from": wire.user(self),
            "message": inaccessible if message.deleted else wire.message(message, world.users),
            "chat_instance": str(message.chat.id),
            "data": data,
        }
        await self._finish(self._updates.emit("callback_query", ("presses", self.id), query), wait)
        if wait and not press.settled.is_set():
            # A bot may acknowledge first and answer afterwards, or never.
            with suppress(TimeoutError):
                async with asyncio.timeout(ANSWER_PATIENCE_S):
                    await press.settled.wait()
        return press

    async def _set_bot_status(self, status: Status, wait: bool) -> None:
        await self._world.read_clock()
        before = wire.bot_member(self._world.bot, self.chat)
        self.chat.bot_status = status
        await self._finish(self._updates.emit_bot_status(self.chat, self, before), wait)

    async def _finish(self, update: Update | None, wait: bool) -> None:
        if wait:
            await self._updates.acknowledged(update)


def _write(message: Message, text: str, *, formatted: bool = False) -> None:
    message.text, message.entities = markup.read(text, html=formatted)
    message.html = text if formatted else escape(message.text, quote=False)
