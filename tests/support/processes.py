"""What the tests of real processes share."""

import os
import socket
import subprocess
import sys
import time
from contextlib import contextmanager

# Nothing listens there. It keeps a process that should not reach Telegram from ever trying to.
OFFLINE = {"TELEGRAM_API_URL": "http://127.0.0.1:1"}


def wait_for(condition, timeout_s=60):
    give_up_at_s = time.monotonic() + timeout_s
    while not (result := condition()):
        assert time.monotonic() < give_up_at_s, "It did not happen in time."
        time.sleep(0.02)
    return result


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def running_worker(redis_url, log):
    """A real `yesnope-worker`, which writes to the file `log`."""
    with log.open("wb") as output:
        process = subprocess.Popen(
            [sys.executable, "-m", "workers"],
            env=os.environ | OFFLINE | {"REDIS_URL": redis_url},
            stderr=output,
        )
    try:
        yield
    finally:
        process.kill()
        process.wait()


def parents():
    """The parent of each live process. A zombie is dead, though nobody has collected it yet."""
    table = subprocess.check_output(["ps", "-A", "-o", "pid=,ppid=,stat="], text=True)
    rows = (row.split() for row in table.splitlines())
    return {int(pid): int(parent) for pid, parent, state in rows if not state.startswith("Z")}


def descendants(pid):
    table, found = parents(), {pid}
    while more := {child for child, parent in table.items() if parent in found} - found:
        found |= more
    return found - {pid}


def wait_until_gone(pids):
    wait_for(lambda: not set(pids) & parents().keys())
