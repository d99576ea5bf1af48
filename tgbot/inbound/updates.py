"""The parts of Telegram's Update that the bot reads.

msgspec checks and builds these far faster than python-telegram-bot builds its whole
Update, and a tap waits for it.
"""

from typing import Annotated

from msgspec import Meta, Struct, field

Id = Annotated[int, Meta(gt=-(2**53), lt=2**53)]

# What a person can send. The kinds of notice that Telegram sends are far more, and keep growing.
CONTENT = (
    *("text", "voice", "document", "audio", "checklist", "contact", "dice", "game", "live_photo"),
    *("location", "paid_media", "photo", "poll", "rich_message", "sticker", "story", "video"),
    "video_note",
)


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
    is_forum: bool = False


class File(Struct):
    file_id: str
    file_name: str = ""
    file_size: int = 0


class Button(Struct):
    callback_data: str | None = None


class Keyboard(Struct):
    inline_keyboard: list[list[Button]] = []


class Entity(Struct):
    type: str
    offset: int
    length: int


class Unread(Struct):
    """An object of which it only matters that it is there."""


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
    forward_origin: Unread | None = None
    text: str | None = None
    entities: list[Entity] = []
    voice: File | None = None
    document: File | None = None
    new_chat_members: list[User] = []
    left_chat_member: User | None = None
    migrate_to_chat_id: Id | None = None
    migrate_from_chat_id: Id | None = None
    audio: Unread | None = None
    checklist: Unread | None = None
    contact: Unread | None = None
    dice: Unread | None = None
    game: Unread | None = None
    live_photo: Unread | None = None
    location: Unread | None = None
    paid_media: Unread | None = None
    photo: list[Unread] | None = None
    poll: Unread | None = None
    rich_message: Unread | None = None
    sticker: Unread | None = None
    story: Unread | None = None
    video: Unread | None = None
    video_note: Unread | None = None

    @property
    def has_content(self) -> bool:
        """False for a notice, such as that of a pin. An animation also comes as a document."""
        return any(getattr(self, name) for name in CONTENT)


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
