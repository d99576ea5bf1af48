"""The Bot API's methods that act on chats, with the checks that Telegram makes."""

import re
from collections.abc import Mapping
from html import escape
from io import BytesIO

import msgspec
from PIL import Image

from tgbot.playground.telegram import errors, markup, schema, wire
from tgbot.playground.telegram.errors import Refusal, RefusedError
from tgbot.playground.telegram.flood import FloodLimits
from tgbot.playground.telegram.markup import Entity
from tgbot.playground.telegram.model import Chat, File, FileKind, Keyboard, Message
from tgbot.playground.telegram.world import World

Uploads = Mapping[str, tuple[str, bytes]]
"""The name and content of each uploaded file, by the value that stands for it in the call."""

MAX_TEXT = 4096
MAX_CAPTION = 1024
MAX_RAW_TEXT_BYTES = 32_768
MAX_PHOTO_BYTES = 10 * 2**20
DELETABLE_MS = 48 * 3_600_000

_MUTED: Mapping[FileKind | None, Refusal] = {
    None: errors.MUTED,
    "photo": errors.NO_PHOTOS,
    "voice": errors.NO_VOICE,
    "document": errors.NO_DOCUMENTS,
}


class Messaging:
    def __init__(self, world: World, flood_limits: FloodLimits | None) -> None:
        self._world = world
        self._flood_limits = flood_limits

    def send_text(self, call: schema.SendMessage) -> wire.Json:
        return self._send(call, self._writable(call.chat_id), call.text, None)

    def send_file(
        self, call: schema.Send, kind: FileKind, reference: str, caption: str, uploads: Uploads
    ) -> wire.Json:
        chat = self._writable(call.chat_id)
        if reference in uploads:
            file = self._upload(kind, *uploads[reference])
        elif (file := self.file(reference)).kind != kind:
            raise RefusedError(errors.FILE_ID_UNUSABLE)
        return self._send(call, chat, caption, file)

    def edit(self, call: schema.EditMessageText | schema.EditMessageReplyMarkup) -> wire.Json:
        chat = self._reachable(call.chat_id)
        if (message := chat.by_id.get(call.message_id)) is None:
            raise RefusedError(errors.EDIT_TARGET_GONE)
        # An edit never tells of a migration. What it says instead is not documented.
        if message.sender is not self._world.bot or chat.migrated_to:
            raise RefusedError(errors.CANNOT_EDIT)
        if chat.bot_muted:
            raise RefusedError(errors.WRITE_FORBIDDEN)
        text, entities, html = message.text, message.entities, message.html
        if isinstance(call, schema.EditMessageText):
            if message.file:
                raise RefusedError(errors.NO_TEXT_TO_EDIT)
            text, entities, html = self._text(call.text, call.parse_mode, errors.MESSAGE_TOO_LONG)
        keyboard = _keyboard(call.reply_markup)
        if (text, entities, keyboard) == (message.text, message.entities, message.keyboard):
            raise RefusedError(errors.NOT_MODIFIED)
        self._charge(chat)
        message.text, message.entities, message.html = text, entities, html
        message.keyboard = keyboard
        self._world.mark_edited(message)
        return wire.message(message, self._world.users)

    def delete(self, call: schema.DeleteMessage) -> None:
        chat = self._writable(call.chat_id)
        if (message := chat.by_id.get(call.message_id)) is None:
            raise RefusedError(errors.DELETE_TARGET_GONE)
        may_delete_any = chat.kind == "private" or chat.bot_status == "administrator"
        too_old = self._world.now_ms - message.sent_ms >= DELETABLE_MS
        if too_old or not (may_delete_any or message.sender is self._world.bot):
            raise RefusedError(errors.CANNOT_DELETE)
        self._world.delete(message)

    def administrators(self, call: schema.GetChatAdministrators) -> list[wire.Json]:
        chat = self._reachable(call.chat_id)
        if chat.kind == "private":
            raise RefusedError(errors.NO_ADMINISTRATORS)
        return [
            wire.member(user, status)
            for user, status in chat.members.items()
            if status in ("creator", "administrator") and user not in chat.anonymous_admins
        ]

    def member(self, call: schema.GetChatMember) -> wire.Json:
        chat = self._reachable(call.chat_id)
        if (user := self._world.users.get(call.user_id)) is None:
            raise RefusedError(errors.USER_NOT_FOUND)
        if user is self._world.bot:
            return wire.bot_member(user, chat)
        status = chat.members.get(user, "left")
        return wire.member(user, status, anonymous=user in chat.anonymous_admins)

    def file(self, file_id: str) -> File:
        if file := self._world.files.get(file_id):
            return file
        well_formed = re.fullmatch(r"file-[0-9]+|https?://.*", file_id)
        raise RefusedError(errors.FILE_ID_UNUSABLE if well_formed else errors.FILE_ID_MALFORMED)

    def _send(self, call: schema.Send, chat: Chat, source: str, file: File | None) -> wire.Json:
        world = self._world
        if chat.bot_muted or (file and file.kind == "photo" and not chat.photos_allowed):
            raise RefusedError(_MUTED[file.kind if file else None])
        if file:
            text, entities, html = self._formatted(source, call.parse_mode)
            if len(text) > MAX_CAPTION:
                raise RefusedError(errors.CAPTION_TOO_LONG)
        else:
            text, entities, html = self._text(source, call.parse_mode, errors.TEXT_TOO_LONG)
        keyboard = _keyboard(call.reply_markup)
        replied = _replied(chat, call.reply_parameters)
        topic = _topic(chat, call.message_thread_id or (replied.topic if replied else None))
        self._charge(chat)
        chat.last_bot_to_post = world.bot
        message = Message(
            world.next_message_id(chat),
            chat,
            world.bot,
            world.now_ms,
            text,
            entities,
            html,
            keyboard,
            file,
            silent=call.disable_notification,
            topic=topic,
            reply_to=replied,
        )
        return wire.message(world.post(message), world.users)

    def _reachable(self, chat_id: int) -> Chat:
        chat = self._world.chats.get(chat_id)
        if chat is None or not chat.known_to_bot:
            raise RefusedError(errors.CHAT_NOT_FOUND)
        if chat.kind == "private":
            if self._world.users[chat_id].deactivated:
                raise RefusedError(errors.DEACTIVATED)
            kicked, left = errors.BLOCKED, errors.NEVER_STARTED
        elif chat.deleted:
            raise RefusedError(errors.GROUP_DELETED)
        else:
            kicked, left = errors.kicked(chat.kind), errors.not_a_member(chat.kind)
        if not chat.has_bot:
            raise RefusedError(kicked if chat.bot_status == "kicked" else left)
        return chat

    def _writable(self, chat_id: int) -> Chat:
        chat = self._reachable(chat_id)
        if chat.migrated_to:
            raise RefusedError(errors.migrated(chat.migrated_to))
        return chat

    def _charge(self, chat: Chat) -> None:
        if self._flood_limits:
            self._flood_limits.charge(chat, self._world.now_ms)

    def _text(
        self, source: str, parse_mode: str | None, too_long: Refusal
    ) -> tuple[str, tuple[Entity, ...], str]:
        if not source:
            raise RefusedError(errors.TEXT_EMPTY)
        text, entities, html = self._formatted(source, parse_mode)
        if not text.strip():
            raise RefusedError(errors.TEXT_BLANK)
        if len(text) > MAX_TEXT:
            raise RefusedError(too_long)
        return text, entities, html

    def _formatted(
        self, source: str, parse_mode: str | None
    ) -> tuple[str, tuple[Entity, ...], str]:
        if len(source.encode()) > MAX_RAW_TEXT_BYTES:
            raise RefusedError(errors.RAW_TEXT_TOO_LONG)
        text, entities = markup.read(source, html=bool(parse_mode))
        # The mention of an unknown user becomes plain text.
        known = tuple(e for e in entities if e.user_id is None or e.user_id in self._world.users)
        return text, known, source if parse_mode else escape(text, quote=False)

    def _upload(self, kind: FileKind, name: str, content: bytes) -> File:
        if not content:
            raise RefusedError(errors.FILE_EMPTY)
        if kind != "photo":
            return self._world.store(kind, content, name)
        if len(content) > MAX_PHOTO_BYTES:
            raise RefusedError(errors.FILE_TOO_BIG)
        try:
            size = Image.open(BytesIO(content)).size
        except OSError:
            raise RefusedError(errors.NOT_A_PICTURE) from None
        if sum(size) > 10_000 or max(size) > 20 * min(size):
            raise RefusedError(errors.PHOTO_DIMENSIONS)
        return self._world.store(kind, content, name, size)


