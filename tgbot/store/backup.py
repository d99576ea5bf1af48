"""Saves all of the bot's data to a file, and loads it into an empty Redis.

A backup is gzipped JSON lines: a `Header`, then an `Entry` for each key. It holds plain values
and no `DUMP` payloads, so any version of Redis or Valkey can load it. RQ's keys are left out:
the clock enqueues whatever is due again.
"""

import gzip
import hashlib
import os
import tempfile
import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Literal

import msgspec
import redis

from tgbot.errors import SetupError
from tgbot.store.formats import FORMAT

# One script, so that no commit falls between two keys.
SNAPSHOT = """
local function scored(key)
  local items = redis.call('ZRANGE', key, 0, -1, 'WITHSCORES')
  for i = 1, #items, 2 do items[i], items[i + 1] = items[i + 1], items[i] end
  return items
end
local readers = {
  string = function(key) return {redis.call('GET', key)} end,
  hash = function(key) return redis.call('HGETALL', key) end,
  list = function(key) return redis.call('LRANGE', key, 0, -1) end,
  set = function(key) return redis.call('SMEMBERS', key) end,
  zset = scored,
}
local entries = {}
for i, key in ipairs(redis.call('KEYS', 'yn:*')) do
  local kind = redis.call('TYPE', key).ok
  if not readers[kind] then
    return redis.error_reply('ERR a backup cannot hold the ' .. kind .. ' ' .. key)
  end
  entries[i] = {key, kind, redis.call('PTTL', key), readers[kind](key)}
end
return entries
"""

# Each argument is one entry, as length-prefixed strings: key, kind, time to live, then the items.
# Redis does not undo a script that fails, so this one does it itself.
LOAD = """
for _, key in ipairs(redis.call('KEYS', '*')) do
  if string.sub(key, 1, 3) ~= 'rq:' then return 'occupied' end
end
local writers = {string = 'SET', hash = 'HSET', list = 'RPUSH', set = 'SADD', zset = 'ZADD'}
local function write(entry)
  local parts, at = {}, 1
  while at <= #entry do
    local length = struct.unpack('>I4', entry, at)
    parts[#parts + 1] = string.sub(entry, at + 4, at + 3 + length)
    at = at + 4 + length
  end
  -- Lua passes a few thousand arguments at most. An even number keeps pairs together.
  for first = 4, #parts, 1000 do
    redis.call(writers[parts[2]], parts[1], unpack(parts, first, math.min(first + 999, #parts)))
  end
  if parts[3] ~= '' then redis.call('PEXPIRE', parts[1], parts[3]) end
end
for _, entry in ipairs(ARGV) do
  local written, fault = pcall(write, entry)
  if not written then
    for _, key in ipairs(redis.call('KEYS', 'yn:*')) do redis.call('DEL', key) end
    return type(fault) == 'table' and fault.err or fault
  end
end
return 'loaded'
"""


class Header(msgspec.Struct, frozen=True):
    application: Literal["yesnope"]
    format: int
    sha256: str
    """Of all the lines that follow."""


class Binary(msgspec.Struct, frozen=True):
    """Bytes that are not UTF-8 text."""

    base64: bytes


class Entry(msgspec.Struct, frozen=True):
    key: str | Binary
    kind: Literal["string", "hash", "list", "set", "zset"]
    ttl_ms: int | None
    """What was left. Expiry only collects garbage, so it stands still while the file is kept."""
    items: Annotated[list[str | Binary], msgspec.Meta(min_length=1)]
    """As the command that writes this kind takes them: field, value, … or score, member, …"""


def take_snapshot(client: redis.Redis) -> list[Entry]:
    """Every key of the bot's, as it was at one moment."""
    rows = client.register_script(SNAPSHOT)()
    if not rows:
        # Most likely the wrong Redis, and an empty backup would replace a good one.
        raise SetupError("This Redis holds no data of yesnope's. Check REDIS_URL and DATA_DIR.")
    return [
        Entry(_to_json(key), kind.decode(), None if ttl < 0 else ttl, list(map(_to_json, items)))
        for key, kind, ttl, items in sorted(rows)
    ]


def load_snapshot(client: redis.Redis, entries: Sequence[Entry]) -> None:
    """Write every entry or none, and only if Redis holds nothing but RQ's keys."""
    outcome = client.register_script(LOAD)(args=[_pack(entry) for entry in entries])
    if outcome == b"occupied":
        raise SetupError(
            "This Redis already holds data, so nothing was restored. Stop the bot, then set "
            "DATA_DIR to a new folder, or REDIS_URL to an empty database."
        )
    if outcome != b"loaded":
        raise SetupError(f"Redis refused the backup, so nothing was restored: {outcome.decode()}")


def write_backup(path: Path, entries: Sequence[Entry]) -> None:
    """Replace the file in one step, with one that only its owner can read."""
    body = msgspec.json.Encoder().encode_lines(entries)
    header = msgspec.json.encode(Header("yesnope", FORMAT, hashlib.sha256(body).hexdigest()))
    try:
        if path.exists() and not path.is_file():
            raise SetupError(f"{path} is not a plain file. Name one, such as yesnope-backup.gz.")
        _replace(path.resolve(), gzip.compress(header + b"\n" + body, compresslevel=6))
    except OSError as error:
        raise SetupError(
            f"{path} cannot be written: {error.strerror}. Try another place."
        ) from None


def read_backup(path: Path) -> list[Entry]:
    """The entries of a backup that is whole, and of a format that this version can read."""
    damaged = SetupError(f"{path} is damaged, or is not a yesnope backup. Try another copy.")
    try:
        first_line, _, body = gzip.decompress(path.read_bytes()).partition(b"\n")
        header = msgspec.json.decode(first_line, type=Header)
        if header.format > FORMAT:
            raise SetupError(
                f"{path} is of format {header.format}, and this yesnope reads up to {FORMAT}. "
                "Upgrade yesnope, then restore it."
            )
        if hashlib.sha256(body).hexdigest() != header.sha256:
            raise damaged
        entries = msgspec.json.Decoder(Entry).decode_lines(body)
    except (gzip.BadGzipFile, zlib.error, EOFError, UnicodeError, msgspec.DecodeError):
        raise damaged from None
    except OSError as error:
        raise SetupError(f"{path} cannot be read: {error.strerror}. Check the path.") from None
    if not all(_to_bytes(entry.key).startswith(b"yn:") for entry in entries):
        raise damaged
    return entries


def _replace(path: Path, content: bytes) -> None:
    descriptor, name = tempfile.mkstemp(dir=path.parent, prefix=".yesnope-")  # Mode 0600.
    draft = Path(name)
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(content)
            file.flush()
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


def _pack(entry: Entry) -> bytes:
    ttl = "" if entry.ttl_ms is None else str(entry.ttl_ms)
    parts = map(_to_bytes, [entry.key, entry.kind, ttl, *entry.items])
    return b"".join(len(part).to_bytes(4, "big") + part for part in parts)


def _to_json(value: bytes) -> str | Binary:
    try:
        return value.decode()
    except UnicodeDecodeError:
        return Binary(value)


def _to_bytes(value: str | Binary) -> bytes:
    return value.encode() if isinstance(value, str) else value.base64
