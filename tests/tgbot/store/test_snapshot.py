"""Backups of a Redis that is too large to be read in one step."""

import threading
import time
import tracemalloc
from contextlib import contextmanager
from itertools import count

import pytest
import redis

from tgbot.errors import SetupError
from tgbot.store import backup, keys
from tgbot.store.backup import load_snapshot, read_backup, take_snapshot
from tgbot.store.changes import Changes

GAMES = 3000
# A managed Redis has no CONFIG, BGSAVE, SYNC or CLIENT PAUSE, and some have no CLIENT at all.
RIGHTS = {
    "own": [],
    "managed": ["-@admin", "+client|tracking"],
    "no tracking": ["-@admin", "-client"],
}


@pytest.fixture
def client(redis_url):
    with redis.Redis.from_url(redis_url) as client:
        with client.pipeline(transaction=False) as pipeline:
            for number in range(GAMES):
                pipeline.hset(f"{keys.DOC}match:{number}", "d", 0)
            pipeline.zadd(keys.WAKE, {f"match:{number}": 0 for number in range(GAMES)})
            pipeline.execute()
        yield client
        client.acl_deluser("host")


def as_host(client, redis_url, kind):
    client.execute_command("ACL", "SETUSER", "host", "on", ">pw", "~*", "+@all", *RIGHTS[kind])
    return redis.Redis.from_url(redis_url, username="host", password="pw")


@contextmanager
def meanwhile(step, threads=1):
    done, numbers = threading.Event(), count(1)

    def repeat():
        while not done.is_set():
            step(next(numbers))

    running = [threading.Thread(target=repeat) for _ in range(threads)]
    for thread in running:
        thread.start()
    try:
        yield
    finally:
        done.set()
        for thread in running:
            thread.join()


def contents(client):
    readers = {
        b"string": client.get,
        b"hash": client.hgetall,
        b"list": lambda key: client.lrange(key, 0, -1),
        b"set": lambda key: set(client.smembers(key)),
        b"zset": lambda key: client.zrange(key, 0, -1, withscores=True),
    }
    return {key: readers[client.type(key)](key) for key in client.scan_iter(count=10_000)}


def test_case_75_others_are_answered_while_a_backup_reads(client):
    client.config_resetstat()
    games_read = set()

    def look(_):
        games_read.add(client.info("commandstats").get("cmdstat_hgetall", {}).get("calls", 0))

    with meanwhile(look):
        assert len(take_snapshot(client)) == GAMES + 1
    assert games_read - {0, GAMES}


def test_case_75_neither_backup_nor_restore_holds_the_data_in_memory(client, tmp_path):
    size = 10_000
    with client.pipeline(transaction=False) as pipeline:
        for number in range(GAMES):
            pipeline.hset(f"{keys.DOC}match:{number}", "d", "x" * size)
        pipeline.execute()
    tracemalloc.start()
    try:
        backup.save(client, tmp_path / "backup.gz")
        client.flushall()
        with backup.open_backup(tmp_path / "backup.gz") as entries:
            load_snapshot(client, entries)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert client.dbsize() == GAMES + 1
    assert peak < GAMES * size / 2


def commit(client, number):
    """Changes, makes and deletes keys of every kind, and turns one key into another kind."""
    game = f"match:{number * 7 % GAMES}"
    with client.pipeline() as transaction:
        transaction.rpush("yn:commits", number)
        transaction.hset(keys.DOC + game, "d", number).zadd(keys.WAKE, {game: number})
        transaction.hset(f"{keys.DOC}user:{number}", "d", number)
        transaction.zadd(keys.WAKE, {f"user:{number}": number})
        transaction.delete(f"{keys.DOC}user:{number - 9}").zrem(keys.WAKE, f"user:{number - 9}")
        transaction.set(f"yn:seen:{number}", 1).sadd(f"yn:set:{number % 5}", number)
        transaction.delete("yn:either")
        (transaction.set if number % 2 else transaction.rpush)("yn:either", number)
        transaction.execute()


