"""A unit of work: the documents that one request reads, and all that it will write."""

from dataclasses import dataclass
from typing import Any, TypeVar, cast

import msgspec
from redis.asyncio import Redis

from tgbot.store import keys
from tgbot.store.documents import Document
from tgbot.store.formats import upgrade
from tgbot.store.posts import Box, Mode, Post

DocumentT = TypeVar("DocumentT", bound=Document)

# Version, format and JSON as Redis gives them: all None where there is no document.
Row = list[Any]
Write = tuple[str | bytes | bool, ...]


class Corrupt(Exception):
    def __init__(self, name: str) -> None:
        super().__init__(f"{name.partition(':')[0]} document cannot be read")
        self.name = name


@dataclass(frozen=True, slots=True)
class Outage:
    from_ms: int
    until_ms: int

    @classmethod
    def read(cls, stored: bytes) -> "Outage":
        return cls(*map(int, stored.split(b":")))


class Unit:
    """Documents are changed in place, and whichever differ at the end are written."""

    def __init__(
        self, redis: Redis, now_ms: int, bot_is_up: bool, last_outage: Outage, rows: dict[str, Row]
    ) -> None:
        self.now_ms = now_ms
        self.bot_is_up = bot_is_up
        self._redis = redis
        self._last_outage = last_outage
        self._rows = rows
        self._documents: dict[str, Document | None] = {}
        self._writes: list[Write] = []
        self._addressed: set[Box] = set()
        self._woken: set[str] = set()

    async def get(self, kind: type[DocumentT], id: object) -> DocumentT | None:
        name = f"{kind.kind}:{id}"
        if name not in self._documents:
            version, stored_format, data = await self._row(name)
            try:
                self._documents[name] = version and msgspec.json.decode(
                    upgrade(kind.kind, int(stored_format), data), type=kind
                )
            except (ValueError, TypeError, KeyError):
                raise Corrupt(name) from None
        return cast(DocumentT | None, self._documents[name])

    def add(self, document: Document) -> None:
        """Its id is random, or `get` has just found it free."""
        self._rows.setdefault(document.name, [None, None, None])
        self._documents[document.name] = document

    def delete(self, kind: type[Document], id: object) -> None:
        """A copy that was set aside goes too."""
        name = f"{kind.kind}:{id}"
        self._documents[name] = None
        self._writes += [("delete", name), ("wake", name, "")]

    async def set_aside(self, name: str) -> str:
        """Put an unreadable document out of the way, intact. Returns its owner's id."""
        if (await self._row(name))[0] is None:
            return ""
        self._writes += [("set_aside", name), ("wake", name, "")]
        self._documents[name] = None
        owner = await self._redis.hget(keys.DOC + name, "o")
        return cast(bytes, owner or b"").decode(errors="replace")

    def rewake(self, name: str) -> None:
        """Write this document's wake-up even if it is unchanged: the clock has leased it."""
        self._woken.add(name)

    async def outages_after(self, at_ms: int) -> list[Outage]:
        if self._last_outage.until_ms <= at_ms:
            return []
        stored = cast(list[bytes], await self._redis.lrange(keys.OUTAGES, 0, -1))
        return [outage for outage in map(Outage.read, stored) if outage.until_ms > at_ms]

    async def slot_of(self, box: Box, message_id: int) -> str | None:
        """The slot that a delivered message shows, or last showed."""
        start = f"{box.chat_id}|{message_id}|".encode()
        past = cast(list[bytes], await self._redis.lrange(keys.PAST + box.name, 0, -1))
        sent = cast(dict[bytes, bytes], await self._redis.hgetall(keys.SENT + box.name))
        slots = [record.removeprefix(start) for record in past if record.startswith(start)]
        slots += (slot for slot, record in sent.items() if record.startswith(start))
        return slots[0].decode() if slots else None

    def post(self, box: Box, post: Post, slot: str = "", mode: Mode = Mode.ONCE) -> None:
        """A post replaces any that still waits under the same slot."""
        self.address(box)
        if post.replaces:
            post = msgspec.structs.replace(post, replaces_in=box.chat_id)
        self._writes.append(("post", box.name, slot, mode, msgspec.json.encode(post)))

    def retire(self, box: Box, slot: str, has_buttons: bool) -> None:
        self._writes.append(("retire", box.name, slot, has_buttons))

    def detach(self, box: Box, slot: str, has_buttons: bool) -> None:
        self._writes.append(("detach", box.name, slot, has_buttons))

    def address(self, box: Box) -> None:
        if box not in self._addressed:
            self._addressed.add(box)
            self._writes.append(("address", box.name, str(box.chat_id)))

    def empty(self, box: Box) -> None:
        """Drop all that waits for a chat, and all that is known of it."""
        self._addressed.discard(box)
        self._writes.append(("empty", box.name))

    def reads(self) -> list[tuple[str, bytes]]:
        return [(name, row[0] or b"") for name, row in self._rows.items()]

    def writes(self) -> list[Write]:
        writes = list(self._writes)
        for name, document in self._documents.items():
            changed = False
            if document is not None:
                data = msgspec.json.encode(document)
                if changed := data != self._rows[name][2]:
                    writes.append(("put", name, data, document.owner))
            if changed or name in self._woken:
                at_ms = document.wake_ms if document else None
                writes.append(("wake", name, "" if at_ms is None else str(at_ms)))
        return writes

    async def _row(self, name: str) -> Row:
        if name not in self._rows:
            self._rows[name] = await self._redis.hmget(keys.DOC + name, ["v", "f", "d"])
        return self._rows[name]
