"""What Telegram keeps: users, chats, messages, files and button presses."""

import asyncio
from dataclasses import dataclass, field
from typing import Literal

from tgbot.playground.telegram.markup import Entity
from tgbot.playground.telegram.schema import InlineKeyboardButton

Button = InlineKeyboardButton
Keyboard = tuple[tuple[Button, ...], ...]
ChatKind = Literal["private", "group", "supergroup"]
FileKind = Literal["photo", "voice", "document", "sticker"]
Status = Literal["creator", "administrator", "member", "left", "kicked"]

NOTIFIED_MENTIONS = 5


@dataclass(eq=False)
class User:
    id: int
    name: str
    username: str | None = None
    language_code: str | None = None
    last_name: str | None = None
    is_bot: bool = False
    deactivated: bool = field(default=False, repr=False)


@dataclass(frozen=True, slots=True)
class File:
    id: str
    kind: FileKind
    content: bytes = field(repr=False)
    name: str = ""
    """A document's file name, or a sticker's emoji."""
    width: int = 0
    height: int = 0


@dataclass(eq=False, slots=True)
class Message:
    """A message as it stands now: an edit changes it in place. The log keeps copies."""

    id: int
    chat: "Chat" = field(repr=False)
    sender: User
    sent_ms: int
    text: str = ""
    """The plain text, or the caption of a file."""
    entities: tuple[Entity, ...] = field(default=(), repr=False)
    html: str = field(default="", repr=False)
    keyboard: Keyboard = ()
    file: File | None = None
    silent: bool = False
    topic: int | None = None
    reply_to: "Message | None" = field(default=None, repr=False)
    sender_chat_id: int | None = None
    """The group of an anonymous admin, or the channel that somebody posts as."""
    service: dict[str, object] | None = None
    """For a notice such as a join: its fields, as the Bot API sends them."""
    edits: int = 0
    edited_ms: int | None = None
    deleted: bool = False
    forward_of: "Message | None" = field(default=None, repr=False)
    effect_id: str | None = field(default=None, repr=False)

    @property
    def rang(self) -> bool:
        return not self.silent

    @property
    def photo(self) -> bytes | None:
        return self.file.content if self.file and self.file.kind == "photo" else None

    @property
    def mentions(self) -> tuple[int, ...]:
        """The ids of the users mentioned. Only the first `NOTIFIED_MENTIONS` are notified."""
        return tuple(entity.user_id for entity in self.entities if entity.user_id)

    @property
    def buttons(self) -> list[Button]:
        return [button for row in self.keyboard for button in row]

    def button(self, label: str) -> Button:
        """The button with this label, or else the first whose label contains it."""
        exact = [button for button in self.buttons if button.text == label]
        for button in exact or self.buttons:
            if label in button.text:
                return button
        raise LookupError(f"No button {label!r} among {[b.text for b in self.buttons]}")


@dataclass(eq=False)
class Chat:
    """A private chat with the bot, or a group."""

    id: int
    kind: ChatKind
    title: str
    bot_status: Status = "left"
    """In a private chat: `left` until its user writes, and `kicked` while they block the bot."""
    forum: bool = False
    members: dict[User, Status] = field(default_factory=dict, repr=False)
    anonymous_admins: set[User] = field(default_factory=set, repr=False)
    open_topics: dict[int | None, bool] = field(default_factory=dict, repr=False)
    """Whether each topic is open. `None` is General."""
    known_to_bot: bool = field(default=False, repr=False)
    bot_muted: bool = field(default=False, repr=False)
    photos_allowed: bool = field(default=True, repr=False)
    last_bot_to_post: User | None = field(default=None, repr=False)
    migrated_to: int | None = field(default=None, repr=False)
    deleted: bool = field(default=False, repr=False)
    last_message_id: int = field(default=0, repr=False)
    by_id: dict[int, Message] = field(default_factory=dict, repr=False)
    hides_members: bool = field(default=False, repr=False)
    """Then only a bot that is an admin can ask about a member."""

    @property
    def messages(self) -> list[Message]:
        """What the chat shows now, oldest first."""
        return list(self.by_id.values())

    @property
    def has_bot(self) -> bool:
        return self.bot_status in ("member", "administrator")

    def has(self, user: User) -> bool:
        return self.members.get(user, "left") not in ("left", "kicked")

    def with_button(self, label: str) -> Message | None:
        """The newest message with a button whose label contains this."""
        for message in reversed(self.by_id.values()):
            if any(label in button.text for button in message.buttons):
                return message
        return None


@dataclass(eq=False, slots=True)
class Press:
    """A press of a button, and the bot's answer once there is one."""

    id: str
    user: User
    message: Message = field(repr=False)
    label: str
    data: str
    pressed_ms: int
    answered: bool = False
    toast: str = ""
    show_alert: bool = False
    url: str | None = None
    """The link that the app opens."""
    settled: asyncio.Event = field(default_factory=asyncio.Event, repr=False)
    """Set once the bot has answered, or has tried to and was refused."""
