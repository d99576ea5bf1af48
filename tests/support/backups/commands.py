"""The product's own commands, on a Redis that a test has started."""

import os
import subprocess
import sys
from contextlib import contextmanager

from tests.support.processes import OFFLINE


def yesnope(redis_url, *arguments):
    subprocess.run([sys.executable, "-m", "tgbot", *arguments], env=_env(redis_url), check=True)


@contextmanager
def running_worker(redis_url):
    """Not the tests' shared one, whose clock would write to a Redis that must be empty."""
    with subprocess.Popen([sys.executable, "-m", "workers"], env=_env(redis_url)) as worker:
        try:
            yield
        finally:
            worker.kill()


def _env(redis_url):
    return os.environ | OFFLINE | {"REDIS_URL": redis_url}