def _keyboard(reply_markup: schema.InlineKeyboardMarkup | None) -> Keyboard:
    """Where Telegram would drop a button without a word, this refuses the call."""
    if reply_markup is None:
        return ()
    rows = tuple(row for row in reply_markup.inline_keyboard if row)
    lengths = [len(row) for row in rows]
    if max(lengths, default=0) > 8 or sum(lengths) > 100 or len(msgspec.json.encode(rows)) > 10_000:
        raise RefusedError(errors.KEYBOARD_TOO_BIG)
    for button in (button for row in rows for button in row):
        if not button.text.strip():
            raise RefusedError(errors.bad_request("a button with no text would be dropped"))
        if button.url:
            if not re.fullmatch(r"(https?|tg)://\S+", button.url):
                raise RefusedError(errors.BUTTON_URL_INVALID)
        elif not button.callback_data:
            raise RefusedError(errors.BUTTON_WITHOUT_ACTION)
        elif len(button.callback_data.encode()) > 64:
            raise RefusedError(errors.BUTTON_DATA_INVALID)
    return rows


def _replied(chat: Chat, reply: schema.ReplyParameters | None) -> Message | None:
    if reply is None:
        return None
    if reply.message_id not in chat.by_id and not reply.allow_sending_without_reply:
        raise RefusedError(errors.REPLY_TARGET_GONE)
    return chat.by_id.get(reply.message_id)


def _topic(chat: Chat, thread_id: int | None) -> int | None:
    if not chat.forum:
        return None
    if thread_id is not None and thread_id not in chat.open_topics:
        raise RefusedError(errors.THREAD_NOT_FOUND)
    if not chat.open_topics.get(thread_id, True):
        raise RefusedError(errors.TOPIC_CLOSED)
    return thread_id
