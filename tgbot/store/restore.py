"""Loads a backup into an empty Redis, a batch at a time, so that its size does not matter.

From the first batch to the last, the key `RESTORING` marks the data as half there. A restore that
fails removes what it wrote. If it is killed instead, the mark stays: no bot starts on that data,
and the next restore clears it away.
"""

import secrets
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice

import redis

from tgbot.errors import SetupError
from tgbot.store import keys
from tgbot.store.entries import PREFIX, Entry, is_backed_up, to_bytes

BATCH_BYTES = 256 * 1024
# Lua passes a few thousand arguments at most. An even number keeps pairs together.
ITEMS_A_PIECE = 1000
KEYS_A_PAGE = 1000
OCCUPIED = (
    "This Redis already holds data, so nothing was restored. Stop the bot, then set "
    "DATA_DIR to a new folder, or REDIS_URL to an empty database."
)

# KEYS[1] is the mark, and ARGV[1] its token. Each further argument is a piece of an entry, as
# length-prefixed strings: key, kind, time to live, then the items.
WRITE = """
if redis.call('GET', KEYS[1]) ~= ARGV[1] then
  return redis.error_reply('ERR another restore has taken over')
end
local writers = {string = 'SET', hash = 'HSET', list = 'RPUSH', set = 'SADD', zset = 'ZADD'}
for i = 2, #ARGV do
  local piece, parts, at = ARGV[i], {}, 1
  while at <= #piece do
    local length = struct.unpack('>I4', piece, at)
    parts[#parts + 1] = string.sub(piece, at + 4, at + 3 + length)
    at = at + 4 + length
  end
  redis.call(writers[parts[2]], parts[1], unpack(parts, 4))
  if parts[3] ~= '' then redis.call('PEXPIRE', parts[1], parts[3]) end
end
"""


def load_snapshot(client: redis.Redis, entries: Iterable[Entry]) -> None:
    """Write every entry or none, and only if Redis holds no data but RQ's."""
    was_cut_short = bool(client.exists(keys.RESTORING))
    for key in client.scan_iter(count=KEYS_A_PAGE):
        if is_backed_up(key) and was_cut_short:
            continue
        if not key.startswith((b"rq:", keys.HOST.encode())):
            raise SetupError(OCCUPIED)
    token = secrets.token_hex().encode()
    try:
        # Another restore may have begun or ended during the search.
        if not client.set(keys.RESTORING, token, xx=was_cut_short, nx=not was_cut_short):
            raise SetupError(OCCUPIED)
        if was_cut_short:
            _clear(client)
        write = client.register_script(WRITE)
        for batch in _batches(entries):
            write([keys.RESTORING], [token, *batch])
        client.delete(keys.RESTORING)
    except BaseException as fault:
        with suppress(redis.RedisError):
            if client.get(keys.RESTORING) == token:
                _clear(client)
                client.delete(keys.RESTORING)
        if isinstance(fault, redis.ResponseError):
            raise SetupError(
                f"Redis refused the backup, so nothing was restored: {fault}"
            ) from None
        raise


def require_whole(client: redis.Redis) -> None:
    if client.exists(keys.RESTORING):
        raise SetupError(
            "A restore into this Redis has not finished. Wait for it, or if it was stopped, "
            "run `yesnope restore` again."
        )


def _clear(client: redis.Redis) -> None:
    found = filter(is_backed_up, client.scan_iter(PREFIX + b"*", KEYS_A_PAGE))
    while page := list(islice(found, KEYS_A_PAGE)):
        client.delete(*page)


def _batches(entries: Iterable[Entry]) -> Iterator[list[bytes]]:
    batch, size = [], 0
    for piece in (piece for entry in entries for piece in _pieces(entry)):
        batch.append(piece)
        size += len(piece)
        if size >= BATCH_BYTES:
            yield batch
            batch, size = [], 0
    yield batch


def _pieces(entry: Entry) -> Iterator[bytes]:
    """Only the last has the time to live, so that no key expires when it is half written."""
    for start in range(0, len(entry.items), ITEMS_A_PIECE):
        end = start + ITEMS_A_PIECE
        ttl = "" if entry.ttl_ms is None or end < len(entry.items) else str(entry.ttl_ms)
        parts = map(to_bytes, [entry.key, entry.kind, ttl, *entry.items[start:end]])
        yield b"".join(len(part).to_bytes(4, "big") + part for part in parts)
