"""What a power cut can leave at the end of the private Redis's append-only file."""

import os
import time

import pytest
import redis

from tests.support.processes import wait_for
from tgbot.errors import SetupError
from tgbot.launcher import redis_program
from tgbot.launcher.connection import answers
from tgbot.launcher.private_redis import OPTIONS, PrivateRedis

CONFIRMED = {b"yn:first": b"confirmed", b"yn:second": b"ends in a zero\0"}
# Redis logs a script that writes twice as a transaction, and one write as a single command.
LAST_RECORDS = {
    "script": lambda client: client.eval(
        "redis.call('SET', 'yn:a', 'new'); redis.call('SET', 'yn:b', 'new')", 0
    ),
    "command": lambda client: client.mset({"yn:a": "new", "yn:b": "new"}),
}


class Disk:
    """A stopped Redis whose log holds confirmed moves, and then one more record."""

    def __init__(self, folder, write_last):
        self.private = PrivateRedis(folder)
        with self.private.running(), redis.Redis.from_url(self.private.url) as client:
            self.log = max(self.private.folder.rglob("appendonly*.aof"))
            for key, value in CONFIRMED.items():
                client.set(key, value)
            self.confirmed = self.log.read_bytes()
            write_last(client)
        self.last = self.log.read_bytes().removeprefix(self.confirmed)

    def start_with(self, content):
        self.log.write_bytes(content)
        with self.private.running(), redis.Redis.from_url(self.private.url) as client:
            return {key: client.get(key) for key in client.scan_iter()}

    def check_cut_at(self, length):
        # The file's new size can reach the disk before its content: that gives the second tail.
        for zeros in {0, len(self.last) - length, 4096}:
            data = self.start_with(self.confirmed + self.last[:length] + bytes(zeros))
            whole = {b"yn:a": b"new", b"yn:b": b"new"} if length == len(self.last) else {}
            assert data == CONFIRMED | whole, (length, zeros)
            # Any part of the record that stayed would spoil the moves that come after it.
            assert self.log.read_bytes() == self.confirmed + self.last * bool(whole)

    @property
    def copies(self):
        return list(self.private.folder.glob("torn-*"))


@pytest.fixture(autouse=True)
def quick_restarts(monkeypatch):
    monkeypatch.setitem(OPTIONS, "hz", "500")
    program = redis_program.find_or_install()
    monkeypatch.setattr(redis_program, "find_or_install", lambda: program)


@pytest.fixture
def disk(tmp_path):
    return Disk(tmp_path, LAST_RECORDS["script"])


@pytest.mark.slow
@pytest.mark.parametrize("record", LAST_RECORDS)
def test_case_71_it_starts_with_every_confirmed_move_wherever_the_log_is_cut(tmp_path, record):
    disk = Disk(tmp_path, LAST_RECORDS[record])
    assert len(disk.last) > 40
    for length in range(len(disk.last) + 1):
        disk.check_cut_at(length)


def test_case_71_zeros_after_the_last_record_are_cut_and_a_copy_is_kept(disk, caplog):
    torn = disk.confirmed + bytes(100_000)
    assert disk.start_with(torn) == CONFIRMED
    [copy] = disk.copies
    assert copy.read_bytes() == torn
    assert str(copy) in caplog.text


def test_case_71_zeros_that_fill_out_a_value_are_not_taken_for_it(tmp_path):
    disk = Disk(tmp_path, LAST_RECORDS["command"])
    disk.check_cut_at(len(disk.last) - len(b"ew\r\n"))


@pytest.mark.parametrize("zeros", [0, 512])
def test_case_71_moves_that_follow_a_torn_record_survive_the_next_start(disk, zeros):
    with disk.private.running() as server:
        server.stop()
        disk.log.write_bytes(disk.confirmed + disk.last[:-9] + bytes(zeros))
        server.start()  # As the supervisor does.
        wait_for(lambda: answers(disk.private.url))
        redis.Redis.from_url(disk.private.url).set("yn:later", "confirmed")
    assert disk.start_with(disk.log.read_bytes()) == CONFIRMED | {b"yn:later": b"confirmed"}


@pytest.mark.parametrize("tail", [b"", bytes(512)], ids=["whole tail", "torn tail"])
@pytest.mark.parametrize("damage", [bytes(30), b"damage\r\n"], ids=["zeros", "text"])
def test_case_71_damage_in_the_middle_still_stops_it(disk, damage, tail):
    content = disk.confirmed + damage + disk.last
    with pytest.raises(SetupError, match="yesnope restore"):
        disk.start_with(content + tail)
    assert disk.log.read_bytes() == content


def test_the_copy_goes_after_a_week_so_that_erased_secrets_do(disk):
    disk.start_with(disk.confirmed + bytes(512))
    for days, copies in (6, 1), (7, 0):
        os.utime(disk.copies[0], (0, time.time() - days * 86400))
        private = PrivateRedis(disk.private.folder.parent)
        with private.running():
            private.rewrite_when_due()
        assert len(disk.copies) == copies


def test_a_snapshot_whose_checksum_ends_in_a_zero_is_left_whole(tmp_path):
    """Before Redis 7, the one file starts with a snapshot, and may hold nothing else."""
    private = PrivateRedis(tmp_path)
    with private.running(), redis.Redis.from_url(private.url) as client:
        client.set("yn:move", "confirmed")
        client.save()
    # Redis takes eight zeros for a checksum that was not worked out.
    snapshot = (private.folder / "dump.rdb").read_bytes()[:-8] + bytes(8)
    old = PrivateRedis(tmp_path / "old")
    old.folder.mkdir(parents=True)
    (old.folder / "appendonly.aof").write_bytes(snapshot)
    with old.running():
        assert redis.Redis.from_url(old.url).get("yn:move") == b"confirmed"
