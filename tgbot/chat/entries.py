"""What the chat face files in a box, beside the service's marks."""

from hashlib import blake2s

import msgspec

from engine.pacing import Hours
from tgbot.screens.message import Message, Rows
from tgbot.service.marks import DRAWN, Body, Invitation, Mark, Notice, Word

# The slot of the question that the bot last asked outside any game.
QUESTION_SLOT = "question"


class Post(Body, frozen=True, tag="post"):
    """A message that is already drawn: the reply to a command, a question or a menu."""

    message: Message
    topic: int | None = None
    # The message whose place it takes, such as a menu that was tapped.
    replaces: int | None = None
    # That message's chat, since an id means another message once the group has moved.
    replaces_in: int | None = None
    # The key under which the message is remembered, so that a reply to it is understood.
    slot: str | None = None
    # It is not worth sending after this.
    expires_ms: int | None = None
    # Once it is sent, nothing is kept of this chat.
    last: bool = False
    # It rings, though not in these quiet hours.
    ring: bool = False
    hours: Hours | None = None
    # It goes in the place of its slot's message, if there is one.
    edits_slot: bool = False
    # If its slot has no message, it is not sent.
    only_edit: bool = False
    # It says why a text was not taken, and goes on the game's last message if that keeps to the
    # bottom of the chat.
    is_hint: bool = False

    @property
    def key(self) -> str:
        """Posts that are alike have the same key, and so merge while they wait."""
        if self.replaces:
            return f"{DRAWN}menu{self.replaces}"
        alike = msgspec.json.encode(
            (self.slot, self.only_edit) if self.slot else (self.message, self.topic)
        )
        return DRAWN + blake2s(alike, digest_size=6).hexdigest()


class Unbutton(Body, frozen=True, tag="unbutton"):
    """Take the buttons off a message of which nothing else is remembered."""

    message_id: int


class Rebutton(Body, frozen=True, tag="rebutton"):
    """Put other buttons on a message of which nothing else is remembered."""

    message_id: int
    buttons: Rows


class Acted(Body, frozen=True, tag="acted"):
    """A player has done something, and their hand is to follow."""

    # The message on which they tapped.
    message_id: int | None = None
    # The prompt or page to show. With None, the hand goes on to what is next.
    page: str | None = None
    # They wrote, so a new hand goes below that.
    typed: bool = False
    # The tapped message asked them to confirm a text, and the hand takes its place.
    becomes_hand: bool = False
    # What came of their text.
    note: str | None = None
    # They seem lost, so the move is explained in full.
    explain: bool = False
    # They asked for the hand again.
    again: bool = False

    @property
    def is_confirmation(self) -> bool:
        """Its note says that a text was taken. An objection comes with an explanation."""
        return self.note is not None and not self.explain


class Postponed(Body, frozen=True, tag="postponed"):
    """A player has put a prompt behind their others."""

    key: str


AnyBody = Mark | Invitation | Notice | Word | Post | Unbutton | Rebutton | Acted | Postponed
