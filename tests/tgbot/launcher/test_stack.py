import os
import shutil
import signal
import stat
from pathlib import Path

import pytest
import redis

from tests.support.processes import descendants, wait_for, wait_until_gone
from tgbot.launcher.connection import answers
from tgbot.launcher.private_redis import PrivateRedis
from tgbot.launcher.supervisor import restart_delay_s
from tgbot.store.backup import Entry, read_backup

pytestmark = pytest.mark.slow


def redis_of(start):
    return redis.Redis.from_url(start["env"]["REDIS_URL"])


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_stops_every_child_with_redis_last(machine, number):
    launcher = machine.launch()
    machine.start("bot"), machine.start("worker")
    family = descendants(launcher.pid)
    os.killpg(launcher.pid, number)  # As a terminal sends Ctrl-C.
    assert launcher.wait() == 0
    wait_until_gone(family)
    assert (machine.folder / "stops").read_text() == "worker before Redis\nbot before Redis\n"
    assert "Traceback" not in machine.output


def test_the_data_is_private_and_durable_and_only_the_bot_has_the_token(machine):
    machine.data_dir.mkdir(mode=0o755)
    machine.launch(LC_ALL="xx_XX.UTF-8")
    bot, worker = machine.start("bot"), machine.start("worker")
    assert stat.S_IMODE(machine.data_dir.stat().st_mode) == 0o700
    config = redis_of(worker).config_get("*")
    assert (config["port"], config["appendonly"], config["appendfsync"]) == ("0", "yes", "always")
    assert bot["env"]["TELEGRAM_BOT_TOKEN"] == "1:real"
    assert "TELEGRAM_BOT_TOKEN" not in worker["env"]


def test_a_child_that_dies_is_restarted_and_so_is_redis_with_its_data(machine):
    machine.launch()
    worker, client = machine.start("worker"), redis_of(machine.start("bot"))
    client.set("yn:move", "confirmed")
    (machine.folder / "worker.exit").write_text("1")
    os.kill(client.info()["process_id"], signal.SIGKILL)
    os.kill(worker["pid"], signal.SIGKILL)
    assert redis_of(machine.start("worker", 3)).get("yn:move") == b"confirmed"
    wait_until_gone([worker["grandchild"]])
    assert len(machine.starts("bot")) == 1
    assert "The worker ended with signal 9" in machine.output
    assert "The worker ended with exit code 1" in machine.output


def test_restarts_slow_down_until_a_child_runs_steadily():
    delays_s = [0]
    for _ in range(9):
        delays_s.append(restart_delay_s(delays_s[-1], uptime_s=1))
    assert delays_s[1:] == [0.1, 0.2, 0.4, 0.8, 1.6, 3.2, 6.4, 10, 10]
    assert restart_delay_s(10, uptime_s=60) == 0.1


def test_a_child_that_finds_the_set_up_wrong_stops_everything(machine):
    (machine.folder / "bot.exit").write_text("78")
    assert machine.launch().wait() == 78
    assert len(machine.starts("bot")) == 1
    assert not redis_socket_of(machine.start("bot")).exists()


def redis_socket_of(start):
    return Path(start["env"]["REDIS_URL"].removeprefix("unix://"))


def test_a_child_that_blames_the_set_up_while_redis_is_away_is_restarted_when_it_is_back(machine):
    # A Redis of the operator's own, which this `yesnope` cannot restart.
    outside = PrivateRedis(machine.folder / "outside")
    with outside.running() as server:
        machine.launch(REDIS_URL=outside.url)
        bot = machine.start("bot")
        server.stop()
        os.kill(bot["pid"], signal.SIGUSR1)
        wait_for(lambda: "The bot ended with exit code 78" in machine.output)
        assert len(machine.starts("bot")) == 1
        server.start()
        assert machine.start("bot", 2)["env"]["REDIS_URL"] == outside.url
    assert not (machine.data_dir / "redis").exists()


def test_it_leaves_nothing_behind_when_killed_and_starts_again_with_its_data(machine):
    launcher = machine.launch()
    machine.start("worker")
    redis_of(machine.start("bot")).set("yn:move", "confirmed")
    family = descendants(launcher.pid)
    launcher.kill()
    machine.launch()
    assert redis_of(machine.start("bot", 2)).get("yn:move") == b"confirmed"
    wait_until_gone(family)


def test_a_redis_that_outlived_even_its_guard_is_replaced(machine):
    launcher = machine.launch()
    client = redis_of(machine.start("bot"))
    client.set("yn:move", "confirmed")
    orphan = client.info()["process_id"]
    os.kill(os.getpgid(orphan), signal.SIGKILL)
    launcher.kill()
    machine.launch()
    assert redis_of(machine.start("bot", 2)).get("yn:move") == b"confirmed"
    wait_until_gone([orphan])


def test_a_second_yesnope_in_the_same_folder_is_told_of_the_first(machine):
    first = machine.launch()
    bot = machine.start("bot")
    assert machine.launch().wait() == 78
    assert machine.output == (
        f"yesnope is already running in {machine.data_dir}, as process {first.pid}. "
        "Stop it first, or set another DATA_DIR.\n"
    )
    assert redis_of(bot).ping()


@pytest.mark.parametrize("part", ["", "redis/appendonly*"], ids=["folder", "log"])
def test_case_77_deleted_data_is_named_as_the_cause_and_saved_from_memory(machine, part):
    launcher = machine.launch(BACKUP_KEEP="0")
    machine.start("worker")
    redis_of(machine.start("bot")).set("yn:move", "confirmed")
    [deleted] = machine.data_dir.glob(part) if part else [machine.data_dir]
    shutil.rmtree(deleted) if deleted.is_dir() else deleted.unlink()

    assert launcher.wait(20) == 78

    [rescued] = machine.data_dir.glob("rescued-*.gz")
    line = machine.output.splitlines()[-1]
    assert f"DATA_DIR ({machine.data_dir})" in line and "deleted" in line
    assert f"yesnope restore {rescued}" in line
    assert read_backup(rescued) == [Entry("yn:move", "string", None, ["confirmed"])]


def test_case_77_a_deleted_socket_is_named_and_made_again(machine):
    machine.launch()
    bot = machine.start("bot")
    redis_of(bot).set("yn:move", "confirmed")
    redis_socket_of(bot).unlink()
    wait_for(lambda: answers(bot["env"]["REDIS_URL"]), timeout_s=20)
    assert redis_of(bot).get("yn:move") == b"confirmed"
    assert f"{redis_socket_of(bot)} was deleted" in machine.output
