"""Makes a backup each day, removes the oldest, and leaves word of it and of the disk in Redis."""

import logging
import os
import shutil
import subprocess
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import redis

from tgbot.errors import SetupError
from tgbot.launcher.child import PYTHON, environment_without_settings
from tgbot.launcher.connection import connect
from tgbot.settings import Settings
from tgbot.store.backup import DRAFT_PREFIX
from tgbot.store.entries import PREFIX, is_backed_up
from tgbot.store.upkeep import LastBackup, record_backup, record_free_disk

# A process of its own, so that its memory goes back to the system, and its death is only a failure.
BACKUP = (*PYTHON, "tgbot", "backup")
NAME = "yesnope-%Y-%m-%d.gz"
ANY_NAME = "yesnope-[0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9].gz"

LOOK_EVERY_S = 10
RETRY_S = 3600
MEASURE_DISK_EVERY_S = 600
DRAFT_ABANDONED_S = 3600
REDIS_TIMEOUT_S = 10
STOP_WAIT_S = 2

log = logging.getLogger("yesnope")


class DailyBackups:
    """A backup is due while the folder has none with today's date, in UTC."""

    def __init__(self, settings: Settings, redis_url: str) -> None:
        self._data_dir = settings.data_dir
        self._folder = settings.backup_dir or settings.data_dir / "backups"
        self._keep = settings.backup_keep
        self._redis_url = redis_url
        self._retry_at_s = self._measure_at_s = 0.0
        self._unrecorded: LastBackup | None = None
        self._stopping = threading.Event()

    @contextmanager
    def running(self) -> Iterator[None]:
        """In a thread, so that a slow disk cannot hold up the supervisor."""
        thread = threading.Thread(target=self._run, daemon=True)
        thread.start()
        try:
            yield
        finally:
            self._stopping.set()
            thread.join(STOP_WAIT_S)

    def look(self) -> None:
        """Do what is due. While Redis is away, all waits for the next look."""
        with suppress(SetupError), connect(self._redis_url, REDIS_TIMEOUT_S) as client:
            if self._keep and time.monotonic() >= self._retry_at_s:
                self._back_up_if_due(client)
            if self._unrecorded:
                record_backup(client, self._unrecorded)
                self._unrecorded = None
            if time.monotonic() >= self._measure_at_s:
                if not self._keep:
                    record_backup(client, None)
                self._measure_disk(client)
                self._measure_at_s = time.monotonic() + MEASURE_DISK_EVERY_S

    def _run(self) -> None:
        while not self._stopping.is_set():
            self.look()
            self._stopping.wait(LOOK_EVERY_S)

    def _back_up_if_due(self, client: redis.Redis) -> None:
        path = self._folder / time.strftime(NAME, time.gmtime())
        try:
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            if path.exists() or not any(map(is_backed_up, client.scan_iter(PREFIX + b"*", 1000))):
                return
            self._remove_drafts()
            fault = self._make(path)
            if fault is None:
                self._remove_oldest(path)
        except OSError as error:
            fault = (
                f"Backups cannot be kept in {self._folder}: {error.strerror}. "
                "Set BACKUP_DIR to a folder of your own."
            )
        if self._stopping.is_set() and fault:
            return
        self._unrecorded = LastBackup(time.time_ns() // 1_000_000, fault)
        if fault:
            log.error("The daily backup failed, and is tried again in an hour. %s", fault)
            self._retry_at_s = time.monotonic() + RETRY_S
        else:
            log.info("The daily backup is %s", path)

    def _make(self, path: Path) -> str | None:
        """Returns the fault, if there was one."""
        with subprocess.Popen(
            [*BACKUP, path],
            env=environment_without_settings() | {"REDIS_URL": self._redis_url},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            errors="replace",
            process_group=0,
        ) as process:
            said = None
            while said is None:
                if self._stopping.is_set():
                    process.kill()
                with suppress(subprocess.TimeoutExpired):
                    said = process.communicate(timeout=0.1)[1].strip()
        if process.returncode == os.EX_CONFIG:
            return str(said.rpartition("\n")[2])
        if said:
            log.warning("The backup's process said: %s", said)
        if process.returncode:
            return f"Its process ended with status {process.returncode}. Try `yesnope backup FILE`."
        return None

    def _remove_drafts(self) -> None:
        """A backup that was killed leaves one."""
        for draft in self._folder.glob(f"{DRAFT_PREFIX}*"):
            if time.time() - draft.stat().st_mtime > DRAFT_ABANDONED_S:
                draft.unlink()

    def _remove_oldest(self, newest: Path) -> None:
        """Later dates do not count, so a clock that has fallen back removes no good backup."""
        until_now = sorted(path for path in self._folder.glob(ANY_NAME) if path <= newest)
        for path in until_now[: -self._keep]:
            path.unlink()

    def _measure_disk(self, client: redis.Redis) -> None:
        shares = []
        for folder in self._data_dir, self._folder:
            with suppress(OSError, ZeroDivisionError):
                usage = shutil.disk_usage(folder)
                # As `df` has it: what is reserved for root counts neither way.
                shares.append(usage.free / (usage.used + usage.free))
        if shares:
            record_free_disk(client, min(shares))
