"""What a chat was last given of one subject: ids, keyed hashes and news, and no secret."""

import hashlib

import msgspec
from msgspec import Struct

from tgbot.screens.message import Message, Picture
from tgbot.service.marks import Notice

# How many retired messages of a private chat are remembered for each subject.
PAST_KEPT = 8
# The slot of a player's hand.
HAND = "hand"
# Starts the slot of each piece of news that came when the player no longer had a hand.
LATE = "late."


class Shown(Struct, array_like=True, omit_defaults=True):
    # 0 if there is no message to edit: it was refused or deleted, or the group has moved.
    message_id: int
    # Of the text and the buttons. Empty if nobody knows what the message shows.
    digest: str
    # None for a message of format 1, whose match knows instead.
    has_buttons: bool | None = False
    # The digest of its picture. Empty if the message is no photo.
    picture: str = ""
    # For a lazy slot, the digest of its buttons.
    buttons: str = ""


class Held(Struct, omit_defaults=True):
    """What stands on a player's hand."""

    key: str = ""  # of its prompt or page
    detail: str = ""
    # Digests of what must not lag, and of its buttons.
    core: str = ""
    buttons: str = ""
    # It looks like a prompt.
    asks: bool = False
    # Its player owed a move, whether or not it showed that one.
    owed: bool = False
    # Another message of this game has come below it, or a new hand may have.
    buried: bool = False
    news: list[Notice] = []
    # How much of the news cannot have gone unseen: it came with the message, or before an act.
    seen: int = 0
    # How much of it came before its player's last act.
    settled: int = 0
    # The prompts that were put behind the others, the latest last.
    later: list[str] = []

    @property
    def has_unseen_news(self) -> bool:
        return len(self.news) > self.seen


class Left(Struct):
    """A hand that was left behind, and must be deleted or stop looking like a prompt."""

    shown: Shown
    detail: str
    news: list[Notice]
    delete: bool


class Bottom(Struct, array_like=True):
    """The message that was last given its slot's `AsLast` form."""

    message_id: int
    digest: str
    # It is kept for that message's edits. It is the game's own wording, and quotes nobody.
    hint: str


class Given(Struct, omit_defaults=True):
    chat_id: int
    slots: dict[str, Shown] = {}
    # Messages whose buttons have yet to come off.
    stale: list[int] = []
    # Prompts that were sent again further down, and have yet to be deleted.
    copies: list[int] = []
    bottom: Bottom | None = None
    # The slots of retired messages, so that a late reply to one is not taken for another's.
    past: dict[int, str] = {}
    hand: Held | None = None
    left: list[Left] = []
    # The chat's person has been erased and told so. Once all is done, nothing of it is kept.
    farewell: bool = False

    @classmethod
    def read(cls, stored: bytes, chat_id: int) -> "Given":
        try:
            given = _decode(stored) if stored else cls(chat_id)
        except ValueError:
            return cls(chat_id)
        if given.chat_id == chat_id:
            return given
        # The group has moved, and the messages in its former chat cannot be edited.
        return cls(chat_id, {key: Shown(0, old.digest) for key, old in given.slots.items()})

    def write(self) -> str:
        """Empty if there is nothing to remember."""
        return "" if self == Given(self.chat_id) else msgspec.json.encode(self).decode()

    def retire(self, key: str) -> None:
        """The slot's message will not be edited again, but to take its buttons off."""
        shown = self.slots.pop(key)
        if shown.message_id:
            if shown.has_buttons is not False:
                self.stale.append(shown.message_id)
            self.remember(shown.message_id, key)

    def remember(self, message_id: int, key: str) -> None:
        # A group's id is negative, and a reply there counts only for a slot that is still listed.
        if self.chat_id > 0:
            self.past = dict([*self.past.items(), (message_id, key)][-PAST_KEPT:])

    def slot_of(self, message_id: int) -> str | None:
        """The slot that a message shows, or last showed."""
        live = (key for key, shown in self.slots.items() if shown.message_id == message_id)
        key = next(live, None) or self.past.get(message_id)
        return self.hand.key if key == HAND and self.hand else key

    def with_buttons(self) -> list[int]:
        live = (shown for shown in self.slots.values() if shown.has_buttons is not False)
        left = (old.shown.message_id for old in self.left)
        shown = (shown.message_id for shown in live if shown.message_id)
        return [*self.stale, *self.copies, *left, *shown]


_decode = msgspec.json.Decoder(Given).decode


class Digests:
    """Keyed, since a text that hides one of 21 pairs is easily found from a plain hash."""

    def __init__(self, secret: str) -> None:
        self._key = hashlib.sha256(secret.encode()).digest()

    def of_message(self, message: Message) -> str:
        # To Telegram, no buttons, no rows and empty rows are the same.
        return self.of((message.text, [row for row in message.buttons if row]))

    def of_picture(self, picture: Picture | None) -> str:
        return self.of(picture)[:6] if picture else ""

    def of(self, value: object) -> str:
        return hashlib.blake2s(msgspec.json.encode(value), key=self._key, digest_size=6).hexdigest()
