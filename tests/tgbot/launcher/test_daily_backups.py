import os
import shutil
import stat
import sys
import time

import pytest
import redis

from tests.support.processes import wait_for
from tgbot.launcher import daily_backups
from tgbot.launcher.daily_backups import NAME, RETRY_S, DailyBackups
from tgbot.launcher.private_redis import PrivateRedis
from tgbot.settings import Settings
from tgbot.store.backup import Entry, read_backup
from tgbot.store.connection import connect
from tgbot.store.upkeep import read_free_disk, read_last_backup

GAME = [Entry("yn:game", "string", None, ["mid-vote"])]
NOW = time.gmtime()
TODAY = time.strftime(NAME, NOW)


@pytest.fixture
def backups(tmp_path, redis_url, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(time, "gmtime", lambda *_: NOW)
    redis.Redis.from_url(redis_url).set("yn:game", "mid-vote")
    return lambda **settings: DailyBackups(Settings(data_dir=tmp_path, **settings), redis_url)


@pytest.fixture
async def client(redis_url):
    async with connect(redis_url) as client:
        yield client


@pytest.fixture
def folder(tmp_path):
    """Holds backups of nine days long ago."""
    (tmp_path / "backups").mkdir()
    for day in range(1, 10):
        (tmp_path / "backups" / f"yesnope-2020-01-0{day}.gz").touch()
    return tmp_path / "backups"


def names(folder):
    return sorted(path.name for path in folder.iterdir())


def test_yesnope_makes_a_private_backup_by_itself(machine):
    private = PrivateRedis(machine.data_dir)
    with private.running():
        redis.Redis.from_url(private.url).set("yn:game", "mid-vote")
    machine.launch()
    wait_for(lambda: "The daily backup is" in machine.output)
    [path] = (machine.data_dir / "backups").iterdir()
    assert read_backup(path) == GAME
    assert [stat.S_IMODE(each.stat().st_mode) for each in (path.parent, path)] == [0o700, 0o600]


async def test_seven_are_kept_and_no_other_file_is_touched(backups, folder, client):
    others = ["yesnope-2999-01-01.gz", "yesnope-backup.gz", ".yesnope-being-written"]
    for name in [*others, ".yesnope-abandoned"]:
        (folder / name).touch()
    os.utime(folder / ".yesnope-abandoned", (0, 0))
    assert await read_last_backup(client) is None

    backups().look()

    kept = [f"yesnope-2020-01-0{day}.gz" for day in range(4, 10)]
    assert names(folder) == sorted([*kept, TODAY, *others])
    last = await read_last_backup(client)
    assert last.fault is None and abs(last.at_ms / 1000 - time.time()) < 300


async def test_there_is_one_a_day_even_across_restarts(backups, tmp_path, client, monkeypatch):
    settings = {"backup_dir": "elsewhere/deep", "backup_keep": 1}
    folder, running = tmp_path / "elsewhere/deep", backups(**settings)
    running.look()
    await client.set("yn:game", "over")
    running.look()
    backups(**settings).look()
    assert read_backup(folder / TODAY) == GAME

    monkeypatch.setattr(time, "gmtime", lambda *_: (2999, 1, 1, 0, 0, 0, 0, 1, 0))
    running.look()
    assert names(folder) == ["yesnope-2999-01-01.gz"]
    assert read_backup(folder / "yesnope-2999-01-01.gz")[0].items == ["over"]


async def test_a_redis_with_no_games_yet_pushes_no_backup_out(backups, folder, client):
    await client.flushall()
    before, running = names(folder), backups()
    running.look()
    running.look()
    assert names(folder) == before
    assert await read_last_backup(client) is None


async def test_a_failure_is_recorded_removes_nothing_and_is_tried_again_in_an_hour(
    backups, folder, client, caplog, monkeypatch
):
    await client.xadd("yn:stream", {"a": 1})
    before, running = names(folder), backups()
    running.look()
    await client.delete("yn:stream")
    running.look()
    assert names(folder) == before
    assert "cannot hold the stream" in (await read_last_backup(client)).fault
    assert caplog.text.count("The daily backup failed") == 1

    monotonic = time.monotonic
    monkeypatch.setattr(time, "monotonic", lambda: monotonic() + RETRY_S)
    running.look()
    assert TODAY in names(folder)
    assert (await read_last_backup(client)).fault is None


async def test_a_backup_that_is_killed_has_failed(backups, client, monkeypatch):
    killed = (sys.executable, "-c", "import os; os.kill(os.getpid(), 9)")
    monkeypatch.setattr(daily_backups, "BACKUP", killed)
    backups().look()
    assert "status -9" in (await read_last_backup(client)).fault


def test_a_folder_that_cannot_be_used_gets_one_line_and_the_games_go_on(machine):
    launcher = machine.launch(BACKUP_DIR="/dev/null/backups")
    machine.start("bot")
    wait_for(lambda: "Set BACKUP_DIR" in machine.output)
    assert len([line for line in machine.output.splitlines() if " INFO " not in line]) == 1
    assert launcher.poll() is None


async def test_none_is_made_when_they_are_switched_off_and_the_disk_is_still_watched(
    backups, folder, client, tmp_path
):
    backups(backup_dir="/dev/null/backups").look()
    await client.delete("yn:host:disk")
    before = names(folder)
    assert await read_free_disk(client) is None

    backups(backup_keep=0).look()

    assert names(folder) == before
    assert await read_last_backup(client) is None
    usage = shutil.disk_usage(tmp_path)
    assert await read_free_disk(client) == pytest.approx(
        usage.free / (usage.free + usage.used), abs=0.02
    )
