import subprocess
import tempfile
import time
from pathlib import Path
from shutil import which

import pytest
import redis
from hypothesis import HealthCheck, settings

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
