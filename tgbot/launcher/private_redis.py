"""The Redis that `yesnope` runs for itself when there is no `REDIS_URL`."""

import hashlib
import logging
import os
import shutil
import stat
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import TextIO
from urllib.parse import quote

from tgbot.errors import SetupError
from tgbot.launcher import redis_program
from tgbot.launcher.child import Child, environment_without_settings
from tgbot.launcher.connection import answers, connect, require_answer
from tgbot.launcher.folder import FolderInUse, claim, make_private, open_lock, try_lock
from tgbot.launcher.torn_log import cut_torn_tail, ends_in_open_transaction, remove_old_copies
from tgbot.settings import Settings

LONGEST_SOCKET_PATH_BYTES = 100  # The system's limit is 104 on macOS and 108 on Linux.
REWRITE_EVERY_S = 24 * 60 * 60
REWRITE_RETRY_S = 60
ORPHAN_WAIT_S = 30
POLL_S = 0.01

OPTIONS = {
    "port": "0",
    "unixsocketperm": "600",
    "appendonly": "yes",
    "appendfsync": "always",
    # A command that a crash cut short was never confirmed to anybody.
    "aof-load-truncated": "yes",
    # A snapshot would be a second copy in which erased secrets live on.
    "save": "",
    "logfile": "redis.log",
}

log = logging.getLogger("yesnope")


class Server(Child):
    """Mends its log before every start, since a crash of Redis alone can tear it too."""

    def start(self) -> None:
        assert self.cwd
        cut_torn_tail(self.cwd)
        if ends_in_open_transaction(self.cwd):
            # The first of two starts is on another socket, so that no bot can write yet.
            socket = _socket_path(self.cwd).with_suffix(".mend")
            command = [*self.command, "--unixsocket", str(socket)]
            first = Child(self.name, command, self.env, self.cwd, self.pass_fds)
            try:
                first.start()
                _comes_up(first, _url(socket))
            finally:
                first.stop()
        super().start()


class PrivateRedis:
    """Keeps its files in `redis/` under a data folder, and listens on a Unix socket only."""

    def __init__(self, data_dir: Path) -> None:
        self.folder = data_dir.resolve() / "redis"
        self.socket = _socket_path(self.folder)
        self.url = _url(self.socket)
        self._rewrite_at_s = 0.0

    @contextmanager
    def running(self, *, emptied: bool = False) -> Iterator[Child]:
        """Start it, and wait until it has loaded its data. The caller has claimed the folder."""
        command = [redis_program.find_or_install(), "--unixsocket", str(self.socket)]
        for option, value in OPTIONS.items():
            command += [f"--{option}", value]
        make_private(self.folder)
        # The server inherits this lock, so two can never write the same files.
        with open_lock(self.folder / "redis.lock") as lock:
            self._take_over(lock)
            (self.folder / OPTIONS["logfile"]).unlink(missing_ok=True)
            if emptied:
                (self.folder / "appendonly.aof").unlink(missing_ok=True)  # Before Redis 7.
                shutil.rmtree(self.folder / "appendonlydir", ignore_errors=True)
            # Redis quits at a locale that is not installed, as one sent over SSH may not be.
            env = environment_without_settings() | {"LC_ALL": "C"}
            server = Server("Redis server", command, env, self.folder, pass_fds=[lock.fileno()])
            try:
                server.start()
                if not _comes_up(server, self.url):
                    raise SetupError(
                        f"Redis did not start; {self.folder / OPTIONS['logfile']} says why. If its "
                        "data is damaged, run `yesnope restore FILE` with a new DATA_DIR."
                    )
                yield server
            finally:
                server.stop()

    def rewrite_when_due(self) -> None:
        """Rewrite the append-only file at start and daily, so erased secrets leave the disk."""
        now_s = time.time()  # A monotonic clock stands still while a laptop sleeps.
        if now_s < self._rewrite_at_s:
            return
        with suppress(OSError):
            remove_old_copies(self.folder)
        try:
            with connect(self.url) as client:
                client.bgrewriteaof()
            self._rewrite_at_s = now_s + REWRITE_EVERY_S
        except SetupError as error:
            log.warning("The append-only file will be rewritten later. %s", error)
            self._rewrite_at_s = now_s + REWRITE_RETRY_S

    def _take_over(self, lock: TextIO) -> None:
        """Take the lock, stopping any server that an earlier run left behind."""
        give_up_at_s = time.monotonic() + ORPHAN_WAIT_S
        while not try_lock(lock):
            if time.monotonic() > give_up_at_s:
                raise SetupError(f"An earlier Redis still uses {self.folder}. Stop it first.")
            with suppress(SetupError), connect(self.url) as client:
                client.shutdown()
            time.sleep(POLL_S)


def _comes_up(server: Child, url: str) -> bool:
    """Waits until it has loaded its data, or has ended."""
    while not answers(url):
        if server.exit_code is not None:
            return False
        time.sleep(POLL_S)
    return True


def running_redis_url(settings: Settings) -> str:
    """`REDIS_URL`, or else the address of the private Redis that a `yesnope` is running."""
    if settings.redis_url:
        return settings.redis_url
    url = PrivateRedis(settings.data_dir).url
    if not answers(url):
        raise SetupError(
            f"REDIS_URL is not set, and no Redis is running in {settings.data_dir}. "
            "Set it, or run `yesnope`, which starts Redis, the bot and the worker."
        )
    return url


@contextmanager
def borrowed_redis_url(settings: Settings) -> Iterator[str]:
    """Like `running_redis_url`, but starts the private Redis for the moment if it is stopped."""
    if settings.redis_url:
        require_answer(settings.redis_url)
        yield settings.redis_url
        return
    private = PrivateRedis(settings.data_dir)
    with ExitStack() as stack:
        try:
            stack.enter_context(claim(settings.data_dir))
        except FolderInUse:
            require_answer(private.url)
        else:
            stack.enter_context(private.running())
        yield private.url


def _url(socket: Path) -> str:
    return f"unix://{quote(str(socket))}"


def _socket_path(folder: Path) -> Path:
    socket = folder / "redis.sock"
    if len(bytes(socket)) <= LONGEST_SOCKET_PATH_BYTES:
        return socket
    # Not TMPDIR, which may be long too, and differs between a service and a shell.
    shelter = Path(f"/tmp/yesnope-{os.getuid()}")
    with suppress(OSError):
        shelter.mkdir(mode=0o700, exist_ok=True)
        found = shelter.lstat()
        if found.st_uid == os.getuid() and found.st_mode & 0o170777 == stat.S_IFDIR | 0o700:
            return shelter / f"{hashlib.sha256(bytes(folder)).hexdigest()[:16]}.sock"
    raise SetupError(
        f"DATA_DIR is too long a path for a socket, and {shelter} is not a private folder of "
        "yours. Set a shorter DATA_DIR."
    )
