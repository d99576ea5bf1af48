import gzip
import stat
import threading

import pytest
import redis

from tgbot.errors import SetupError
from tgbot.store import backup, keys
from tgbot.store.backup import Entry, load_snapshot, read_backup, take_snapshot, write_backup

BINARY = bytes(range(256))
MANY = [str(number).encode() for number in range(9001)]  # More than Lua passes in one call.
SCORES = {b"tenth": 0.1, b"due": 1798186460123.0, BINARY: float("-inf"), b"third": 1 / 3}


@pytest.fixture
def client(redis_url):
    with redis.Redis.from_url(redis_url) as client:
        yield client


@pytest.fixture
def file(client, tmp_path):
    """A small backup, and an empty Redis."""
    client.mset({"yn:game": "moon", "yn:heartbeat": "1"})
    write_backup(tmp_path / "backup.gz", take_snapshot(client))
    client.flushall()
    return tmp_path / "backup.gz"


def test_every_kind_of_key_comes_back_as_it_was_and_the_queue_does_not(client, tmp_path):
    strings = {b"yn:text": "Zoë\n\u2028🎲".encode(), b"yn:empty": b"", b"yn:" + BINARY: BINARY}
    fields = {BINARY: b"", **dict(zip(MANY, reversed(MANY), strict=True))}
    client.mset(strings)
    client.hset("yn:hash", mapping=fields)
    client.rpush("yn:list", *MANY, BINARY, b"0")
    client.sadd("yn:set", *MANY, BINARY)
    client.zadd("yn:zset", SCORES)
    client.expire("yn:hash", 3600)
    client.rpush("rq:queue:default", "job")
    write_backup(tmp_path / "backup.gz", take_snapshot(client))
    client.flushall()

    load_snapshot(client, read_backup(tmp_path / "backup.gz"))

    assert client.dbsize() == 7
    assert client.mget(list(strings)) == list(strings.values())
    assert client.hgetall("yn:hash") == fields
    assert client.lrange("yn:list", 0, -1) == [*MANY, BINARY, b"0"]
    assert set(client.smembers("yn:set")) == {*MANY, BINARY}
    assert dict(client.zrange("yn:zset", 0, -1, withscores=True)) == SCORES
    assert 3000 < client.ttl("yn:hash") <= 3600
    assert client.ttl("yn:list") == -1


def test_a_snapshot_never_holds_half_a_commit(client):
    names = [f"yn:{number}" for number in range(50)]
    client.mset(dict.fromkeys(names, 0))
    done = threading.Event()

    def commit():
        while not done.is_set():
            client.mset(dict.fromkeys(names, client.incr("count")))

    writer = threading.Thread(target=commit)
    writer.start()
    seen = set()
    try:
        while len(seen) < 20:
            [value] = {entry.items[0] for entry in take_snapshot(client)}
            seen.add(value)
    finally:
        done.set()
        writer.join()


def test_a_backup_is_private_even_where_it_replaces_a_public_file(file):
    file.chmod(0o644)
    write_backup(file, read_backup(file))
    assert stat.S_IMODE(file.stat().st_mode) == 0o600


def test_a_backup_that_fails_leaves_the_last_one(file, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    before = file.read_bytes()
    monkeypatch.setattr(backup.os, "fsync", full_disk)
    with pytest.raises(SetupError, match="No space left"):
        write_backup(file, [Entry("yn:new", "string", None, ["1"])])
    assert [path.read_bytes() for path in file.parent.iterdir()] == [before]


def test_an_empty_redis_is_not_backed_up(client):
    with pytest.raises(SetupError, match="holds no data"):
        take_snapshot(client)


def test_a_kind_of_key_that_a_backup_cannot_hold_is_never_left_out_in_silence(client):
    client.xadd("yn:stream", {"a": 1})
    with pytest.raises(redis.ResponseError, match="cannot hold the stream yn:stream"):
        take_snapshot(client)


def test_a_file_that_is_cut_short_or_changed_anywhere_is_refused(file):
    whole = file.read_bytes()
    text = gzip.decompress(whole)
    damaged = [whole[:length] for length in range(len(whole))]
    # Gzip's first ten bytes hold its date and the like, and the last of the data holds padding.
    for at in range(10, len(whole) - 9):
        damaged.append(whole[:at] + bytes([whole[at] ^ 0xFF]) + whole[at + 1 :])
    edits = text.replace(b"moon", b"noon"), b"".join(text.splitlines(True)[:-1]), b"{}", BINARY
    for content in [*damaged, *map(gzip.compress, edits), text]:
        file.write_bytes(content)
        with pytest.raises(SetupError, match="is damaged"):
            read_backup(file)


def test_a_file_with_somebody_elses_keys_is_refused(file):
    write_backup(file, [Entry("rq:queue:default", "list", None, ["job"])])
    with pytest.raises(SetupError, match="is damaged"):
        read_backup(file)


def test_a_newer_format_is_refused(file, monkeypatch):
    with monkeypatch.context() as newer:
        newer.setattr(backup, "FORMAT", backup.FORMAT + 1)
        write_backup(file, read_backup(file))
    with pytest.raises(SetupError, match="Upgrade yesnope"):
        read_backup(file)


@pytest.mark.parametrize("key", [b"yn:game", b"another-application"])
def test_a_redis_that_holds_data_is_left_as_it_is(client, file, key):
    client.set(key, "mine")
    with pytest.raises(SetupError, match="already holds data"):
        load_snapshot(client, read_backup(file))
    assert (client.keys(), client.get(key)) == ([key], b"mine")


def test_an_idle_workers_keys_are_no_obstacle(client, file):
    client.sadd("rq:workers", "one")
    load_snapshot(client, read_backup(file))
    assert client.get("yn:game") == b"moon"


def test_a_restore_that_fails_halfway_writes_nothing(client, file):
    wrong = Entry("yn:wakeups", "zset", None, ["not a score", "game"])
    with pytest.raises(SetupError, match=r"nothing was restored.*not a valid float"):
        load_snapshot(client, [*read_backup(file), wrong])
    assert client.keys() == []


def test_a_large_restore_that_is_interrupted_writes_nothing(client):
    def entries():
        yield from (Entry(f"yn:{number}", "string", None, ["x" * 1000]) for number in range(1000))
        assert client.dbsize() > 100
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        load_snapshot(client, entries())
    assert client.keys() == []


def test_what_a_killed_restore_left_is_never_backed_up_and_gives_way_to_the_next(client, file):
    client.mset({keys.RESTORING: "killed", "yn:half": "there"})
    with pytest.raises(SetupError, match="has not finished"):
        take_snapshot(client)
    load_snapshot(client, read_backup(file))
    assert sorted(client.keys()) == [b"yn:game", b"yn:heartbeat"]


def test_of_two_restores_at_once_only_the_later_one_counts(client, file):
    def entries():
        yield Entry("yn:first", "string", None, ["x" * 1_000_000])
        load_snapshot(client, read_backup(file))
        yield Entry("yn:second", "string", None, ["x"])

    with pytest.raises(SetupError, match="another restore"):
        load_snapshot(client, entries())
    assert sorted(client.keys()) == [b"yn:game", b"yn:heartbeat"]
