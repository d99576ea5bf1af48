"""What Redis really stored, in order, read from its append-only file."""

from dataclasses import dataclass, field

import hiredis

from tgbot.store import keys


@dataclass
class Commit:
    """The effects of one script."""

    update_id: int | None = None
    # The JSON of each document written, by name. None if it was deleted.
    documents: dict[str, bytes | None] = field(default_factory=dict)
    # The latest heartbeat. Nothing is committed more than three seconds after one.
    beat_ms: int = 0
    end: int = 0  # its place in the file


class Journal:
    def __init__(self, folder):
        # Redis 7 keeps the file in a folder.
        (self._path,) = [*folder.glob("appendonly.aof"), *folder.glob("*/*.incr.aof")]
        self._read = 0
        self._beat_ms = 0

    @property
    def size(self):
        """Redis writes before it replies, so this covers all that anybody has been told."""
        return self._path.stat().st_size

    def new_commits(self):
        """A transaction that lacks its end is left for later: a restart may cut it off."""
        reader, end = hiredis.Reader(), self._read
        with self._path.open("rb") as file:
            file.seek(end)
            reader.feed(file.read())
        transaction = []
        while command := reader.gets():
            end += len(hiredis.pack_command(tuple(command)))
            transaction.append(command)
            if transaction[0][0].upper() != b"MULTI" or command[0].upper() == b"EXEC":
                commit, transaction, self._read = self._commit(transaction, end), [], end
                if commit.update_id or commit.documents:
                    yield commit

    def _commit(self, commands, end):
        commit = Commit(end=end)
        for verb, *arguments in commands:
            key = arguments[0].decode() if arguments else ""
            match verb.upper():
                case b"SET" if key.startswith(keys.SEEN):
                    commit.update_id = int(key.rpartition(":")[2])
                case b"HSET" if key.startswith(keys.DOC):
                    fields = dict(zip(arguments[1::2], arguments[2::2], strict=True))
                    commit.documents[key.removeprefix(keys.DOC)] = fields[b"d"]
                case b"DEL" | b"RENAME" if key.startswith(keys.DOC):
                    commit.documents[key.removeprefix(keys.DOC)] = None
                case b"SET" if key == keys.HEARTBEAT:
                    self._beat_ms = int(arguments[1])
                case b"INCRBY" if key == keys.HEARTBEAT:
                    self._beat_ms += int(arguments[1])
        commit.beat_ms = self._beat_ms
        return commit
