"""The courier's side of the outbox: leases, the flood budget, and what was delivered."""

import secrets
from collections.abc import AsyncIterator, Collection
from dataclasses import dataclass
from enum import StrEnum
from typing import cast

import msgspec
from redis.asyncio import Redis

from tgbot.store import keys
from tgbot.store.pipe import Pipe
from tgbot.store.posts import Box, Mode, Post

LEASE_MS = 6000
PHOTO_KEPT_S = 14 * 86400


@dataclass(frozen=True, slots=True)
class Delivered:
    message_id: int
    digest: str


@dataclass(frozen=True, slots=True)
class Parcel:
    """A post that has been paid for from the budget, and is to be sent now."""

    box: Box
    slot: str
    revision: str
    mode: Mode
    post: Post | None  # None to strip buttons, or if it cannot be read
    delivered: Delivered | None
    now_ms: int


class Verdict(StrEnum):
    SENT = "sent"
    DROPPED = "dropped"  # it can never be sent
    GONE = "gone"  # its message cannot be edited, so send a new one
    MOVED = "moved"  # the chat has a new id
    FLOOD = "flood"
    FAILED = "failed"  # try again, ever more slowly
    ERASE = "erase"  # keep nothing of this chat


@dataclass(frozen=True, slots=True)
class Receipt:
    verdict: Verdict
    delivered: Delivered | None = None  # kept for the next edit
    wait_ms: int = 0
    new_chat_id: int = 0


class Outbox:
    def __init__(self, redis: Redis, *, flood_limits: bool = True) -> None:
        self._redis = redis
        self._limited = int(flood_limits)
        self._holder = secrets.token_hex(6)
        self._pipe = Pipe(redis)

    async def kicks(self) -> AsyncIterator[None]:
        """Yields whenever a commit, in any process, has made a box due."""
        async with self._redis.pubsub() as channel:
            await channel.subscribe(keys.KICK)
            async for _ in channel.listen():
                yield

    async def claim(self, most: int) -> tuple[list[str], int | None]:
        """Lease boxes that are due. Also gives the milliseconds until the next is."""
        boxes, wait_ms = await self._pipe.run("claim", self._holder, LEASE_MS, most)
        return [box.decode() for box in boxes], None if wait_ms < 0 else wait_ms

    async def renew(self, boxes: Collection[str]) -> None:
        await self._pipe.run("renew", self._holder, LEASE_MS, *boxes)

    async def first(self, box: str) -> Parcel | int:
        """The box's next parcel, or the milliseconds until it may have one (-1: it is empty)."""
        return self._parcel(box, await self._pipe.run("next", box, self._holder, self._limited))

    async def after(self, parcel: Parcel, receipt: Receipt) -> Parcel | int:
        """Like `first`, having recorded what became of the last parcel."""
        box, kept = parcel.box, receipt.delivered
        record = f"{box.chat_id}|{kept.message_id}|{kept.digest}" if kept else ""
        value = receipt.wait_ms or receipt.new_chat_id or record
        last: list[str | int] = [
            parcel.slot,
            parcel.revision,
            receipt.verdict.value,
            value,
            int(parcel.delivered is not None),
        ]
        answer = await self._pipe.run("next", box.name, self._holder, self._limited, *last)
        return self._parcel(box.name, answer)

    async def photo_id(self, name: str) -> str | None:
        file_id = cast(bytes | None, await self._redis.get(keys.PHOTO + name))
        return file_id.decode() if file_id else None

    async def keep_photo_id(self, name: str, file_id: str | None) -> None:
        await self._redis.set(keys.PHOTO + name, file_id or "", ex=PHOTO_KEPT_S)

    @staticmethod
    def _parcel(box: str, answer: int | list[bytes]) -> Parcel | int:
        if isinstance(answer, int):
            return answer
        now_ms, chat_id, slot, stored, record = answer
        _, revision, _, mode, data = stored.split(b"|", 4)
        try:
            post = msgspec.json.decode(data, type=Post)
        except msgspec.DecodeError:
            post = None
        delivered = None
        if record:
            _, message_id, digest = record.decode().split("|")
            delivered = Delivered(int(message_id), digest)
        return Parcel(
            Box(box, int(chat_id)),
            slot.decode(),
            revision.decode(),
            Mode(mode.decode()),
            post,
            delivered,
            int(now_ms),
        )
