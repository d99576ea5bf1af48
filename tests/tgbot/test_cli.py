import os
import subprocess
import sys
from importlib.metadata import version

import pytest
import redis

from tests.support.processes import OFFLINE, free_port, wait_for
from tgbot.launcher.child import environment_without_settings
from tgbot.launcher.connection import answers
from tgbot.launcher.folder import claim
from tgbot.launcher.private_redis import PrivateRedis
from tgbot.launcher.redis_program import find_or_install
from tgbot.store.upkeep import LastBackup, record_backup

TOKEN = {"TELEGRAM_BOT_TOKEN": "1:hunter2"}


@pytest.fixture
def yesnope(tmp_path):
    def run(*arguments, streams=None, **variables):
        env = environment_without_settings() | OFFLINE | {"DATA_DIR": "data"} | variables
        command = [sys.executable, "-m", "tgbot", *arguments]
        streams = streams or {"stdout": subprocess.PIPE, "text": True}
        return subprocess.run(command, env=env, cwd=tmp_path, stderr=subprocess.PIPE, **streams)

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
        ([], {"BACKUP_KEEP": "a week"}, "BACKUP_KEEP must be the number"),
        (["bot"], {}, "TELEGRAM_BOT_TOKEN is not set"),
        (["bot"], TOKEN, "REDIS_URL is not set"),
        (["backup", "backup.gz"], {}, "holds no data"),
        (["backup", "-"], {}, "holds no data"),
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


def test_a_backup_goes_through_pipes_and_never_to_a_terminal(yesnope, redis_url):
    client = redis.Redis.from_url(redis_url)
    client.set("yn:game", "mid-vote")
    saved = yesnope("backup", "-", streams={"stdout": subprocess.PIPE}, REDIS_URL=redis_url)
    assert b"Saved to standard output (keys: 1)" in saved.stderr
    client.flushall()
    yesnope("restore", "-", streams={"input": saved.stdout}, REDIS_URL=redis_url)
    assert client.get("yn:game") == b"mid-vote"

    terminal, (reader, unread) = os.openpty(), os.pipe()
    os.close(reader)
    for output, advice in (terminal[1], b"Redirect it"), (unread, b"cannot be written"):
        result = yesnope("backup", "-", streams={"stdout": output}, REDIS_URL=redis_url)
        [line] = result.stderr.splitlines()
        assert result.returncode == 78 and advice in line
    for descriptor in (*terminal, unread):
        os.close(descriptor)


def test_the_check_of_the_daily_backups_fails_with_the_last_one(yesnope, redis_url):
    record_backup(redis.Redis.from_url(redis_url), LastBackup(0, "No space left."))
    result = yesnope("daily-backups", "--check", REDIS_URL=redis_url)
    assert (result.returncode, result.stderr) == (1, "No space left.\n")


@pytest.mark.slow
def test_a_backup_is_made_and_restored_over_tls(yesnope, tmp_path):
    certificate, key, port = tmp_path / "ca.pem", tmp_path / "key.pem", str(free_port())
    request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    subprocess.run(["openssl", *request.split(), "-keyout", key, "-out", certificate], check=True)
    options = f"--port 0 --bind 127.0.0.1 --tls-port {port} --tls-auth-clients no --requirepass pw"
    files = ["--tls-cert-file", certificate, "--tls-key-file", key]
    untrusted = f"rediss://default:pw@127.0.0.1:{port}/0"
    url = f"{untrusted}?ssl_ca_certs={certificate}"
    with subprocess.Popen([find_or_install(), *options.split(), *files], cwd=tmp_path) as server:
        try:
            wait_for(lambda: server.poll() is not None or answers(url))
            if server.poll() is not None:
                pytest.skip("This Redis was built without TLS.")
            client = redis.Redis.from_url(url)
            client.mset({f"yn:{number}": number for number in range(3000)})
            assert (
                "certificate verify failed" in yesnope("bot", REDIS_URL=untrusted, **TOKEN).stderr
            )
            assert yesnope("backup", "backup.gz", REDIS_URL=url).stderr == ""
            client.flushall()
            assert yesnope("restore", "backup.gz", REDIS_URL=url).returncode == 0
            assert client.dbsize() == 3000
        finally:
            server.kill()
