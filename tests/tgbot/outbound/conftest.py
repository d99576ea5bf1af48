import pytest

from tests.support.post_office import PostOffice
from tgbot.store.connection import connect


@pytest.fixture
async def office(redis_url):
    async with connect(redis_url) as redis:
        yield PostOffice(redis)
