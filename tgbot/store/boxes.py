"""What the outbox is made of. Each chat has a box, in which entries wait for the courier.

The store does not look inside an entry. Whoever files one and the projector agree on its body.
"""

from enum import IntEnum

import msgspec
from msgspec import Struct


class Priority(IntEnum):
    """Who gets Telegram's 30 calls a second first."""

    LIVE = 0  # sprints, and prompts at live pace
    ANSWER = 1  # to a person who is here
    PROMPT = 2  # other prompts, news and results
    BACKGROUND = 3  # reminders, mornings and edits
    LATER = 4  # waits on purpose, and so is no backlog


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


class Entry(Struct, frozen=True):
    # Rises with every entry that is filed, in any box.
    order: int
    at_ms: int
    body: str
    # A lasting entry is never dropped from a full box, and keeps its time when it is filed again.
    lasting: bool = False


read_entry = msgspec.msgpack.Decoder(Entry).decode
