import time
from contextlib import suppress

import pytest
import redis

from tests.support.processes import wait_for
from tgbot.errors import SetupError
from tgbot.launcher.private_redis import REWRITE_EVERY_S, PrivateRedis


def append_only_files(private):
    return sorted(private.folder.rglob("appendonly.aof*"))


def latest_commands(private):
    return [path for path in append_only_files(private) if path.suffix == ".aof"][-1]


@pytest.mark.parametrize("name", ["long" * 40, "Zoë's 100% #1 folder?"])
def test_it_runs_in_a_folder_of_any_name(tmp_path, name):
    private = PrivateRedis(tmp_path / name)
    with private.running():
        assert redis.Redis.from_url(private.url).config_get("dir") == {"dir": str(private.folder)}
    assert (
        PrivateRedis(tmp_path / name).url == private.url != PrivateRedis(tmp_path / name / "x").url
    )


def test_a_write_that_a_crash_cut_short_is_dropped_and_the_rest_is_kept(tmp_path):
    private = PrivateRedis(tmp_path)
    with private.running():
        redis.Redis.from_url(private.url).set("yn:move", "confirmed")
    with latest_commands(private).open("ab") as file:
        file.write(b"*1\r\n$5\r\nMULTI\r\n*2\r\n$3\r\nDEL\r\n$7\r\nyn:move\r\n*3\r\n$3\r\nSE")
    with private.running():
        assert redis.Redis.from_url(private.url).get("yn:move") == b"confirmed"


def test_damaged_data_is_left_as_it_is_and_the_line_points_to_the_log(tmp_path):
    private = PrivateRedis(tmp_path)
    with private.running():
        pass
    latest_commands(private).write_bytes(b"damage\r\n" * 9)
    with pytest.raises(SetupError, match=r"redis\.log says why"), private.running():
        pass
    assert "Bad file format" in (private.folder / "redis.log").read_text()
    assert latest_commands(private).read_bytes() == b"damage\r\n" * 9


def test_an_erased_secret_leaves_the_disk_within_a_day(tmp_path, monkeypatch):
    private = PrivateRedis(tmp_path)

    def rewrite():
        private.rewrite_when_due()
        wait_for(lambda: not client.info("persistence")["aof_rewrite_in_progress"])

    def on_disk():
        for path in append_only_files(private):
            with suppress(FileNotFoundError):  # Redis removes old files in the background.
                if b"hunter2" in path.read_bytes():
                    return True
        return False

    with private.running():
        client = redis.Redis.from_url(private.url)
        rewrite()
        client.set("yn:secret", "hunter2")
        client.delete("yn:secret")
        rewrite()
        assert on_disk()
        tomorrow_s = time.time() + REWRITE_EVERY_S
        monkeypatch.setattr(time, "time", lambda: tomorrow_s)
        rewrite()
        wait_for(lambda: not on_disk())
