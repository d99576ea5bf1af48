"""Keeps a backup's entries on disk while they are gathered, so that any can still be replaced."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager

import msgspec

from tgbot.errors import SetupError
from tgbot.store import keys
from tgbot.store.entries import Entry, to_bytes, to_json

WAKES_A_PIECE = 1000


class Spool:
    """Holds whole entries, and may hold the wake-ups apart, one by one."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        database.executescript("""
            PRAGMA journal_mode = OFF;
            CREATE TABLE entries (key BLOB PRIMARY KEY, line BLOB);
            CREATE TABLE wakes (name BLOB PRIMARY KEY, score BLOB) WITHOUT ROWID;
        """)

    def __len__(self) -> int:
        """The number of keys."""
        query = "SELECT count(*) + EXISTS (SELECT 1 FROM wakes) FROM entries"
        return int(self._database.execute(query).fetchone()[0])

    def put(self, entry: Entry) -> None:
        row = to_bytes(entry.key), entry.line()
        self._database.execute("REPLACE INTO entries VALUES (?, ?)", row)

    def drop(self, key: bytes) -> None:
        self._database.execute("DELETE FROM entries WHERE key = ?", [key])

    def put_wakes(self, scores: Iterable[tuple[bytes, bytes | None]]) -> None:
        """A name with no score is dropped."""
        for name, score in scores:
            if score is None:
                self._database.execute("DELETE FROM wakes WHERE name = ?", [name])
            else:
                self._database.execute("REPLACE INTO wakes VALUES (?, ?)", [name, score])

    def text(self) -> Iterator[bytes]:
        """The lines of all entries. That of the wake-ups is long, and comes in pieces."""
        for (line,) in self._database.execute("SELECT line FROM entries ORDER BY key"):
            yield line
        head, tail = Entry(keys.WAKE, "zset", None, []).line().split(b"[]")
        wakes, before = self._database.execute("SELECT score, name FROM wakes"), head + b"["
        while rows := wakes.fetchmany(WAKES_A_PIECE):
            yield before + msgspec.json.encode([to_json(v) for row in rows for v in row])[1:-1]
            before = b","
        if before == b",":
            yield b"]" + tail


@contextmanager
def open_spool() -> Iterator[Spool]:
    """A database with no name is a private temporary file, which goes even if this is killed."""
    try:
        with closing(sqlite3.connect("")) as database:
            yield Spool(database)
    except sqlite3.OperationalError as error:
        raise SetupError(
            f"The backup's temporary file cannot be written: {error}. "
            "Set TMPDIR to a folder with room for Redis's data."
        ) from None
