"""One key of Redis's, as a line of a backup."""

from collections.abc import Iterable
from typing import Annotated, Literal, cast

import msgspec

from tgbot.store import keys

PREFIX = b"yn:"

Kind = Literal["string", "hash", "list", "set", "zset"]


class Binary(msgspec.Struct, frozen=True):
    """Bytes that are not UTF-8 text."""

    base64: bytes


class Entry(msgspec.Struct, frozen=True):
    key: str | Binary
    kind: Kind
    ttl_ms: int | None
    """What was left. Expiry only collects garbage, so it stands still while the file is kept."""
    items: Annotated[list[str | Binary], msgspec.Meta(min_length=1)]
    """As the command that writes this kind takes them: field, value, … or score, member, …"""

    @classmethod
    def of(cls, key: bytes, kind: bytes, pttl: int, items: Iterable[bytes]) -> "Entry":
        """From Redis's own answers."""
        ttl_ms = None if pttl < 0 else pttl
        return cls(to_json(key), cast(Kind, kind.decode()), ttl_ms, list(map(to_json, items)))

    def line(self) -> bytes:
        return msgspec.json.encode(self) + b"\n"


def is_backed_up(key: bytes) -> bool:
    return key.startswith(PREFIX) and not key.startswith(keys.HOST.encode())


def to_json(value: bytes) -> str | Binary:
    try:
        return value.decode()
    except UnicodeDecodeError:
        return Binary(value)


def to_bytes(value: str | Binary) -> bytes:
    return value.encode() if isinstance(value, str) else value.base64
