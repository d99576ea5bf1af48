import pytest

from tests.support.host import Host
from tgbot.store.connection import connect


@pytest.fixture
async def host(redis_url):
    async with connect(redis_url) as redis:
        yield Host(redis)
