"""The backup file: `snapshot.py` reads its content from Redis, and `restore.py` puts it back.

A backup is gzipped JSON lines: a `Header`, then an `Entry` for each key. It holds plain values
and no `DUMP` payloads, so any version of Redis or Valkey can load it. RQ's keys are left out:
the clock enqueues whatever is due again.
"""

import gzip
import hashlib
import io
import os
import shutil
import tempfile
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, Literal

import msgspec
import redis

from tgbot.errors import SetupError
from tgbot.store.entries import PREFIX, Binary, Entry, to_bytes
from tgbot.store.formats import FORMAT
from tgbot.store.restore import load_snapshot
from tgbot.store.snapshot import snapshot
from tgbot.store.spool import SYNC_EVERY_BYTES

__all__ = [
    "DRAFT_PREFIX",
    "Backup",
    "Binary",
    "Entry",
    "Header",
    "load_snapshot",
    "open_backup",
    "read_backup",
    "save",
    "take_snapshot",
    "write_backup",
]

DRAFT_PREFIX = ".yesnope-"
LONGEST_HEADER_BYTES = 1024


class Header(msgspec.Struct, frozen=True):
    application: Literal["yesnope"]
    format: int
    sha256: str
    """Of all the lines that follow."""


def save(client: redis.Redis, target: Path | IO[bytes]) -> int:
    """Back up to a file or a stream, with little in memory. Returns the number of keys."""
    with _writing(target) as file, snapshot(client) as spool:
        return _write(file, spool.text, syncs=isinstance(target, Path))


def take_snapshot(client: redis.Redis) -> list[Entry]:
    """Every key of the bot's, as it was at one moment, all in memory."""
    with snapshot(client) as spool:
        entries = msgspec.json.Decoder(Entry).decode_lines(b"".join(spool.text()))
    return sorted(entries, key=lambda entry: to_bytes(entry.key))


def write_backup(path: Path, entries: Sequence[Entry]) -> None:
    with _writing(path) as file:
        _write(file, lambda: map(Entry.line, entries), syncs=True)


class Backup:
    """The entries of a file. Going through them raises at a fault, by the end at the latest."""

    def __init__(self, file: IO[bytes], name: object) -> None:
        self._file = file
        self._name = name
        self.keys = sum(1 for _ in self)

    def __iter__(self) -> Iterator[Entry]:
        name, digest, decode = self._name, hashlib.sha256(), msgspec.json.Decoder(Entry).decode
        damaged = SetupError(f"{name} is damaged, or is not a yesnope backup. Try another copy.")
        try:
            self._file.seek(0)
            with gzip.open(self._file) as lines:
                header = msgspec.json.decode(lines.readline(LONGEST_HEADER_BYTES), type=Header)
                if header.format > FORMAT:
                    raise SetupError(
                        f"{name} is of format {header.format}, and this yesnope reads up to "
                        f"{FORMAT}. Upgrade yesnope, then restore it."
                    )
                for line in lines:
                    digest.update(line)
                    entry = decode(line)
                    if not to_bytes(entry.key).startswith(PREFIX):
                        raise damaged
                    yield entry
        except (gzip.BadGzipFile, zlib.error, EOFError, UnicodeError, msgspec.DecodeError):
            raise damaged from None
        if digest.hexdigest() != header.sha256:
            raise damaged


@contextmanager
def open_backup(source: Path | IO[bytes]) -> Iterator[Backup]:
    """Entered only for a backup that is whole, and of a format that this version can read."""
    name = source if isinstance(source, Path) else "Standard input"
    with ExitStack() as files:
        try:
            file = files.enter_context(source.open("rb")) if isinstance(source, Path) else source
            if not file.seekable():
                pipe, file = file, files.enter_context(tempfile.TemporaryFile())
                shutil.copyfileobj(pipe, file)
            backup = Backup(file, name)
        except OSError as error:
            raise SetupError(f"{name} cannot be read: {error.strerror}. Check the path.") from None
        yield backup


def read_backup(path: Path) -> list[Entry]:
    with open_backup(path) as backup:
        return list(backup)


def _write(file: IO[bytes], text: Callable[[], Iterable[bytes]], *, syncs: bool) -> int:
    """Goes through the text twice, since its checksum stands before it. Returns its lines."""
    digest, lines, unsynced_bytes = hashlib.sha256(), 0, 0
    for piece in text():
        digest.update(piece)
        lines += piece.endswith(b"\n")
    with io.BufferedWriter(gzip.GzipFile("", "wb", 6, file), 64 * 1024) as packed:
        packed.write(msgspec.json.encode(Header("yesnope", FORMAT, digest.hexdigest())) + b"\n")
        for piece in text():
            unsynced_bytes += packed.write(piece)
            if syncs and unsynced_bytes >= SYNC_EVERY_BYTES:
                os.fsync(file.fileno())
                unsynced_bytes = 0
    file.flush()
    return lines


@contextmanager
def _writing(target: Path | IO[bytes]) -> Iterator[IO[bytes]]:
    try:
        if not isinstance(target, Path):
            yield target
        elif target.exists() and not target.is_file():
            raise SetupError(f"{target} is not a plain file. Name one, such as yesnope-backup.gz.")
        else:
            with _replacing(target.resolve()) as file:
                yield file
    except OSError as error:
        name = target if isinstance(target, Path) else "Standard output"
        raise SetupError(
            f"{name} cannot be written: {error.strerror}. Try another place."
        ) from None


@contextmanager
def _replacing(path: Path) -> Iterator[IO[bytes]]:
    """Replace the file in one step, with one that only its owner can read."""
    descriptor, name = tempfile.mkstemp(dir=path.parent, prefix=DRAFT_PREFIX)  # Mode 0600.
    draft = Path(name)
    try:
        with os.fdopen(descriptor, "wb") as file:
            yield file
            os.fsync(descriptor)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    # The new name is on disk only once its folder is.
    folder = os.open(path.parent, os.O_RDONLY)
    try:
        os.fsync(folder)
    finally:
        os.close(folder)
