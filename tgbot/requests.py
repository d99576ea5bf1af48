"""What an update from Telegram asks for, and how it is answered."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Protocol


@dataclass(frozen=True, slots=True)
class Person:
    user_id: int
    name: str
    language: str


@dataclass(frozen=True, slots=True)
class Place:
    """A group chat, or one topic of a forum."""

    chat_id: int
    title: str
    topic: int | None = None
    topics_off: bool = False  # the update shows that the group is no forum now


@dataclass(frozen=True, slots=True)
class Upload:
    file_id: str
    name: str
    size: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Command:
    person: Person | None  # None for an anonymous admin, or somebody who posts as a channel
    place: Place | None  # None in private
    name: str
    argument: str = ""
    anonymous_admin: bool = False
    about_user_id: int | None = None  # whom it replies to
    addressed: bool = False  # it names this bot
    message_id: int | None = field(default=None, compare=False)


@dataclass(frozen=True, slots=True, kw_only=True)
class Tap:
    person: Person
    place: Place | None
    data: str
    # The message that holds this button. None if it no longer does, or never did.
    message_id: int | None


@dataclass(frozen=True, slots=True, kw_only=True)
class Said:
    """Any message but a command."""

    person: Person
    place: Place | None
    text: str | None = None
    voice: str | None = None
    upload: Upload | None = None
    reply_to: int | None = None
    edited: bool = False
    message_id: int | None = field(default=None, compare=False)


class Standing(Enum):
    ADDED = auto()
    ALLOWED = auto()  # its rights changed, and it may post
    GAGGED = auto()
    TOPIC_DELETED = auto()
    REMOVED = auto()


@dataclass(frozen=True, slots=True)
class BotStanding:
    place: Place
    standing: Standing
    language: str = "en"  # of whoever changed it
    # Telegram reports a group's upgrade to a supergroup as if the bot had been added to that.
    maybe_migrated: bool = False
    by: Person | None = field(default=None, compare=False)


@dataclass(frozen=True, slots=True)
class Blocked:
    user_id: int
    blocked: bool


@dataclass(frozen=True, slots=True)
class Migrated:
    old_chat_id: int
    new_chat_id: int


@dataclass(frozen=True, slots=True)
class LeftGroup:
    place: Place
    user_id: int
    # False if the group's notice never came, and the bot found out by asking.
    announced: bool = True


Spoken = Command | Tap | Said
Request = Spoken | BotStanding | Blocked | Migrated | LeftGroup


@dataclass(frozen=True, slots=True)
class Toast:
    """A text to show, or a link to open. Given both, Telegram's apps ignore the link."""

    text: str = ""
    url: str | None = None
    alert: bool = False


@dataclass(frozen=True, slots=True)
class Handled:
    toast: Toast
    moved_in: str | None = None  # the game in which a move was made


class NoFile(Enum):
    FAILED = auto()
    # A self-hosted Bot API server that keeps its files where the bot cannot read them.
    NOT_SERVED = auto()


class Membership(Enum):
    MEMBER = auto()
    LEFT = auto()
    HIDDEN = auto()  # Telegram will not say, as in a group that hides its members
    NO_ANSWER = auto()


class Lookups(Protocol):
    """What only Telegram knows. It is asked between attempts, never under a lock."""

    async def admins(self, chat_id: int) -> frozenset[int]: ...

    async def membership(self, chat_id: int, user_id: int) -> Membership: ...

    async def file(self, file_id: str) -> bytes | NoFile: ...
