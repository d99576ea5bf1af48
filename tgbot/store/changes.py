"""Learns from Redis which of the bot's keys change, whoever changes them."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import redis

from tgbot.errors import SetupError
from tgbot.store import keys
from tgbot.store.entries import PREFIX, is_backed_up

Command = Sequence[str | bytes | int]


class Link:
    """A connection of its own, which gives Redis's answers as they come and never reconnects."""

    def __init__(self, client: redis.Redis, protocol: int) -> None:
        pool = client.connection_pool
        # The pool's upkeep of its connections includes replacing them, which would go unnoticed.
        options = {k: v for k, v in pool.connection_kwargs.items() if "maint" not in k}
        options |= {"protocol": protocol, "health_check_interval": 0}
        self.connection = pool.connection_class(**options)

    def ask(self, *command: str | bytes | int) -> Any:
        self.connection.send_command(*command)
        return self.connection.read_response()

    def ask_all(self, commands: Sequence[Command]) -> Iterator[Any]:
        """In one round trip. The answer is None for a key that is of another kind than asked."""
        self.connection.send_packed_command(self.connection.pack_commands(commands))
        for _ in commands:
            try:
                yield self.connection.read_response()
            except redis.ResponseError as refusal:
                if not str(refusal).startswith("WRONGTYPE"):
                    raise
                yield None

    def close(self) -> None:
        self.connection.disconnect()


class Changes:
    """Uses the broadcast that Redis offers to clients which keep a cache."""

    def __init__(self, link: Link) -> None:
        self._link = link
        self._keys: set[bytes] = set()
        self._flushed = False

    def start(self, client: redis.Redis) -> bool:
        """False if this server will not report changes."""
        try:
            self._link.ask("CLIENT", "TRACKING", "ON", "BCAST", "PREFIX", PREFIX)
        except redis.ResponseError:
            return False
        self._link.connection._parser.set_invalidation_push_handler(self._note)
        try:
            client.set(keys.PROBE, "", px=1000)
        except redis.ResponseError:
            return True  # It is full, or a replica: there is no way to try it out.
        self._link.ask("PING")
        return keys.PROBE.encode() in self._keys

    def take(self) -> set[bytes]:
        """The keys changed since the last call, up to the last answer that Redis gave anybody."""
        # Redis queues its reports before it sends any answer, so they come ahead of this one.
        self._link.ask("PING")
        if self._flushed:
            raise SetupError("Redis was emptied during the backup, so none was made.")
        changed, self._keys = self._keys, set()
        return set(filter(is_backed_up, changed))

    def _note(self, report: list[Any]) -> None:
        _, changed = report
        if changed is None:
            self._flushed = True
        else:
            self._keys.update(changed)


@contextmanager
def watch_changes(client: redis.Redis) -> Iterator[Changes | None]:
    """None if this server will not report them."""
    link = Link(client, protocol=3)
    try:
        changes = Changes(link)
        yield changes if changes.start(client) else None
    finally:
        link.close()
