"""Delivery of updates to a webhook: in order within each queue, and at least once."""

import asyncio
import re
from collections import deque
from collections.abc import Awaitable, Callable
from http.client import responses
from urllib.parse import urlsplit

from tgbot.playground.telegram import errors
from tgbot.playground.telegram.connection import Connection, Reply
from tgbot.playground.telegram.errors import RefusedError
from tgbot.playground.telegram.schema import SetWebhook
from tgbot.playground.telegram.updates import Update, Updates
from tgbot.playground.telegram.world import World

LOOPBACK = ("127.0.0.1", "localhost", "::1")
SILENCE_S = 60
LONGEST_BACKOFF_S = 60
LONGEST_RETRY_AFTER_S = 3600
CLOCK_CHECK_S = 0.02


def check(settings: SetWebhook) -> None:
    """Telegram's rules for a webhook, but that plain HTTP will do on loopback."""
    if len(settings.secret_token) > 256:
        raise RefusedError(errors.SECRET_TOO_LONG)
    if not re.fullmatch("[A-Za-z0-9_-]*", settings.secret_token):
        raise RefusedError(errors.SECRET_CHARACTERS)
    try:
        address = urlsplit(settings.url)
        port = address.port
    except ValueError:
        raise RefusedError(errors.bad_request("invalid webhook URL specified")) from None
    if address.scheme == "http" and address.hostname in LOOPBACK:
        return
    if address.scheme != "https":
        raise RefusedError(errors.WEBHOOK_NOT_HTTPS)
    if port not in (None, 80, 88, 443, 8443):
        raise RefusedError(errors.WEBHOOK_PORT)


class Webhook:
    def __init__(
        self,
        settings: SetWebhook,
        world: World,
        updates: Updates,
        on_reply: Callable[[Reply], Awaitable[None]],
    ) -> None:
        self.settings = settings
        self.max_connections = min(max(settings.max_connections, 1), 100)
        self.last_error: tuple[int, str] | None = None
        """When the latest delivery failed, in ms, and why."""
        self._world = world
        self._updates = updates
        self._on_reply = on_reply
        self._address = address = urlsplit(settings.url)
        target = (address.path or "/") + (f"?{address.query}" if address.query else "")
        head = f"POST {target} HTTP/1.1\r\nHost: {address.netloc}\r\n"
        if settings.secret_token:
            head += f"X-Telegram-Bot-Api-Secret-Token: {settings.secret_token}\r\n"
        self._head = f"{head}Content-Type: application/json\r\nContent-Length: ".encode()
        self._connections = asyncio.Semaphore(self.max_connections)
        # Telegram loads only so many queues, so enough stuck ones stall the whole bot.
        self._loaded_queues = asyncio.Semaphore(2 * self.max_connections)
        self._idle: list[Connection] = []
        self._queues: dict[tuple[str, int], tuple[deque[Update], asyncio.Task[None]]] = {}

    def take(self, update: Update) -> None:
        if update.queue not in self._queues:
            self._queues[update.queue] = deque(), asyncio.create_task(self._drain(update.queue))
        self._queues[update.queue][0].append(update)

    def close(self) -> None:
        for _, task in self._queues.values():
            task.cancel()
        for connection in self._idle:
            connection.close()

    async def _drain(self, name: tuple[str, int]) -> None:
        queue, _ = self._queues[name]
        async with self._loaded_queues:
            while queue:
                await self._deliver(queue.popleft())
        del self._queues[name]

    async def _deliver(self, update: Update) -> None:
        failures = 0
        while not update.done.is_set():
            if update.expires_ms < self._world.now_ms:
                self._updates.drop(update)
                return
            try:
                reply = await self._post(update.body)
            except OSError as error:
                reply, reason = Reply(), _in_words(error)
            else:
                if 200 <= reply.status < 300:
                    # Of an update that came twice, only one response ever reached Telegram.
                    if not update.responded:
                        update.responded = True
                        await self._on_reply(reply)
                    self._updates.acknowledge(update)
                    continue
                status = f"{reply.status} {responses.get(reply.status, '')}"
                reason = f"Wrong response from the webhook: {status}"
            failed_ms = await self._world.read_clock()
            self.last_error = failed_ms, reason
            self._world.touch()
            wait_s = min(2**failures, LONGEST_BACKOFF_S) if failures else 0
            if reply.retry_after_s:
                wait_s = min(reply.retry_after_s, LONGEST_RETRY_AFTER_S)
            failures += 1
            # The clock may jump, so it is watched and not slept through.
            while wait_s and await self._world.read_clock() < failed_ms + wait_s * 1000:
                await asyncio.sleep(CLOCK_CHECK_S)

    async def _post(self, body: bytes) -> Reply:
        async with self._connections, asyncio.timeout(SILENCE_S):
            connection = await self._connect()
            reply = await connection.exchange(b"%b%d\r\n\r\n%b" % (self._head, len(body), body))
            self._idle.append(connection)
            return reply

    async def _connect(self) -> Connection:
        while self._idle:
            if (connection := self._idle.pop()).is_open:
                return connection
        if self._address.scheme != "http":
            raise OSError("The local Telegram delivers only by plain HTTP on loopback")
        host, port = self._address.hostname or "", self._address.port or 80
        _, connection = await asyncio.get_running_loop().create_connection(Connection, host, port)
        return connection


def _in_words(error: OSError) -> str:
    if isinstance(error, ConnectionRefusedError):
        return "Connection refused"
    return "Read timeout expired" if isinstance(error, TimeoutError) else str(error)
