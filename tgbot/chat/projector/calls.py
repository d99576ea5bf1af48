"""The calls that the projector asks the courier to make."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from tgbot.screens.message import Message, Rows
from tgbot.store.boxes import Box
from tgbot.store.outbox import Verdict


@dataclass(frozen=True, slots=True)
class Send:
    message: Message
    topic: int | None = None
    ring: bool = False
    reply_to: int | None = None
    # A group's chat id. The message is dropped unless Telegram says that its reader is in it.
    members_of: int | None = None


@dataclass(frozen=True, slots=True)
class Edit:
    message_id: int
    message: Message
    # The message is a photo now, so its text is a caption.
    is_photo: bool = False
    # Its picture is to be put in, or changed.
    new_picture: bool = False
    topic: int | None = None


@dataclass(frozen=True, slots=True)
class Strip:
    """Take a message's buttons off, or put others in their place."""

    message_id: int
    buttons: Rows = ()


@dataclass(frozen=True, slots=True)
class Delete:
    message_id: int


@dataclass(frozen=True, slots=True)
class Leave:
    """Leave the group."""


Call = Send | Edit | Strip | Delete | Leave


@dataclass(frozen=True, slots=True)
class Result:
    verdict: Verdict
    message_id: int = 0
    is_photo: bool = False
    # With FLOOD, how long the chat must wait. With UNUSED, how long this call must.
    wait_ms: int = 0
    new_chat_id: int = 0


# The last argument is the subject, for the log.
Deliver = Callable[[Box, Call, str], Awaitable[Result]]
