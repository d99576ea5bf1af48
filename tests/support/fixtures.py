import logging
from contextlib import AsyncExitStack
from itertools import count
from threading import Lock

import pytest
from cachetools import LRUCache, cached

from tests.support.processes import running_worker
from tests.support.stack import running_stack
from tgbot import wiring
from tgbot.catalogue import draw_picture
from tgbot.service import dealing

# The worker has a database to itself, so that tests without one find an empty Redis.
WITH_WORKER, WITHOUT_WORKER = "?db=1", "?db=2"


@cached(LRUCache(500), key=lambda games, picture: picture, lock=Lock())
def drawn_once(games, picture):
    """Most tests are dealt the same boards, and drawing them would be a third of their work."""
    return draw_picture(games, picture)


@pytest.fixture(scope="session")
def worker(redis_server, tmp_path_factory):
    """A real `yesnope-worker`, shared by the tests of one process. Gives its log's path."""
    log = tmp_path_factory.mktemp("worker") / "log"
    with running_worker(redis_server + WITH_WORKER, log):
        yield log


@pytest.fixture
async def make_stack(redis_url, worker, monkeypatch, caplog):
    """Takes the options of `running_stack`. Games are dealt the same in every run.

    The test fails if the worker logs a traceback, or the bot an error: one that expects the
    latter passes `errors_expected=True`.
    """
    seeds, logged = count(1), worker.stat().st_size
    monkeypatch.setattr(dealing, "new_seed", lambda: next(seeds))
    monkeypatch.setattr(wiring, "draw_picture", drawn_once)
    strict = True
    async with AsyncExitStack() as exits:

        async def make(*, has_worker=True, errors_expected=False, **options):
            nonlocal strict
            strict = not errors_expected
            url = redis_url + (WITH_WORKER if has_worker else WITHOUT_WORKER)
            stack = running_stack(url, has_worker=has_worker, **options)
            return await exits.enter_async_context(stack)

        yield make
    if strict:
        errors = [r for r in caplog.get_records("call") if r.levelno >= logging.ERROR]
        assert not errors, errors[0].getMessage()
        assert b"Waking" not in worker.read_bytes()[logged:], worker.read_text()


@pytest.fixture
async def stack(make_stack):
    return await make_stack()
