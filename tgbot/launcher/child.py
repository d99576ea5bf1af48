"""A process that cannot outlive the one that started it."""

import os
import subprocess
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from tgbot.settings import Settings

# -P keeps a stranger's `engine` or `workers` in the current folder from shadowing ours.
PYTHON = (sys.executable, "-P", "-m")
STOP_GRACE_S = 10

# A parent that is killed outright can clean up nothing, but the system closes its pipes. So each
# child shares a process group with a shell that waits on such a pipe, then kills the group. Every
# move is on disk before it is confirmed, so this loses nothing.
GUARD = ("/bin/sh", "-c", "trap '' HUP INT TERM; read -r _; kill -s KILL 0")


@dataclass(eq=False)
class Child:
    """A command that may be started again and again.

    Its own process group also keeps Ctrl-C from it, so the parent chooses the order of stopping.
    """

    name: str
    command: Sequence[str]
    env: Mapping[str, str] | None = field(default=None, repr=False)
    cwd: Path | None = None
    pass_fds: Sequence[int] = ()
    may_start: Callable[[], bool] = lambda: True
    """Whether all that it depends on is answering."""

    _process: subprocess.Popen[bytes] | None = field(default=None, init=False)
    _guard: subprocess.Popen[bytes] | None = field(default=None, init=False)

    @property
    def started(self) -> bool:
        return self._process is not None

    @property
    def exit_code(self) -> int | None:
        """None unless it was started and has ended; negative if a signal ended it."""
        return self._process.poll() if self._process else None

    def start(self) -> None:
        self._guard = subprocess.Popen(GUARD, stdin=subprocess.PIPE, env={}, process_group=0)
        try:
            self._process = subprocess.Popen(
                self.command,
                stdin=subprocess.DEVNULL,
                env=self.env,
                cwd=self.cwd,
                pass_fds=self.pass_fds,
                process_group=self._guard.pid,
            )
        except OSError:
            self.stop()
            raise

    def stop(self, grace_s: float = STOP_GRACE_S) -> None:
        """Ask it to stop, then end whatever is left of it and of the processes that it started."""
        if self._process:
            self._process.terminate()
            try:
                self._process.wait(grace_s)
            except subprocess.TimeoutExpired:
                self._process.kill()
                self._process.wait()
        if self._guard:
            self._guard.communicate()
        self._process = self._guard = None


def environment_without_settings() -> dict[str, str]:
    """For a child that is to get only the settings that it is handed."""
    return {
        name: value
        for name, value in os.environ.items()
        if name.lower() not in Settings.model_fields
    }
