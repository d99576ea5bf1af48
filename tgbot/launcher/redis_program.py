"""Finds a Redis or Valkey server on this machine, or installs one."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from platformdirs import user_cache_path

from tgbot.errors import SetupError

OLDEST_VERSION = (6, 2)
INSTALL_COMMANDS = {
    "brew": "brew install valkey",
    "apt-get": "sudo apt-get install redis-server",
    "dnf": "sudo dnf install valkey",
    "pacman": "sudo pacman -S valkey",
    "apk": "sudo apk add valkey",
    "zypper": "sudo zypper install valkey",
}


def find() -> str | None:
    """The path of a server that is new enough, on `PATH` or installed here earlier."""
    for folder in [*os.get_exec_path(), str(_prefix() / "bin")]:
        for name in "redis-server", "valkey-server":
            program = shutil.which(name, path=folder)
            if program and _version(program) >= OLDEST_VERSION:
                return str(Path(program).absolute())
    return None


def find_or_install() -> str:
    if program := find():
        return program
    conda = next(filter(None, map(shutil.which, ("micromamba", "mamba", "conda"))), None)
    if conda is None:
        raise SetupError(f"Redis or Valkey 6.2 or later is needed. {_advice()}")
    print(f"Installing Valkey from conda-forge into {_prefix()}", file=sys.stderr, flush=True)
    shutil.rmtree(_prefix(), ignore_errors=True)  # What an interrupted install left.
    channel = ["--override-channels", "-c", "conda-forge"]
    command = [conda, "create", "-y", "-q", "-p", str(_prefix()), *channel, "valkey-server"]
    subprocess.run(command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, check=False)
    if program := find():
        return program
    raise SetupError(f"{Path(conda).name} could not install Valkey. {_advice()}")


def _prefix() -> Path:
    return user_cache_path("yesnope") / "valkey"


def _version(program: str) -> tuple[int, ...]:
    try:
        banner = subprocess.run([program, "--version"], capture_output=True, check=False).stdout
    except OSError:
        return ()
    found = re.search(rb"v=(\d+)\.(\d+)", banner)
    return tuple(map(int, found.groups())) if found else ()


def _advice() -> str:
    if shutil.which("redis-server"):
        return "The redis-server here is older or broken: upgrade it, or set REDIS_URL."
    for tool, command in INSTALL_COMMANDS.items():
        if shutil.which(tool):
            return f"Run `{command}`, or set REDIS_URL."
    return "Install one from https://valkey.io/download, or set REDIS_URL."


if __name__ == "__main__":
    # For the Makefile's set-up, which tries the system's packages between the two steps.
    try:
        print(find_or_install() if "--install" in sys.argv else find() or "")
    except SetupError as error:
        sys.exit(str(error))
