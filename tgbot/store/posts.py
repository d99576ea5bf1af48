"""What a commit leaves in the outbox."""

from enum import StrEnum

from msgspec import Struct

from engine.pacing import Hours
from tgbot.screens.message import Message


class Mode(StrEnum):
    SLOT = "slot"
    FLEETING = "fleeting"
    ONCE = "once"  # a notice: nothing is kept of it
    RETIRED = "retired"  # a slot's last form, to go without buttons
    STRIP = "strip"  # take the buttons off a delivered slot; has no post

    @property
    def may_change(self) -> bool:
        return self in (Mode.SLOT, Mode.FLEETING)


class Post(Struct, frozen=True, omit_defaults=True):
    message: Message
    topic: int | None = None
    ring: bool = False
    # It does not ring if it is sent in these quiet hours, however late that is.
    hours: Hours | None = None
    # A notice that takes the place of this message, such as a menu that was tapped.
    replaces: int | None = None
    replaces_in: int | None = None  # its chat: an id means another message after a migration
    # Once it is sent, nothing is kept of this chat.
    last: bool = False


class Box(Struct, frozen=True):
    """The outbox of one chat. A group's keeps its name when the chat id changes."""

    name: str
    chat_id: int

    @classmethod
    def of_user(cls, user_id: int) -> "Box":
        return cls(f"u{user_id}", user_id)

    @classmethod
    def of_group(cls, group_id: str, chat_id: int) -> "Box":
        return cls(f"g{group_id}", chat_id)

    @property
    def group_id(self) -> str | None:
        return self.name[1:] if self.name.startswith("g") else None
