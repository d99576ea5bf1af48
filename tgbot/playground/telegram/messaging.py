"""The Bot API's methods that act on chats, with the checks that Telegram makes."""

import re
from collections.abc import Mapping
from html import escape
from io import BytesIO

from PIL import Image

from tgbot.playground.telegram import errors, keyboards, markup, schema, wire
from tgbot.playground.telegram.errors import Refusal, RefusedError
from tgbot.playground.telegram.flood import FloodLimits
from tgbot.playground.telegram.group import Group
from tgbot.playground.telegram.markup import Entity
from tgbot.playground.telegram.model import Chat, File, FileKind, Message
from tgbot.playground.telegram.world import World

Uploads = Mapping[str, tuple[str, bytes]]
"""The name and content of each uploaded file, by the value that stands for it in the call."""
Words = tuple[str, tuple[Entity, ...], str]
"""A text or a caption: as it is read, its formatting, and its HTML."""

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
        return self._send(call, chat, caption, self._attachment(kind, reference, uploads))

    def edit(self, call: schema.Edit, uploads: Uploads) -> wire.Json:
        chat = self._reachable(call.chat_id)
        if (message := chat.by_id.get(call.message_id)) is None:
            raise RefusedError(errors.EDIT_TARGET_GONE)
        # An edit never tells of a migration. What it says instead is not documented.
        if message.sender is not self._world.bot or chat.migrated_to:
            raise RefusedError(errors.CANNOT_EDIT)
        if chat.bot_muted:
            raise RefusedError(errors.WRITE_FORBIDDEN)
        (text, entities, html), file = self._edited_content(call, message, uploads)
        keyboard = keyboards.checked(call.reply_markup, chat)
        before = (message.text, message.entities, message.file, message.keyboard)
        if (text, entities, file, keyboard) == before:
            raise RefusedError(errors.NOT_MODIFIED)
        self._charge(chat)
        message.text, message.entities, message.html = text, entities, html
        message.file, message.keyboard = file, keyboard
        self._world.mark_edited(message)
        return wire.message(message, self._world.users)

    def delete(self, call: schema.DeleteMessage) -> None:
        chat = self._writable(call.chat_id)
        if (message := chat.by_id.get(call.message_id)) is None:
            raise RefusedError(errors.DELETE_TARGET_GONE)
        may_delete_any = chat.kind == "private" or chat.bot_status == "administrator"
        too_old = self._world.now_ms - message.sent_ms >= DELETABLE_MS
        opens_topic = message.id in chat.open_topics
        if too_old or opens_topic or not (may_delete_any or message.sender is self._world.bot):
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
        if chat.hides_members and chat.bot_status != "administrator":
            raise RefusedError(errors.MEMBERS_HIDDEN)
        status = chat.members.get(user, "left")
        return wire.member(user, status, anonymous=user in chat.anonymous_admins)

    async def leave(self, call: schema.LeaveChat) -> None:
        chat = self._reachable(call.chat_id)
        if not isinstance(chat, Group):
            raise RefusedError(errors.CANNOT_LEAVE)
        await chat.remove_bot(self._world.bot, ban=False, wait=False)

    def file(self, file_id: str) -> File:
        if file := self._world.files.get(file_id):
            return file
        well_formed = re.fullmatch(r"file-[0-9]+|https?://.*", file_id)
        raise RefusedError(errors.FILE_ID_UNUSABLE if well_formed else errors.FILE_ID_MALFORMED)

    def _send(self, call: schema.Send, chat: Chat, source: str, file: File | None) -> wire.Json:
        world = self._world
        _require_right(chat, file)
        if file:
            text, entities, html = self._caption(source, call.parse_mode, errors.CAPTION_TOO_LONG)
        else:
            text, entities, html = self._text(source, call.parse_mode, errors.TEXT_TOO_LONG)
        keyboard = keyboards.checked(call.reply_markup, chat)
        if call.message_effect_id and chat.kind != "private":
            raise RefusedError(errors.NO_EFFECTS_HERE)
        if call.message_effect_id and call.message_effect_id not in world.effects:
            raise RefusedError(errors.EFFECT_INVALID)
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
            effect_id=call.message_effect_id or None,
        )
        return wire.message(world.post(message), world.users)

    def _edited_content(
        self, call: schema.Edit, message: Message, uploads: Uploads
    ) -> tuple[Words, File | None]:
        """As with the buttons, a caption that an edit leaves out is removed."""
        file, too_long = message.file, errors.MEDIA_CAPTION_TOO_LONG
        match call:
            case schema.EditMessageText():
                if file:
                    raise RefusedError(errors.NO_TEXT_TO_EDIT)
                return self._text(call.text, call.parse_mode, errors.MESSAGE_TOO_LONG), None
            case schema.EditMessageCaption():
                if not file:
                    raise RefusedError(errors.NO_CAPTION_TO_EDIT)
                return self._caption(call.caption, call.parse_mode, too_long), file
            case schema.EditMessageMedia(media=media):
                if file and file.kind == "voice":
                    raise RefusedError(errors.CANNOT_EDIT_MEDIA)
                photo = self._attachment("photo", media.media, uploads)
                _require_right(message.chat, photo)
                return self._caption(media.caption, media.parse_mode, too_long), photo
        return (message.text, message.entities, message.html), file

    def _attachment(self, kind: FileKind, reference: str, uploads: Uploads) -> File:
        if reference in uploads:
            return self._upload(kind, *uploads[reference])
        if (file := self.file(reference)).kind != kind:
            raise RefusedError(errors.FILE_ID_UNUSABLE)
        return file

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

    def _text(self, source: str, parse_mode: str | None, too_long: Refusal) -> Words:
        if not source:
            raise RefusedError(errors.TEXT_EMPTY)
        text, entities, html = self._formatted(source, parse_mode)
        if not text.strip():
            raise RefusedError(errors.TEXT_BLANK)
        if len(text) > MAX_TEXT:
            raise RefusedError(too_long)
        return text, entities, html

    def _caption(self, source: str, parse_mode: str | None, too_long: Refusal) -> Words:
        words = self._formatted(source, parse_mode)
        if len(words[0]) > MAX_CAPTION:
            raise RefusedError(too_long)
        return words

    def _formatted(self, source: str, parse_mode: str | None) -> Words:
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


def _require_right(chat: Chat, file: File | None) -> None:
    if chat.bot_muted or (file and file.kind == "photo" and not chat.photos_allowed):
        raise RefusedError(_MUTED[file.kind if file else None])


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
