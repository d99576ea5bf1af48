"""One keep-alive HTTP connection to a webhook.

A general client spends about 2 ms of CPU on a request, which a benchmark would charge to the bot.
"""

import asyncio
from dataclasses import dataclass

import httptools


@dataclass(slots=True)
class Reply:
    status: int = 0
    content_type: str = ""
    retry_after_s: int | None = None
    body: bytes = b""


class Connection(asyncio.Protocol):
    _transport: asyncio.Transport

    def __init__(self) -> None:
        self._parser = httptools.HttpResponseParser(self)
        self._reply = Reply()
        self._waiting: asyncio.Future[Reply] | None = None

    @property
    def is_open(self) -> bool:
        return not self._transport.is_closing()

    async def exchange(self, request: bytes) -> Reply:
        self._reply = Reply()
        self._waiting = asyncio.get_running_loop().create_future()
        self._transport.write(request)
        try:
            return await self._waiting
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self._transport.close()

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        self._transport = transport

    def data_received(self, data: bytes) -> None:
        try:
            self._parser.feed_data(data)
        except httptools.HttpParserError:
            self.close()

    def connection_lost(self, exc: Exception | None) -> None:
        if self._waiting and not self._waiting.done():
            self._waiting.set_exception(ConnectionResetError("Connection reset by peer"))

    def on_header(self, name: bytes, value: bytes) -> None:
        name = name.lower()
        if name == b"content-type":
            self._reply.content_type = value.decode("latin-1")
        elif name == b"retry-after" and value.isdigit():
            self._reply.retry_after_s = int(value)

    def on_body(self, body: bytes) -> None:
        self._reply.body += body

    def on_message_complete(self) -> None:
        self._reply.status = self._parser.get_status_code()
        if self._waiting and not self._waiting.done():
            self._waiting.set_result(self._reply)
        if not self._parser.should_keep_alive():
            self.close()
