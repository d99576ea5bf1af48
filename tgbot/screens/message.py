"""What screens produce: messages, and the slots that keep them up to date."""

import html
import re
from collections.abc import Sequence
from enum import Enum, auto
from typing import Literal

from msgspec import Struct

Style = Literal["primary", "success", "danger"]


def escape(text: str) -> str:
    """Make what a person typed safe to put into a text."""
    return html.escape(text, quote=False)


def plain(text: str) -> str:
    """A text as it reads, for where Telegram takes no HTML: buttons and toasts."""
    return html.unescape(re.sub(r"<[^>]*>", "", text)) if "<" in text or "&" in text else text


def lines(*parts: str | None) -> str:
    """One part to a line. None is left out, and an empty part makes a blank line."""
    return "\n".join(part for part in parts if part is not None)


def paragraphs(*parts: str | None) -> str:
    return "\n\n".join(part for part in parts if part)


class Button(Struct, frozen=True, omit_defaults=True):
    label: str  # HTML like any other text; the courier makes it plain
    data: str | None = None
    url: str | None = None
    style: Style | None = None
    web_app: str | None = None  # the address of a Mini App; in private chats only


Rows = Sequence[Sequence[Button]]


def in_rows(buttons: Sequence[Button], width: int) -> list[Sequence[Button]]:
    return [buttons[start : start + width] for start in range(0, len(buttons), width)]


class Picture(Struct, frozen=True, omit_defaults=True):
    """What a game's screens need to draw a picture. Each is drawn and uploaded once."""

    items: tuple[str, ...]
    language: str
    as_text: str  # goes under the caption where photos are forbidden
    # Which of its pictures the game is to draw, if it has several.
    kind: str = ""
    # The key of the game. The projector fills it in.
    game: str = ""


class Attachment(Struct, frozen=True):
    name: str
    content: bytes


class Message(Struct, frozen=True, omit_defaults=True):
    """With a picture, a voice message or an attachment, the text is its caption."""

    text: str
    buttons: Rows = ()
    picture: Picture | None = None
    voice: str | None = None  # a file id
    attachment: Attachment | None = None
    # The key of the slot whose message it replies to.
    reply_to: str | None = None
    # In a private chat it arrives with confetti, where Telegram accepts that.
    celebrates: bool = False


class Place(Enum):
    """What a slot does to be the last message of its chat."""

    WHERE_SENT = auto()  # nothing
    ALWAYS = auto()  # it is sent again whenever another message comes below it
    STANDBY = auto()  # it is sent only when no other slot is last


class AsLast(Struct, frozen=True):
    """How a slot looks while it is the last message of a private chat. Its buttons stay."""

    picture: Picture
    # The first line. Time passes all the while, so a change of this alone causes no edit.
    clock: str
    text: str
    place: Place = Place.WHERE_SENT


class Slot(Struct, frozen=True):
    """A message that follows the game.

    It is sent when its key is first listed, and edited when it differs. Once it is no longer
    listed it stays as it last was, less its buttons.
    """

    # Unique in its chat for the whole game: up to 24 ASCII characters, with no colon or space.
    key: str
    message: Message
    # The id of the owed move that this prompts for. An edit rings no phone, so each owed move
    # needs a key of its own.
    move: str | None = None
    # Ring on arrival although no move is owed, as in a game against one clock.
    ring: bool = False
    # Send it again for /status. A slot with a `move` is sent again in any case.
    anchor: bool = False
    # Update it where it was sent, and otherwise do not send it.
    edit_only: bool = False
    # An edit for show, left out when the chat's flood budget is short.
    fleeting: bool = False
    # Outside live play, edits that leave its buttons as they are may wait a minute, and merge.
    lazy: bool = False
    as_last: AsLast | None = None
