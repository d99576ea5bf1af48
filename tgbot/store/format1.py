"""Format 1: its flat match document, and its outbox of messages that were drawn in the commit.

That outbox had three keys for each box. A slot is named "<match id>:<key>", or has no colon.

- A hash at POSTS: slot -> "<order>|<revision>|<queued at>|<mode>|<JSON>", not yet delivered.
- A hash at SENT: slot -> "<chat id>|<message id>|<digest>", for messages that could still change.
- A list at PAST: "<chat id>|<message id>|<slot>" of a private chat's last retired slots.

The sorted set at DUE named the boxes with posts. A box is taken over when it is next claimed.
"""

from dataclasses import dataclass
from typing import Any

import msgspec
from msgspec import Struct

from tgbot.store import keys
from tgbot.store.documents import MATCH

# The parts of a match in format 2, and the fields that each takes from format 1.
_PARTS = {
    "venue": (
        *("group_id", "chat_id", "topic", "group_title", "language", "bot_removed", "gagged"),
    ),
    "life": ("phase", "since_ms", "paused_ms", "paused_by_removal", "stalled_ms", "will_wait"),
    "roster": ("members", "last_player", "host"),
    "lobby": ("pace", "used_ms", "choices", "first", "scheduled_ms", "summoned"),
    "clock": ("credited_ms", "lag_ms", "dues"),
}
_RENAMED = {"group_title": "title", "stalled_ms": "waiting_ms"}


def upgrade(kind: str, data: bytes) -> bytes:
    """A document of format 1 as one of format 2. Only matches differ."""
    if kind != MATCH:
        return data
    match = msgspec.json.decode(data, type=dict[str, Any])
    for part, fields in _PARTS.items():
        match[part] = {_RENAMED.get(old, old): match.pop(old) for old in fields if old in match}
    match["proposal"] = match.pop("asked", None)
    # The lowest bit of a slot's checksum told whether its message had buttons.
    match["old_buttons"] = {
        viewer: [key for key, checksum in slots.items() if checksum & 1]
        for viewer, (_, slots) in match.pop("shown", {}).items()
    }
    return msgspec.json.encode(match)


@dataclass(frozen=True, slots=True)
class OldPost:
    slot: str
    order: int
    mode: str  # once, slot, fleeting, retired or strip
    json: bytes
    stored: bytes


@dataclass(frozen=True, slots=True)
class OldMessage:
    slot: str
    chat_id: int
    message_id: int
    digest: str = ""


@dataclass(frozen=True, slots=True)
class Remains:
    posts: list[OldPost]  # oldest first
    sent: list[OldMessage]
    past: list[OldMessage]

    @classmethod
    def read(
        cls, posts: dict[bytes, bytes], sent: dict[bytes, bytes], past: list[bytes]
    ) -> "Remains":
        remains = cls([], [], [])
        for slot, stored in posts.items():
            order, _, _, mode, json = stored.split(b"|", 4)
            remains.posts.append(OldPost(slot.decode(), int(order), mode.decode(), json, stored))
        remains.posts.sort(key=lambda post: post.order)
        for slot, stored in sent.items():
            chat_id, message_id, digest = stored.decode().split("|")
            remains.sent.append(OldMessage(slot.decode(), int(chat_id), int(message_id), digest))
        for stored in past:
            chat_id, message_id, name = stored.decode().split("|", 2)
            remains.past.append(OldMessage(name, int(chat_id), int(message_id)))
        return remains


def ask(pipeline: Any, box: str) -> None:
    """Queue the commands whose answers `Remains.read` takes."""
    pipeline.hgetall(keys.POSTS + box).hgetall(keys.SENT + box).lrange(keys.PAST + box, 0, -1)


class AdoptedPost(Struct, frozen=True):
    slot: str
    stored: str
    subject: str
    prefix: str  # of its key
    body: str  # empty if there is nothing to send


class Adoption(Struct, frozen=True):
    """What `lua/adopt.lua` puts in the place of a box's old keys."""

    box: str
    given: dict[str, str]  # by subject
    posts: list[AdoptedPost]
