"""The data folder: private to its owner, and used by one `yesnope` at a time."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from tgbot.errors import SetupError


class FolderInUse(SetupError):
    """Another `yesnope` has claimed the folder."""


def make_private(folder: Path) -> None:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        folder.chmod(0o700)
    except OSError as error:
        raise _unusable(folder, error) from None


@contextmanager
def claim(folder: Path) -> Iterator[None]:
    """Hold the folder's lock. The system frees it when this process ends, so none is ever stale."""
    make_private(folder)
    with open_lock(folder / "yesnope.lock") as lock:
        if not try_lock(lock):
            lock.seek(0)
            raise FolderInUse(
                f"yesnope is already running in {folder}, as process {lock.read() or 'unknown'}. "
                "Stop it first, or set another DATA_DIR."
            )
        try:
            lock.truncate(0)
            os.write(lock.fileno(), str(os.getpid()).encode())
        except OSError as error:
            raise _unusable(folder, error) from None
        yield


def open_lock(path: Path) -> TextIO:
    try:
        return path.open("a+")
    except OSError as error:
        raise _unusable(path.parent, error) from None


def try_lock(lock: TextIO) -> bool:
    try:
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


def _unusable(folder: Path, error: OSError) -> SetupError:
    return SetupError(
        f"Data cannot be kept in {folder}: {error.strerror}. Set DATA_DIR to a folder of your own."
    )
