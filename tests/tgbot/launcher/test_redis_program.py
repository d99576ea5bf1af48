import shutil

import pytest

from tgbot.errors import SetupError
from tgbot.launcher import redis_program
from tgbot.launcher.connection import answers
from tgbot.launcher.private_redis import PrivateRedis


@pytest.fixture
def program(tmp_path, monkeypatch):
    """Puts a shell script on a `PATH` that holds nothing else."""
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(redis_program, "user_cache_path", lambda name: tmp_path / name)

    def program(name, script):
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / name).chmod(0o700)
        return str(tmp_path / name)

    return program


def test_a_server_that_is_too_old_is_passed_over(program):
    program("redis-server", "echo Redis server v=6.0.16 sha=0")
    with pytest.raises(SetupError, match="upgrade it"):
        redis_program.find_or_install()
    valkey = program("valkey-server", "echo Valkey server v=10.0.1 sha=0")
    assert redis_program.find_or_install() == valkey


def test_with_no_server_the_line_names_this_systems_command(program):
    program("dnf", "exit 1")
    with pytest.raises(SetupError, match=r"is needed\. Run `sudo dnf install valkey`"):
        redis_program.find_or_install()
    program("conda", "exit 1")
    with pytest.raises(SetupError, match=r"conda could not install Valkey\. Run `sudo dnf"):
        redis_program.find_or_install()


MICROMAMBA = shutil.which("micromamba")


@pytest.mark.slow
@pytest.mark.skipif(not MICROMAMBA, reason="micromamba is not installed")
def test_valkey_is_installed_once_from_conda_forge_and_runs(program, tmp_path):
    program("micromamba", f'PATH=/usr/bin:/bin exec "{MICROMAMBA}" "$@"')
    installed = redis_program.find_or_install()
    assert installed.startswith(str(tmp_path / "yesnope"))
    assert redis_program.find() == installed
    private = PrivateRedis(tmp_path / "data")
    with private.running():
        assert answers(private.url)
