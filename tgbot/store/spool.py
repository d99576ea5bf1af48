"""Keeps a backup's entries on disk while they are gathered, so that any can still be replaced."""

import gzip
import os
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import IO

import msgspec

from tgbot.errors import SetupError
from tgbot.store import keys
from tgbot.store.entries import Entry, to_bytes, to_json

BLOCK_BYTES = 256 * 1024
# Redis's own sync waits for whatever else is on its way to the same disk, so little may pile up.
SYNC_EVERY_BYTES = 16 * 1024 * 1024
WAKES_A_PIECE = 1000


class Journal:
    """A mapping that only ever appends to its file, in packed blocks. A key's last value counts.

    To remember every key would take too much memory. So each sets one bit, chosen by its hash,
    and only a key whose bit was set before is remembered, with the place of its last value.
    """

    def __init__(self, file: IO[bytes], expected_keys: int) -> None:
        self._file = file
        self._bits = bytearray(8 * expected_keys + 1024)
        self._last_place: dict[bytes, int | None] = {}
        self._places = 0
        self._block: list[tuple[int, bytes, bytes]] = []
        self._block_bytes = self._unsynced_bytes = 0
        self._block_sizes: list[int] = []

    def put(self, key: bytes, value: bytes) -> None:
        self._places += 1
        byte, bit = divmod(hash(key) % (8 * len(self._bits)), 8)
        if self._bits[byte] & 1 << bit or key in self._last_place:
            self._last_place[key] = self._places
        self._bits[byte] |= 1 << bit
        self._block.append((self._places, key, value))
        self._block_bytes += len(key) + len(value)
        if self._block_bytes >= BLOCK_BYTES:
            self._write_block()

    def drop(self, key: bytes) -> None:
        self._last_place[key] = None

    def items(self) -> Iterator[tuple[bytes, bytes]]:
        for block in self._blocks():
            for place, key, value in block:
                if self._last_place.get(key, place) == place:
                    yield key, value

    def _blocks(self) -> Iterator[list[tuple[int, bytes, bytes]]]:
        offset = 0
        for size in self._block_sizes:
            yield msgspec.msgpack.decode(
                gzip.decompress(os.pread(self._file.fileno(), size, offset))
            )
            offset += size
        yield self._block

    def _write_block(self) -> None:
        packed = gzip.compress(msgspec.msgpack.encode(self._block), compresslevel=1)
        self._unsynced_bytes += self._block_bytes
        self._block, self._block_bytes = [], 0
        self._block_sizes.append(len(packed))
        try:
            # Unbuffered, or closing the file on a full disk would fail a second time.
            while packed:
                packed = packed[os.write(self._file.fileno(), packed) :]
            if self._unsynced_bytes >= SYNC_EVERY_BYTES:
                os.fsync(self._file.fileno())
                self._unsynced_bytes = 0
        except OSError as error:
            raise SetupError(
                f"The backup's temporary file cannot be written: {error.strerror}. "
                "Set TMPDIR to a folder with more room."
            ) from None


class Spool:
    """Holds whole entries, and may hold the wake-ups apart, one by one."""

    def __init__(self, entries: Journal, wakes: Journal) -> None:
        self._entries = entries
        self._wakes = wakes

    def put(self, entry: Entry) -> None:
        self._entries.put(to_bytes(entry.key), entry.line())

    def drop(self, key: bytes) -> None:
        self._entries.drop(key)

    def put_wakes(self, scores: Iterable[tuple[bytes, bytes | None]]) -> None:
        """A name with no score is dropped."""
        for name, score in scores:
            if score is None:
                self._wakes.drop(name)
            else:
                self._wakes.put(name, score)

    def text(self) -> Iterator[bytes]:
        """The lines of all entries. That of the wake-ups is long, and comes in pieces."""
        for _, line in self._entries.items():
            yield line
        head, tail = Entry(keys.WAKE, "zset", None, []).line().split(b"[]")
        wakes, before = self._wakes.items(), head + b"["
        while piece := list(islice(wakes, WAKES_A_PIECE)):
            items = [to_json(item) for name, score in piece for item in (score, name)]
            yield before + msgspec.json.encode(items)[1:-1]
            before = b","
        if before == b",":
            yield b"]" + tail


@contextmanager
def open_spool(expected_keys: int) -> Iterator[Spool]:
    """Its files are private and have no name, so they go even if this process is killed."""
    with tempfile.TemporaryFile() as entries, tempfile.TemporaryFile() as wakes:
        yield Spool(Journal(entries, expected_keys), Journal(wakes, expected_keys))
