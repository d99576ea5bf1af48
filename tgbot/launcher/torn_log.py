"""Mends what a power cut leaves at the end of Redis's append-only file.

A file's new size can reach the disk before its new content, which then reads as zeros. Redis drops
a last record that is merely short, but it stops at zeros, or takes them for a part of a value.
Every whole record ends in a line break, and none is confirmed before it is whole on disk. So the
zeros at the end can go, and Redis deals with what is left.
"""

import logging
import os
import shutil
import time
from mmap import ACCESS_READ, mmap
from pathlib import Path
from typing import BinaryIO

from tgbot.errors import SetupError

COPY_PREFIX = "torn-"
COPY_KEPT_S = 7 * 24 * 60 * 60
BLOCK_BYTES = 64 * 1024

log = logging.getLogger("yesnope")


def cut_torn_tail(folder: Path) -> None:
    """`folder` is that of a Redis that is not running."""
    path = _newest_log(folder)
    if not path.is_file():
        return
    copy = folder / f"{COPY_PREFIX}{time.time_ns()}-{path.name}"
    try:
        with path.open("r+b") as file:
            size = file.seek(0, os.SEEK_END)
            end = _end_of_content(file, size)
            if end == size or _is_only_a_snapshot(file, size):
                return
            _copy(file, copy)
            file.truncate(end)
            os.fsync(file.fileno())
    except OSError as error:
        raise SetupError(
            f"{path} cannot be checked and mended: {error.strerror}. "
            "See that it is yours, and that its disk has room for a copy."
        ) from None
    log.warning(
        "Redis's log ended in %d zeros, as after a power cut. They are cut off, and the log as it "
        "was is kept for a week, as %s",
        size - end,
        copy,
    )


def ends_in_open_transaction(folder: Path) -> bool:
    """Redis drops a command that is cut short, but not the transaction in which it stood.

    That would swallow the moves that are written next. Only a second start drops it too.
    """
    path = _newest_log(folder)
    if not path.is_file() or not path.stat().st_size:
        return False
    with path.open("rb") as file, mmap(file.fileno(), 0, access=ACCESS_READ) as content:
        return content.rfind(b"*1\r\n$5\r\nMULTI\r\n") > content.rfind(b"*1\r\n$4\r\nEXEC\r\n")


def remove_old_copies(folder: Path) -> None:
    """They hold secrets that may since have been erased."""
    for copy in folder.glob(f"{COPY_PREFIX}*"):
        if time.time() - copy.stat().st_mtime >= COPY_KEPT_S:
            copy.unlink()


def _newest_log(folder: Path) -> Path:
    """From Redis 7 on, the log is several files, and the last line of a manifest names the last."""
    parts = folder / "appendonlydir"
    try:
        _, name, *_ = (parts / "appendonly.aof.manifest").read_bytes().splitlines()[-1].split()
    except (OSError, IndexError, ValueError):
        return folder / "appendonly.aof"
    return parts / name.decode(errors="replace")


def _end_of_content(file: BinaryIO, end: int) -> int:
    while end:
        start = file.seek(max(0, end - BLOCK_BYTES))
        if content := file.read(end - start).rstrip(b"\0"):
            return start + len(content)
        end = start
    return 0


def _is_only_a_snapshot(file: BinaryIO, size: int) -> bool:
    """Before Redis 7, a freshly rewritten log ends in 0xFF and any eight bytes of checksum."""
    file.seek(0)
    if not file.read(6).startswith((b"REDIS", b"VALKEY")):
        return False
    file.seek(max(0, size - 9))
    return file.read(1) == b"\xff"


def _copy(file: BinaryIO, path: Path) -> None:
    file.seek(0)
    try:
        with path.open("wb") as copy:
            shutil.copyfileobj(file, copy)
            copy.flush()
            os.fsync(copy.fileno())
    except OSError:
        path.unlink(missing_ok=True)
        raise
