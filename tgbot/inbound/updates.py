"""The parts of Telegram's Update that the bot reads.

msgspec checks and builds these far faster than python-telegram-bot builds its whole
Update, and a tap waits for it.
"""

from typing import Annotated

from msgspec import Meta, Struct, field

Id = Annotated[int, Meta(gt=-(2**53), lt=2**53)]


class User(Struct):
    id: Id
    first_name: str = ""
    last_name: str = ""
    is_bot: bool = False
    language_code: str | None = None


class Chat(Struct):
    id: Id
    type: str
    title: str = ""


class File(Struct):
    file_id: str
    file_name: str = ""
    file_size: int = 0


class Button(Struct):
    callback_data: str | None = None


class Keyboard(Struct):
    inline_keyboard: list[list[Button]] = []


class Quoted(Struct):
    message_id: Id
    sender: User | None = field(name="from", default=None)
    sender_chat: Chat | None = None


class Message(Struct):
    message_id: Id
    chat: Chat
    sender: User | None = field(name="from", default=None)
    sender_chat: Chat | None = None
    message_thread_id: Id | None = None
    is_topic_message: bool = False
    is_automatic_forward: bool = False
    reply_to_message: Quoted | None = None
    reply_markup: Keyboard | None = None
    text: str | None = None
    voice: File | None = None
    document: File | None = None
    left_chat_member: User | None = None
    migrate_to_chat_id: Id | None = None
    migrate_from_chat_id: Id | None = None


class CallbackQuery(Struct):
    id: str
    sender: User = field(name="from")
    message: Message | None = None
    data: str = ""


class ChatMember(Struct):
    status: str
    is_member: bool = True
    can_send_messages: bool = True

    @property
    def present(self) -> bool:
        return self.is_member and self.status not in ("left", "kicked")


class ChatMemberUpdated(Struct):
    chat: Chat
    sender: User = field(name="from")
    old_chat_member: ChatMember
    new_chat_member: ChatMember


class Update(Struct):
    update_id: Id
    message: Message | None = None
    edited_message: Message | None = None
    callback_query: CallbackQuery | None = None
    my_chat_member: ChatMemberUpdated | None = None