@pytest.mark.parametrize(
    ("kind", "threads", "rest_s"), [("own", 3, 0), ("managed", 1, 0.005), ("no tracking", 1, 0.005)]
)
def test_case_75_a_backup_made_during_play_is_one_moment(
    client, redis_url, kind, threads, rest_s, caplog, monkeypatch
):
    monkeypatch.setattr("tgbot.store.snapshot.PAUSE_EVERY_S", 0.3)
    before = take_snapshot(client)

    def play(number):
        commit(client, number)
        time.sleep(rest_s)

    with as_host(client, redis_url, kind) as host:
        with meanwhile(play, threads):
            while not client.exists("yn:commits"):
                time.sleep(0.001)
            entries = take_snapshot(host)
        client.flushall()
        load_snapshot(host, entries)
    restored = contents(client)

    client.flushall()
    load_snapshot(client, before)
    for number in restored[b"yn:commits"]:
        commit(client, int(number))
    assert restored == contents(client)
    assert ("games wait" in caplog.text) == (kind == "no tracking")


def test_every_kind_of_key_comes_back_from_a_large_backup(client, tmp_path):
    binary = bytes(range(256))
    client.set(b"yn:" + binary, binary, ex=3600)
    client.rpush("yn:list", *range(2500), binary)
    client.zadd("yn:zset", {"third": 1 / 3, binary: float("-inf")})
    client.zadd(keys.WAKE, {binary: 0.1, 'a "name"': 1798186460123})
    before = contents(client)
    assert backup.save(client, tmp_path / "backup.gz") == len(before)
    client.flushall()
    load_snapshot(client, read_backup(tmp_path / "backup.gz"))
    assert contents(client) == before
    assert 3000 < client.ttl(b"yn:" + binary) <= 3600


def test_a_kind_of_key_that_a_backup_cannot_hold_stops_a_large_one_too(client):
    client.xadd("yn:stream", {"a": 1})
    with pytest.raises(redis.ResponseError, match="cannot hold the stream yn:stream"):
        take_snapshot(client)


@contextmanager
def before_each_look_at_changes(monkeypatch, step):
    take, numbers = Changes.take, count()

    def interfere(changes):
        step(next(numbers))
        return take(changes)

    with monkeypatch.context() as patch:
        patch.setattr(Changes, "take", interfere)
        yield


def test_a_backup_that_may_have_missed_a_change_fails(client, monkeypatch):
    def cut_the_connection(number):
        for other in client.client_list() if number == 3 else ():
            if "t" in other["flags"]:
                client.client_kill_filter(_id=other["id"])

    with (
        before_each_look_at_changes(monkeypatch, cut_the_connection),
        pytest.raises(redis.ConnectionError),
    ):
        take_snapshot(client)
    with (
        before_each_look_at_changes(monkeypatch, lambda n: n == 3 and client.flushall()),
        pytest.raises(SetupError, match="emptied"),
    ):
        take_snapshot(client)


def test_a_clock_that_is_set_back_meanwhile_moves_every_wake_up_in_the_backup(client, monkeypatch):
    def set_back(number):
        # At every look for a while, so that some fall after the wake-ups were first read.
        if number < 40:
            client.incr(keys.SETBACK)
            client.zadd(keys.WAKE, {f"match:{n}": -number for n in range(GAMES)})

    with before_each_look_at_changes(monkeypatch, set_back):
        entries = {entry.key: entry.items for entry in take_snapshot(client)}
    assert (entries[keys.SETBACK], set(entries[keys.WAKE][::2])) == (["40"], {"-39"})


def test_a_backup_that_never_catches_up_says_so(client, redis_url, monkeypatch):
    monkeypatch.setattr("tgbot.store.snapshot.CATCH_UP_S", 0.1)
    with (
        as_host(client, redis_url, "managed") as host,
        before_each_look_at_changes(monkeypatch, lambda number: client.set("yn:busy", number)),
        pytest.raises(SetupError, match="faster than"),
    ):
        take_snapshot(host)


def test_a_full_redis_can_still_be_backed_up(client):
    client.config_set("maxmemory", 1)
    try:
        assert len(take_snapshot(client)) == GAMES + 1
    finally:
        client.config_set("maxmemory", 0)
