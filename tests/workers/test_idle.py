"""A worker with nothing to do waits on Redis for minutes, and that is no fault."""

import asyncio
import os
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest
import redis

from tests.support.processes import OFFLINE, wait_for
from tgbot.store import keys
from tgbot.store.connection import connect
from tgbot.store.pages import Pages
from workers.queue import wake_queue

# RQ's subscription usually takes the pool's oldest connection for good. By chance another thread
# may be using that one just then, and it is left to wait for jobs. This makes the chance certain.
UNLUCKY_WORKER = """
from rq import SimpleWorker
from workers.{program} import main

subscribe = SimpleWorker.subscribe

def subscribe_at_a_busy_moment(worker):
    pool = worker.connection.connection_pool
    busy = pool.get_connection()
    subscribe(worker)
    pool.release(busy)

SimpleWorker.subscribe = subscribe_at_a_busy_moment
main()
"""
# No other test's worker uses this database.
DB = "3"


def connections(client):
    return [each for each in client.client_list() if each["db"] == DB]


@contextmanager
def idle(program, client, url, log):
    """The program, from when it waits for a job. It writes to the file `log`."""
    command = [sys.executable, "-c", UNLUCKY_WORKER.format(program=program)]
    env = os.environ | OFFLINE | {"REDIS_URL": url}
    with log.open("wb") as output, subprocess.Popen(command, env=env, stderr=output) as process:
        try:
            wait_for(lambda: any("b" in each["flags"] for each in connections(client)))
            yield
            assert process.poll() is None
        finally:
            process.kill()


@pytest.mark.parametrize(
    ("program", "option", "idle_s"),
    [
        pytest.param("cli", "&socket_timeout=1", 1.5, id="a time-out in REDIS_URL"),
        pytest.param("cli", "", 6, marks=pytest.mark.slow, id="the time-out of redis-py"),
        pytest.param("thinker", "&socket_timeout=1", 1.5, id="the computer's thinker"),
    ],
)
def test_case_35_an_idle_worker_logs_no_error(redis_url, tmp_path, program, option, idle_s):
    log = tmp_path / "log"
    with (
        redis.Redis.from_url(redis_url) as client,
        idle(program, client, f"{redis_url}?db={DB}{option}", log),
    ):
        time.sleep(idle_s)
    assert program == "thinker" or "The worker is up" in log.read_text()
    assert "ERROR" not in log.read_text()


def test_case_35_a_worker_bears_a_redis_that_closes_idle_connections(redis_url, tmp_path):
    """As its `timeout` does, which spares only those that wait for a job or a message."""
    log, url = tmp_path / "log", f"{redis_url}?db={DB}"
    with (
        redis.Redis.from_url(redis_url) as client,
        redis.Redis.from_url(url) as in_db,
        idle("cli", client, url, log),
    ):
        for _ in range(2):
            for each in connections(client):
                if not set(each["flags"]) & {"b", "P"}:
                    client.client_kill_filter(_id=each["id"])
            job = wake_queue(in_db).enqueue("workers.jobs.wake", [("user:1", 0)])
            wait_for(lambda job=job: job.is_finished or job.is_failed)
            assert job.is_finished
    assert "ERROR" not in log.read_text() and "Redis is away. The wake" not in log.read_text()


async def test_case_35_an_idle_bot_keeps_listening_for_its_pages(redis_url):
    async with connect(f"{redis_url}?socket_timeout=0.2") as client:
        news = Pages(client).news()
        assert await anext(news) is None
        heard = asyncio.ensure_future(anext(news))
        await asyncio.sleep(0.7)
        await client.publish(keys.PAGE_NEWS, "news")
        assert await heard == b"news"
        await news.aclose()
