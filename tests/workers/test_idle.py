"""A worker with nothing to do waits on Redis for minutes, and that is no fault."""

import os
import subprocess
import sys
import time

import pytest
import redis

from tests.support.processes import OFFLINE, wait_for

# RQ's subscription usually takes the pool's oldest connection for good. By chance another thread
# may be using that one just then, and it is left to wait for jobs. This makes the chance certain.
UNLUCKY_WORKER = """
from rq import SimpleWorker
from workers.cli import main

subscribe = SimpleWorker.subscribe

def subscribe_at_a_busy_moment(worker):
    pool = worker.connection.connection_pool
    busy = pool.get_connection()
    subscribe(worker)
    pool.release(busy)

SimpleWorker.subscribe = subscribe_at_a_busy_moment
main()
"""


@pytest.mark.parametrize(
    ("option", "idle_s"),
    [
        pytest.param("&socket_timeout=1", 1.5, id="a time-out in REDIS_URL"),
        pytest.param("", 6, marks=pytest.mark.slow, id="the time-out of redis-py"),
    ],
)
def test_case_35_an_idle_worker_logs_no_error(redis_url, option, idle_s):
    env = os.environ | OFFLINE | {"REDIS_URL": f"{redis_url}?db=3{option}"}
    command = [sys.executable, "-c", UNLUCKY_WORKER]
    with (
        redis.Redis.from_url(redis_url) as client,
        subprocess.Popen(command, env=env, stderr=subprocess.PIPE, text=True) as worker,
    ):
        try:
            wait_for(
                lambda: any(c["db"] == "3" and "b" in c["flags"] for c in client.client_list())
            )
            time.sleep(idle_s)
        finally:
            worker.kill()
        log = worker.stderr.read()
    assert "The worker is up" in log and "ERROR" not in log
