"""A unit of work: the documents that one request reads, and all that it will write."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, TypeVar, cast

import msgspec
from redis.asyncio import Redis

from tgbot.store import format1, keys
from tgbot.store.boxes import Box, Priority, read_entry
from tgbot.store.documents import Document
from tgbot.store.formats import upgrade
from tgbot.store.writes import (
    Address,
    Count,
    Delete,
    Empty,
    File,
    Heard,
    KeepFor,
    Publish,
    Put,
    Read,
    SetAside,
    Unfile,
    Wake,
    Write,
)

DocumentT = TypeVar("DocumentT", bound=Document)

# Version, format and JSON as Redis gives them: all None where there is no document.
Row = list[Any]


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


@dataclass(frozen=True, slots=True)
class Era:
    """A stretch in which one bot served the data, and time was not skipped, set back or lost."""

    name: str
    setback_ms: int
    last_outage: Outage
    bot_id: int

    @classmethod
    def read(cls, stored: list[bytes]) -> "Era":
        _, setback, outage, bot_id = stored
        return cls(b" ".join(stored).decode(), int(setback), Outage.read(outage), int(bot_id))


def decode(kind: type[DocumentT], name: str, row: Row) -> DocumentT | None:
    version, stored_format, data = row
    if not version:
        return None
    try:
        return msgspec.json.decode(upgrade(kind.kind, int(stored_format), data), type=kind)
    except (ValueError, TypeError, KeyError):
        raise Corrupt(name) from None


class Unit:
    """Documents are changed in place, and whichever differ at the end are written."""

    def __init__(
        self, redis: Redis, now_ms: int, bot_is_up: bool, era: Era, rows: dict[str, Row]
    ) -> None:
        self.now_ms = now_ms
        self.bot_is_up = bot_is_up
        self.era = era
        self.rows = rows
        self._redis = redis
        self._documents: dict[str, Document | None] = {}
        self._writes: list[Write] = []
        self._addressed: set[Box] = set()
        self._woken: set[str] = set()

    def undo(self) -> None:
        """Forget every change. What was read is still checked by the commit."""
        self._documents.clear()
        self._writes.clear()
        self._addressed.clear()

    async def get(self, kind: type[DocumentT], id: object) -> DocumentT | None:
        name = f"{kind.kind}:{id}"
        if name not in self._documents:
            self._documents[name] = decode(kind, name, await self._row(name))
        return cast(DocumentT | None, self._documents[name])

    async def fetch(self, *names: str) -> None:
        """Read these documents in one round trip, for the `get`s that follow."""
        if missing := [name for name in names if name not in self.rows]:
            async with self._redis.pipeline(transaction=False) as pipeline:
                for name in missing:
                    pipeline.hmget(keys.DOC + name, ["v", "f", "d"])
                self.rows.update(zip(missing, await pipeline.execute(), strict=True))

    def add(self, document: Document) -> None:
        """The document's id must be random, or one that `get` has just found free."""
        self.rows.setdefault(document.name, [None, None, None])
        self._documents[document.name] = document

    def delete(self, kind: type[Document], id: object) -> None:
        """Also deletes a copy that was set aside."""
        name = f"{kind.kind}:{id}"
        self._documents[name] = None
        self._writes += [Delete(name), Wake(name)]

    async def set_aside(self, name: str) -> str:
        """Put an unreadable document out of the way, intact. Returns its owner's id."""
        if (await self._row(name))[0] is None:
            return ""
        self._writes += [SetAside(name), Wake(name)]
        self._documents[name] = None
        owner = await self._redis.hget(keys.DOC + name, "o")
        return cast(bytes, owner or b"").decode(errors="replace")

    def rewake(self, name: str) -> None:
        """Write this document's wake-up even if it is unchanged: the clock has leased it."""
        self._woken.add(name)

    async def outages_after(self, at_ms: int) -> list[Outage]:
        if self.era.last_outage.until_ms <= at_ms:
            return []
        stored = cast(list[bytes], await self._redis.lrange(keys.OUTAGES, 0, -1))
        return [outage for outage in map(Outage.read, stored) if outage.until_ms > at_ms]

    def file(
        self,
        box: Box,
        subject: str,
        body: msgspec.Struct,
        priority: Priority,
        *,
        key: str | None = None,
        lasting: bool = False,
        due_ms: int | None = None,
    ) -> None:
        """Leave an entry in a box. It takes the place of any that waits under the same key."""
        self.address(box)
        text = msgspec.json.encode(body).decode()
        self._writes.append(File(box.name, subject, text, priority, key, lasting, due_ms))

    def unfile(self, box: Box, subject: str, prefix: str) -> None:
        """Drop the entries whose keys start so."""
        self._writes.append(Unfile(box.name, subject, prefix))

    def address(self, box: Box) -> None:
        if box not in self._addressed:
            self._addressed.add(box)
            self._writes.append(Address(box.name, box.chat_id))

    def heard(self, box: Box, message_id: int) -> None:
        """Somebody wrote in the chat, so none of the bot's earlier messages is its last."""
        self._writes.append(Heard(box.name, message_id))

    def keep_for(self, box: Box, subject: str, until_ms: int) -> None:
        """Hold back what other matches have for this chat."""
        self.address(box)
        self._writes.append(KeepFor(box.name, subject, until_ms))

    def empty(self, box: Box) -> None:
        """Drop all that waits for a chat, and all that is known of it."""
        self._addressed.discard(box)
        self._writes.append(Empty(box.name))

    def count(self, name: str, *, kept_days: int) -> None:
        """Add one to a counter of today's."""
        self._writes.append(Count(name, kept_days))

    def publish(self, channel: str, text: str = "") -> None:
        """Tell the channel's subscribers, once this is committed."""
        self._writes.append(Publish(channel, text))

    async def filed_ms(self, boxes: Iterable[Box], subject: str, key: str) -> list[int | None]:
        """For each box, since when an entry has been waiting there, if it is."""
        async with self._redis.pipeline(transaction=False) as pipeline:
            for box in boxes:
                pipeline.hget(f"{keys.ENTRIES}{box.name}:{subject}", key)
            return [read_entry(each).at_ms if each else None for each in await pipeline.execute()]

    async def any_waiting(self, boxes: list[Box], subject: str) -> bool:
        async with self._redis.pipeline(transaction=False) as pipeline:
            for box in boxes:
                pipeline.zscore(keys.SUBJECTS + box.name, subject)
            return any(await pipeline.execute())

    async def calls_are_rationed(self) -> bool:
        """False where the couriers keep to no flood budget, and so never run short of calls."""
        return bool(await self._redis.exists(keys.BUDGET))

    async def given(self, box: Box) -> tuple[dict[str, bytes], int, format1.Remains]:
        """What a chat was given, by subject; its last message's id; and what format 1 knew."""
        async with self._redis.pipeline(transaction=True) as pipeline:
            pipeline.hgetall(keys.GIVEN + box.name)
            pipeline.hget(keys.BOX + box.name, "last")
            format1.ask(pipeline, box.name)
            given, last, *old = await pipeline.execute()
        by_subject = {subject.decode(): record for subject, record in given.items()}
        return by_subject, int(last or 0), format1.Remains.read(*old)

    def reads(self) -> list[Read]:
        return [
            Read(name, _text(version), _text(stored_format), len(data or b""))
            for name, (version, stored_format, data) in self.rows.items()
        ]

    def writes(self) -> list[Write]:
        made = list(self._writes)
        for name, document in self._documents.items():
            changed = False
            if document is not None:
                data = msgspec.json.encode(document)
                if changed := data != self.rows[name][2]:
                    made.append(Put(name, data.decode(), document.owner))
            if changed or name in self._woken:
                made.append(Wake(name, document.wake_ms if document else None))
        return made

    async def _row(self, name: str) -> Row:
        if name not in self.rows:
            self.rows[name] = await self._redis.hmget(keys.DOC + name, ["v", "f", "d"])
        return self.rows[name]


def _text(stored: bytes | None) -> str:
    return stored.decode(errors="replace") if stored else ""
