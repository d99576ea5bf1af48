"""A picture is drawn and uploaded once, and then sent by its file id."""

import asyncio
import hashlib
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, Protocol

import msgspec
from redis import RedisError
from telegram import InputFile

from tgbot.screens.message import Picture

Draw = Callable[[Picture], bytes]
# Takes a file id or a file, and gives the message that Telegram made of it.
Send = Callable[[str | InputFile], Awaitable[Any]]

# Other calls wait for an upload of their picture until it is this old, then give up their places.
PATIENCE_S = 0.5


class StillUploading(Exception):
    """Nothing was sent. The picture's file id may be known in a moment."""


class FileIds(Protocol):
    async def photo_id(self, name: str) -> str | None: ...

    async def keep_photo_id(self, name: str, file_id: str | None) -> None: ...


class Photos:
    def __init__(self, file_ids: FileIds, draw: Draw, bot_id: int) -> None:
        self._file_ids = file_ids
        self._draw = draw
        self._bot_id = bot_id
        self._uploads: dict[str, tuple[asyncio.Event, float]] = {}

    async def send(self, picture: Picture, send: Send) -> Any:
        name = self._name(picture)
        file_id = await self._file_ids.photo_id(name)
        # A board goes to every chat of a game at once. All but the first wait for its file id.
        if file_id is None and (upload := self._uploads.get(name)):
            done, began_s = upload
            with suppress(TimeoutError):
                await asyncio.wait_for(done.wait(), began_s + PATIENCE_S - time.monotonic())
            if (file_id := await self._file_ids.photo_id(name)) is None:
                raise StillUploading
        return await (send(file_id) if file_id else self._upload(name, picture, send))

    async def forget(self, picture: Picture) -> None:
        await self._file_ids.keep_photo_id(self._name(picture), None)

    async def _upload(self, name: str, picture: Picture, send: Send) -> Any:
        done = asyncio.Event()
        self._uploads[name] = (done, time.monotonic())
        try:
            drawn = await asyncio.to_thread(self._draw, picture)
            sent = await send(InputFile(drawn, "picture.jpg"))
            with suppress(RedisError, OSError):
                await self._file_ids.keep_photo_id(name, sent["photo"][-1]["file_id"])
            return sent
        finally:
            del self._uploads[name]
            done.set()

    def _name(self, picture: Picture) -> str:
        digest = hashlib.blake2s(msgspec.json.encode(picture), digest_size=12).hexdigest()
        return f"{self._bot_id}:{digest}"
