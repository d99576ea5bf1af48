"""Runs scripts over one connection, sending all that are waiting in one write.

Redis syncs its file once for all the commands that arrive together, so under load many commits
share one wait for the disk. It also spares the pool's bookkeeping, which costs more than a script.
"""

import asyncio
from collections import deque
from dataclasses import dataclass
from functools import cache
from hashlib import sha1
from typing import Any

from redis import ResponseError
from redis.asyncio import Redis
from redis.asyncio.connection import AbstractConnection
from redis.exceptions import ConnectionError as RedisConnectionError
from redis.exceptions import NoScriptError

from tgbot.store.scripts import source

Argument = str | bytes | int


@dataclass(frozen=True, slots=True)
class _Call:
    command: tuple[Argument, ...]
    result: asyncio.Future[Any]


class Pipe:
    def __init__(self, redis: Redis) -> None:
        self._pool = redis.connection_pool
        # Never given back: closing the client closes it with the rest of the pool.
        self._connection: AbstractConnection | None = None
        self._waiting: deque[_Call] = deque()
        self._sender: asyncio.Task[None] | None = None

    async def run(self, script: str, *arguments: Argument) -> Any:
        """A script may run twice if the connection breaks, so each must bear that."""
        try:
            return await self._call("EVALSHA", _digest(script), 0, *arguments)
        except NoScriptError:
            return await self._call("EVAL", source(script), 0, *arguments)

    def _call(self, *command: Argument) -> asyncio.Future[Any]:
        call = _Call(command, asyncio.get_running_loop().create_future())
        self._waiting.append(call)
        if self._sender is None or self._sender.done():
            self._sender = asyncio.create_task(self._send_all())
        return call.result

    async def _send_all(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, deque()
            try:
                try:
                    await self._exchange(batch)
                except (RedisConnectionError, OSError):
                    # Redis may have restarted since this connection was last used.
                    await self._exchange(batch)
            except Exception as error:
                for call in batch:
                    if not call.result.done():
                        call.result.set_exception(error)

    async def _exchange(self, batch: deque[_Call]) -> None:
        """Leaves in the batch the calls that got no answer."""
        if self._connection is None:
            self._connection = await self._pool.get_connection()  # type: ignore[no-untyped-call]
        connection = self._connection
        assert connection is not None
        try:
            await connection.send_packed_command(
                connection.pack_commands(call.command for call in batch)
            )
            while batch:
                try:
                    answer = await connection.read_response()
                except ResponseError as error:
                    if not (result := batch.popleft().result).done():
                        result.set_exception(error)
                else:
                    if not (result := batch.popleft().result).done():
                        result.set_result(answer)
        except BaseException:
            # Answers that are still on their way would be taken for those of the next batch.
            await connection.disconnect(nowait=True)
            raise


@cache
def _digest(script: str) -> str:
    return sha1(source(script).encode(), usedforsecurity=False).hexdigest()
