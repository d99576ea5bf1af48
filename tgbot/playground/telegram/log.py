"""The entries of the log: everything that happened, in order."""

from dataclasses import dataclass

from tgbot.playground.telegram.errors import Refusal
from tgbot.playground.telegram.model import Message, Press
from tgbot.playground.telegram.schema import Method


@dataclass(frozen=True, slots=True)
class Posted:
    at_ms: int
    message: Message
    """A copy of the message as it was then."""


@dataclass(frozen=True, slots=True)
class Edited:
    at_ms: int
    message: Message


@dataclass(frozen=True, slots=True)
class Deleted:
    at_ms: int
    message: Message


@dataclass(frozen=True, slots=True)
class Pressed:
    at_ms: int
    press: Press


@dataclass(frozen=True, slots=True)
class Answered:
    at_ms: int
    press: Press


@dataclass(slots=True)
class Call:
    """One call of the Bot API."""

    at_ms: int
    method: str
    in_webhook_reply: bool = False
    request: Method | None = None
    """The parameters, unless they could not be read."""
    error: Refusal | None = None
    injected: bool = False
    """Whether a test's fault struck this call."""

    @property
    def chat_id(self) -> int | None:
        chat_id: int | None = getattr(self.request, "chat_id", None)
        return chat_id


Entry = Posted | Edited | Deleted | Pressed | Answered | Call
