import asyncio
import time

import pytest
import redis

from tests.support.reading import saying
from tgbot.service.owners import watch
from tgbot.store import keys
from tgbot.store.upkeep import LastBackup, record_backup, record_free_disk
from workers.clock import WakeClock


@pytest.fixture
async def stack(make_stack, monkeypatch):
    monkeypatch.setattr(watch, "LOOK_EVERY_S", 0.01)
    return await make_stack(bot=False, has_worker=False)


@pytest.fixture
def client(stack):
    with redis.Redis.from_url(stack.redis_url) as client:
        yield client


@pytest.fixture
def watched(stack, monkeypatch):
    """Waits until the bot has looked often enough to be sure, and has said what it has to."""
    looks, look = asyncio.Queue(), watch.look

    async def counted(client):
        looks.put_nowait(None)
        return await look(client)

    async def watched():
        for _ in range(looks.qsize() + watch.LOOKS + 1):
            await looks.get()
        await stack.settle()

    monkeypatch.setattr(watch, "look", counted)
    return watched


async def test_a_stopped_worker_is_told_of_once_for_each_spell(stack, olga, client, watched):
    await watched()
    (alert,) = saying(olga.chat, "The worker has stopped")
    assert alert.rang

    await stack.stop_bot()
    await stack.start_bot()
    await watched()
    assert len(saying(olga.chat, "The worker has stopped")) == 1

    WakeClock(client).tick()
    client.persist(keys.TICKED)
    await watched()
    client.delete(keys.TICKED)
    await watched()
    assert len(saying(olga.chat, "The worker has stopped")) == 2


async def test_each_trouble_has_its_alert_and_stands_in_the_overview(stack, olga, client, watched):
    ada = stack.telegram.user("Ada")
    await ada.say("/start")
    record_backup(client, LastBackup(int(time.time() * 1000), "Cannot write to <b>ackups."))
    record_free_disk(client, 0.07)
    client.hset(keys.STRIKES, "match:failing", 3)
    await watched()
    for words in ("Cannot write to <b>ackups.", "Free space: 7%", "The backlog is stuck"):
        assert len(saying(olga.chat, words)) == 1
    assert not saying(ada.chat, "⚠️")

    await olga.say("/owner")
    await stack.settle()
    assert olga.chat.messages[-1].text.count("⚠️") == 4


async def test_a_disk_that_hovers_at_the_limit_is_one_spell(olga, client, watched):
    for free in (0.099, 0.101, 0.099):
        record_free_disk(client, free)
        await watched()
    assert len(saying(olga.chat, "The disk is filling up")) == 1


async def test_case_76_looking_for_trouble_writes_nothing(stack, olga, client, watched):
    await watched()
    before = client.hgetall(f"{keys.DOC}user:{olga.id}"), client.get(keys.SEQUENCE)
    await watched()
    assert (client.hgetall(f"{keys.DOC}user:{olga.id}"), client.get(keys.SEQUENCE)) == before
