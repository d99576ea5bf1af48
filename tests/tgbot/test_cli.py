import subprocess
import sys
from importlib.metadata import version

import pytest
import redis

from tests.processes import OFFLINE, free_port
from tgbot.launcher.child import environment_without_settings
from tgbot.launcher.folder import claim
from tgbot.launcher.private_redis import PrivateRedis

TOKEN = {"TELEGRAM_BOT_TOKEN": "1:hunter2"}


@pytest.fixture
def yesnope(tmp_path):
    def run(*arguments, **variables):
        env = environment_without_settings() | OFFLINE | {"DATA_DIR": "data"} | variables
        command = [sys.executable, "-m", "tgbot", *arguments]
        return subprocess.run(command, env=env, cwd=tmp_path, capture_output=True, text=True)

    return run


def test_it_tells_its_version(yesnope):
    assert yesnope("--version").stdout == f"yesnope, version {version('yesnope')}\n"


@pytest.mark.parametrize(
    ("arguments", "variables", "advice"),
    [
        ([], {"TELEGRAM_BOT_TOKEN": "hunter2"}, "Copy all of it from @BotFather"),
        ([], {"PORT": "eighty"}, "PORT must be a number"),
        ([], TOKEN | {"DATA_DIR": "/dev/null/data"}, "Set DATA_DIR"),
        ([], TOKEN | {"REDIS_URL": "redis://:hunter2@127.0.0.1:{port}"}, "check REDIS_URL"),
        ([], TOKEN | {"REDIS_URL": "redis://127.0.0.1:{port}?colour=red"}, "wrong option"),
        (["bot"], {}, "TELEGRAM_BOT_TOKEN is not set"),
        (["bot"], TOKEN, "REDIS_URL is not set"),
        (["backup", "backup.gz"], {}, "holds no data"),
        (["restore", "missing.gz"], {}, "Check the path"),
    ],
)
def test_a_wrong_set_up_gets_one_line_that_says_what_to_do(yesnope, arguments, variables, advice):
    variables = {name: value.format(port=free_port()) for name, value in variables.items()}
    result = yesnope(*arguments, **variables)
    [line] = result.stderr.splitlines()
    assert (result.returncode, result.stdout) == (78, "")
    assert advice in line
    assert "hunter2" not in line


def test_a_wrong_redis_password_is_named_as_the_fault(yesnope, tmp_path):
    private = PrivateRedis(tmp_path)
    with private.running():
        redis.Redis.from_url(private.url).config_set("requirepass", "right")
        result = yesnope("backup", "backup.gz", REDIS_URL=f"{private.url}?password=wrong")
    assert result.stderr == "Redis refused the password. Check the one in REDIS_URL.\n"


def test_data_moves_from_a_running_yesnope_to_a_new_folder_and_on_to_another_redis(
    yesnope, tmp_path, redis_url
):
    private = PrivateRedis(tmp_path / "data")
    with claim(tmp_path / "data"), private.running():
        redis.Redis.from_url(private.url).set("yn:game", "mid-vote")
        assert yesnope("backup", "first.gz").returncode == 0
    assert yesnope("restore", "first.gz", DATA_DIR="new").returncode == 0
    assert yesnope("backup", "second.gz", DATA_DIR="new").returncode == 0
    assert not PrivateRedis(tmp_path / "new").socket.exists()
    assert yesnope("restore", "second.gz", REDIS_URL=redis_url).returncode == 0
    assert redis.Redis.from_url(redis_url).get("yn:game") == b"mid-vote"
