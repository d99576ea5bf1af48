import gc
import subprocess
import tempfile
import time
from pathlib import Path
from shutil import which

import pytest
import redis
import uvloop
from hypothesis import HealthCheck, settings

from tgbot.wiring import YOUNG_OBJECTS

pytest.register_assert_rewrite("tests.support")
pytest_plugins = ["tests.support.fixtures"]

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


def pytest_asyncio_loop_factories():
    """The loop that the bot runs on."""
    return {"uvloop": uvloop.new_event_loop}


def pytest_collection_finish():
    """As in the bot. Otherwise each search for garbage walks through thousands of test items."""
    gc.freeze()
    gc.set_threshold(YOUNG_OBJECTS)


@pytest.fixture(scope="session")
def redis_server():
    """The URL of a real Redis on a Unix socket, one for each pytest process."""
    program = which("redis-server") or which("valkey-server")
    assert program, "The tests need redis-server or valkey-server: run `make test`."
    with tempfile.TemporaryDirectory(prefix="yesnope-") as folder:
        socket = Path(folder, "redis.sock")
        options = ["--port", "0", "--unixsocket", str(socket), "--save", "", "--dir", folder]
        server = subprocess.Popen([program, *options], stdout=subprocess.DEVNULL)
        while not socket.exists():
            assert server.poll() is None, "Redis did not start."
            time.sleep(0.01)
        yield f"unix://{socket}"
        server.kill()
        server.wait()


@pytest.fixture
def redis_url(redis_server):
    """The URL of an empty Redis."""
    with redis.Redis.from_url(redis_server) as client:
        client.flushall()
    return redis_server
