"""Notices when the private Redis's files are deleted from under it.

Redis itself would carry on, confirming moves that it writes to a file which no longer has a name.
"""

import logging
import os
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import redis

from tgbot.errors import SetupError
from tgbot.launcher.child import Child
from tgbot.launcher.connection import open_client
from tgbot.launcher.folder import make_private
from tgbot.launcher.private_redis import PrivateRedis
from tgbot.store.backup import write_backup
from tgbot.store.snapshot import read_in_one_step

CHECK_EVERY_S = 0.5
READ_TIMEOUT_S = 600

log = logging.getLogger("yesnope")


class DataWatch:
    """Holds a connection, since no new one can be made once the socket has gone."""

    def __init__(
        self, private: PrivateRedis, server: Child, users: Sequence[Child], *, rescues: bool = True
    ) -> None:
        self._private = private
        self._server = server
        self._users = users
        self._rescues = rescues
        self._folder_was = private.folder.stat()
        self._client = open_client(private.url)
        self._check_at_s = 0.0

    def check(self) -> None:
        """A chore for the supervisor. Raises a `SetupError` if moves can no longer be stored."""
        if time.monotonic() < self._check_at_s:
            return
        self._check_at_s = time.monotonic() + CHECK_EVERY_S
        if self._redis_answers() and not self._private.socket.exists():
            # If the whole folder is being deleted, a restart would lose what is in memory.
            time.sleep(CHECK_EVERY_S)
            if self._files_are_there() and self._redis_answers():
                log.warning("Redis's socket %s was deleted; restarting it", self._private.socket)
                with suppress(OSError):
                    self._private.socket.parent.mkdir(mode=0o700, exist_ok=True)
                self._server.stop()
        if not self._files_are_there():
            data_dir = self._private.folder.parent
            advice = self._rescue(data_dir) if self._rescues else "Start it again."
            raise SetupError(
                f"Redis's files in DATA_DIR ({data_dir}) were deleted or moved, so no move can be "
                f"stored, and yesnope has stopped. {advice}"
            )

    def close(self) -> None:
        self._client.close()

    def _redis_answers(self) -> bool:
        """This also replaces the connection after a restart of Redis."""
        try:
            return bool(self._client.ping())
        except redis.RedisError:
            return False

    def _files_are_there(self) -> bool:
        folder = self._private.folder
        try:
            is_same = os.path.samestat(folder.stat(), self._folder_was)
            return is_same and any(folder.rglob("appendonly*.aof"))
        except OSError as error:
            # Any other fault, such as too many open files, says nothing of them.
            return not isinstance(error, FileNotFoundError | NotADirectoryError)

    def _rescue(self, data_dir: Path) -> str:
        """Save what Redis has in memory, which may be the only copy left. Returns the advice."""
        for user in reversed(self._users):
            user.stop()
        path = data_dir / time.strftime("rescued-%Y-%m-%d-%H%M%S.gz")
        with suppress(redis.RedisError, SetupError):
            assert self._client.connection
            self._client.connection.update_current_socket_timeout(READ_TIMEOUT_S)
            if entries := read_in_one_step(self._client):
                make_private(data_dir)
                write_backup(path, entries)
                return f"The games were saved from memory: run `yesnope restore {path}`."
        return "Put them back, or restore a backup, or start again with no games."
