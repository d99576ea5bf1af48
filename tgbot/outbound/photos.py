"""Boards are drawn and uploaded once, and then sent by their file id."""

import asyncio
import hashlib
from collections.abc import Awaitable, Callable
from weakref import WeakValueDictionary

import msgspec
import telegram

from tgbot.screens.message import Picture
from tgbot.store.outbox import Outbox

Draw = Callable[[tuple[str, ...], str], bytes]
Send = Callable[[str | bytes], Awaitable[telegram.Message]]


class Photos:
    def __init__(self, outbox: Outbox, draw: Draw, bot_id: int) -> None:
        self._outbox = outbox
        self._draw = draw
        self._bot_id = bot_id
        self._uploads: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def send(self, picture: Picture, send: Send) -> telegram.Message:
        name = self._name(picture)
        # A board goes to every chat of a game at once. All but the first wait for its file id.
        async with self._uploads.setdefault(name, asyncio.Lock()):
            file_id = await self._outbox.photo_id(name)
            if file_id is None:
                sent = await send(
                    await asyncio.to_thread(self._draw, picture.items, picture.language)
                )
                await self._outbox.keep_photo_id(name, sent.photo[-1].file_id)
                return sent
        return await send(file_id)

    async def forget(self, picture: Picture) -> bool:
        """Whether there was a file id to forget."""
        known = await self._outbox.photo_id(self._name(picture))
        await self._outbox.keep_photo_id(self._name(picture), None)
        return known is not None

    def _name(self, picture: Picture) -> str:
        digest = hashlib.blake2s(msgspec.json.encode(picture), digest_size=12).hexdigest()
        return f"{self._bot_id}:{digest}"
