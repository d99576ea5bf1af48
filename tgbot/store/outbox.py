"""The courier's side of the outbox: leases, the flood budget, and what was delivered."""

import secrets
from collections.abc import AsyncIterator, Collection
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, cast

import msgspec
from cachetools import LRUCache
from msgspec import Struct
from redis.asyncio import Redis

from tgbot.store import format1, keys
from tgbot.store.boxes import Box, Entry, Priority, read_entry
from tgbot.store.documents import MATCH
from tgbot.store.store import Store
from tgbot.store.unit import Era, Row

LEASE_MS = 6000
PHOTO_KEPT_S = 14 * 86400
PHOTO_IDS_KEPT = 2000


@dataclass(frozen=True, slots=True, kw_only=True)
class Parcel:
    """One subject of a leased box, as it was at one moment. One call to its chat is paid for."""

    box: Box
    subject: str
    priority: Priority
    entries: dict[str, Entry]  # by key, oldest first
    given: bytes
    match: Row | None  # None if the subject is no match
    last_message_id: int
    # How many calls the chat could take after this one, counted up to six.
    spare: int
    # Over half of the calls that all chats share are in use.
    busy: bool
    # The last courier gave no receipt, so an edit may have landed that `given` knows nothing of.
    in_doubt: bool
    # The box still has keys of format 1.
    has_remains: bool
    turn: str
    now_ms: int


@dataclass(frozen=True, slots=True)
class Claim:
    parcels: list[Parcel]
    # Until it is worth claiming again. None if nothing waits.
    wait_ms: int | None


class Verdict(StrEnum):
    SENT = "sent"
    DROPPED = "dropped"  # it can never be sent
    GONE = "gone"  # its message cannot be edited, so send a new one
    MOVED = "moved"  # the chat has a new id
    FLOOD = "flood"
    FAILED = "failed"  # try again, ever more slowly
    UNUSED = "unused"  # no call was made, so the budget gets it back


class Rest(Struct, frozen=True):
    """What the subject's next call needs."""

    priority: Priority
    due_ms: int = 0
    spare: int = 0  # the calls that it must leave in the chat's budget
    wait_ms: int = 0  # from the receipt on


class Receipt(Struct, frozen=True, omit_defaults=True):
    verdict: Verdict
    # The keys of the entries that are done with.
    used: Collection[str] = ()
    # What the chat has now been given. None if that is unchanged, and empty to forget it.
    given: str | None = None
    rest: Rest | None = None
    message_id: int | None = None  # of a new message
    hold_ms: int | None = None  # with FLOOD
    new_chat_id: int | None = None  # with MOVED
    # Keep nothing of this subject.
    forget: bool = False
    # Keep nothing of this chat.
    erase: bool = False


class _Return(Struct, frozen=True, kw_only=True):
    box: str
    subject: str
    holder: str
    turn: str
    next_turn: str
    claimed_ms: int
    limited: bool
    last: int
    newest: int  # the order of the last entry that the courier saw
    used: dict[str, bool]
    receipt: Receipt


class Outbox:
    def __init__(self, redis: Redis, store: Store, *, flood_limits: bool = True) -> None:
        self._redis = redis
        self._limited = flood_limits
        self._holder = secrets.token_hex(6)
        self._turns = 0
        # On one pipe, receipts and commits share a sync of the disk, and their answers come in
        # order, so the store's memory is never told of a match as it was before a commit.
        self._pipe, self._memory = store.pipe, store.memory
        self._photo_ids: LRUCache[str, str] = LRUCache(PHOTO_IDS_KEPT)

    async def kicks(self) -> AsyncIterator[None]:
        """Yields whenever a commit in another process has made a box due."""
        async with self._redis.pubsub() as channel:
            await channel.subscribe(keys.KICK)
            async for _ in channel.listen():
                yield

    async def claim(self, most: int) -> Claim:
        """Lease the most urgent boxes that are due."""
        now_ms, era, wait_ms, busy, parcels = await self._pipe.run(
            "claim", self._holder, LEASE_MS, most, int(self._limited)
        )
        claimed = [_parcel(now_ms, bool(busy), *fields) for fields in parcels]
        self._memory.note_time(Era.read(era), now_ms)
        for parcel in claimed:
            if parcel.match:
                self._memory.note(f"{MATCH}:{parcel.subject}", parcel.match)
        return Claim(claimed, None if wait_ms < 0 else wait_ms)

    async def renew(self, boxes: Collection[str]) -> None:
        await self._pipe.run("renew", self._holder, LEASE_MS, *boxes)

    async def give_back(self, parcel: Parcel, receipt: Receipt) -> int | None:
        """End the lease. Returns the milliseconds until the box is due again, if it is."""
        self._turns += 1
        returned = _Return(
            box=parcel.box.name,
            subject=parcel.subject,
            holder=self._holder,
            turn=parcel.turn,
            next_turn=f"{self._holder[:6]}{self._turns:x}",
            claimed_ms=parcel.now_ms,
            limited=self._limited,
            last=parcel.last_message_id,
            newest=max((entry.order for entry in parcel.entries.values()), default=0),
            used=dict.fromkeys(receipt.used, True),
            receipt=msgspec.structs.replace(receipt, used=()),
        )
        wait_ms: int = await self._pipe.run("receipt", msgspec.msgpack.encode(returned))
        return None if wait_ms < 0 else wait_ms

    async def remains(self, box: Box) -> format1.Remains:
        async with self._redis.pipeline(transaction=True) as pipeline:
            format1.ask(pipeline, box.name)
            return format1.Remains.read(*await pipeline.execute())

    async def adopt(self, adoption: format1.Adoption) -> None:
        await self._pipe.run("adopt", msgspec.msgpack.encode(adoption))

    async def photo_id(self, name: str) -> str | None:
        if name not in self._photo_ids and (file_id := await self._redis.get(keys.PHOTO + name)):
            self._photo_ids[name] = cast(bytes, file_id).decode()
        return self._photo_ids.get(name)

    async def keep_photo_id(self, name: str, file_id: str | None) -> None:
        await self._redis.set(keys.PHOTO + name, file_id or "", ex=PHOTO_KEPT_S)
        self._photo_ids.pop(name, None)


def _parcel(now_ms: int, busy: bool, *fields: Any) -> Parcel:
    box, chat, subject, priority, turn, last, spare, in_doubt, remains, stored, given, row = fields
    entries = zip(map(bytes.decode, stored[::2]), map(read_entry, stored[1::2]), strict=True)
    return Parcel(
        box=Box(box.decode(), int(chat)),
        subject=subject.decode(),
        priority=Priority(priority),
        entries=dict(sorted(entries, key=lambda item: item[1].order)),
        given=given,
        match=row or None,
        last_message_id=int(last),
        spare=spare,
        busy=busy,
        in_doubt=bool(in_doubt),
        has_remains=bool(remains),
        turn=turn.decode(),
        now_ms=now_ms,
    )
