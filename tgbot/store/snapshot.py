"""Reads all of the bot's data as it is at one moment, while games go on.

A small Redis is read by one script. A large one is copied a few keys at a time, while Redis
reports each key that changes. Those are copied again, in rounds that grow ever shorter, until a
round passes in which nothing has changed. Every copy then equals its key, and that is the moment.
If play is too busy for such a lull, Redis is asked to hold back writes for a tenth of a second.

The wake-ups are one key that nearly every move changes, with a member for each game, group and
person. When they are many, reading them whole would stall Redis, so each is copied again with the
document that it names. Without its document, a wake-up changes only by being put off for a retry,
which is harmless, or when the clock is set back, after which they are all copied again.
"""

import logging
import time
from collections.abc import Collection, Iterator
from contextlib import closing, contextmanager, suppress
from typing import Any, cast

import redis

from tgbot.errors import SetupError
from tgbot.store import keys
from tgbot.store.changes import Changes, Link, watch_changes
from tgbot.store.entries import PREFIX, Entry, is_backed_up
from tgbot.store.restore import require_whole
from tgbot.store.spool import Spool, open_spool

# So many keys, or wake-ups, are read in one step without a wait that anybody would notice.
FEW = 2000
BATCH = 200
CATCH_UP_S = 300
PAUSE_MS = 100
PAUSE_EVERY_S = 2

DOC, WAKE, SETBACK = keys.DOC.encode(), keys.WAKE.encode(), keys.SETBACK.encode()

READERS = {
    b"string": ("MGET",),
    b"hash": ("HGETALL",),
    b"list": ("LRANGE", 0, -1),
    b"set": ("SMEMBERS",),
    b"zset": ("ZRANGE", 0, -1, "WITHSCORES"),
}

ONE_STEP = """
local readers = {
  string = {'MGET'}, hash = {'HGETALL'}, list = {'LRANGE', 0, -1}, set = {'SMEMBERS'},
  zset = {'ZRANGE', 0, -1, 'WITHSCORES'},
}
local rows = {}
for i, key in ipairs(redis.call('KEYS', 'yn:*')) do
  local kind = redis.call('TYPE', key).ok
  local reader = readers[kind]
  local items = reader and redis.call(reader[1], key, unpack(reader, 2)) or {}
  rows[i] = {key, kind, redis.call('PTTL', key), items}
end
return rows
"""

log = logging.getLogger(__name__)


@contextmanager
def snapshot(client: redis.Redis) -> Iterator[Spool]:
    require_whole(client)
    size = client.dbsize()
    with open_spool(size) as spool:
        if size <= FEW or not _copy_gradually(client, spool):
            for entry in read_in_one_step(client):
                spool.put(entry)
        if not any(spool.text()):
            # Most likely the wrong Redis, and an empty backup would replace a good one.
            raise SetupError("This Redis holds no data of yesnope's. Check REDIS_URL and DATA_DIR.")
        yield spool


def read_in_one_step(client: redis.Redis) -> list[Entry]:
    """Redis answers nobody else meanwhile."""
    entries = []
    for key, kind, pttl, items in cast(list[Any], client.eval(ONE_STEP, 0)):
        if is_backed_up(key):
            _require_known(key, kind)
            entries.append(_entry(key, kind, pttl, items))
    return entries


def _copy_gradually(client: redis.Redis, spool: Spool) -> bool:
    """False, with nothing copied, if this Redis does not allow it."""
    with watch_changes(client) as changes, closing(Link(client, protocol=2)) as link:
        if changes is None:
            log.warning("This Redis has no CLIENT TRACKING, so games wait while it is read.")
            return False
        copier = Copier(link, changes, spool)
        copier.catch_up(copier.copy_all())
    return True


class Copier:
    def __init__(self, link: Link, changes: Changes, spool: Spool) -> None:
        self._link = link
        self._changes = changes
        self._spool = spool
        self._wakes_apart = link.ask("ZCARD", WAKE) > FEW

    def copy_all(self) -> set[bytes]:
        """Returns the keys that changed meanwhile."""
        changed = set()
        for found in self._pages(["SCAN"], ["MATCH", PREFIX + b"*"]):
            self._copy(list(filter(is_backed_up, found)))
            changed |= self._changed()
        return changed | self._copy_all_wakes()

    def catch_up(self, changed: set[bytes]) -> None:
        give_up_at_s = time.monotonic() + CATCH_UP_S
        pause_at_s = time.monotonic() + PAUSE_EVERY_S
        while changed:
            if time.monotonic() > give_up_at_s:
                raise SetupError(
                    "The data changes faster than the backup can follow, so none was made. "
                    "Run it on a machine near Redis, or at a quieter hour."
                )
            if time.monotonic() > pause_at_s:
                # The pause only makes a lull likely. It ends by itself, and may be forbidden.
                with suppress(redis.ResponseError):
                    self._link.ask("CLIENT", "PAUSE", PAUSE_MS, "WRITE")
                pause_at_s = time.monotonic() + PAUSE_EVERY_S
            waiting = list(changed)
            for start in range(0, len(waiting), BATCH):
                self._copy(waiting[start : start + BATCH])
                self._copy_wakes_of(waiting[start : start + BATCH])
            changed = self._copy_all_wakes() if SETBACK in changed else set()
            changed |= self._changed()

    def _changed(self) -> set[bytes]:
        return self._changes.take() - ({WAKE} if self._wakes_apart else set())

    def _pages(self, command: list[Any], options: list[Any]) -> Iterator[list[bytes]]:
        cursor = None
        while cursor != b"0":
            cursor, found = self._link.ask(*command, cursor or 0, *options, "COUNT", BATCH)
            yield found

    def _copy(self, batch: Collection[bytes]) -> None:
        """A key that changes between these two round trips is reported, and so copied again."""
        batch = [key for key in batch if not (self._wakes_apart and key == WAKE)]
        kinds, reads = {}, []
        for key, kind in zip(batch, self._link.ask_all([("TYPE", k) for k in batch]), strict=True):
            if kind == b"none":
                self._spool.drop(key)
                continue
            _require_known(key, kind)
            kinds[key] = kind
            command, *options = READERS[kind]
            reads += [("PTTL", key), (command, key, *options)]
        answers = self._link.ask_all(reads)
        for (key, kind), pttl, items in zip(kinds.items(), answers, answers, strict=True):
            if items and items != [None]:
                self._spool.put(_entry(key, kind, pttl, items))
            else:
                self._spool.drop(key)

    def _copy_all_wakes(self) -> set[bytes]:
        """Returns the keys that changed meanwhile."""
        changed = set()
        if self._wakes_apart:
            for found in self._pages(["ZSCAN", WAKE], []):
                self._spool.put_wakes(zip(found[::2], found[1::2], strict=True))
                changed |= self._changed()
        return changed

    def _copy_wakes_of(self, batch: Collection[bytes]) -> None:
        names = [key.removeprefix(DOC) for key in batch if key.startswith(DOC)]
        if self._wakes_apart and names:
            self._spool.put_wakes(zip(names, self._link.ask("ZMSCORE", WAKE, *names), strict=True))


def _require_known(key: bytes, kind: bytes) -> None:
    if kind not in READERS:
        name = key.decode(errors="replace")
        raise redis.ResponseError(f"a backup cannot hold the {kind.decode()} {name}")


def _entry(key: bytes, kind: bytes, pttl: int, items: list[bytes]) -> Entry:
    if kind == b"zset":
        # Redis gives the member first, and takes the score first.
        items[::2], items[1::2] = items[1::2], items[::2]
    return Entry.of(key, kind, pttl, items)
