import pytest

from tests.support.friends import Friends
from tests.support.sprint import Sprint


@pytest.fixture
async def friends(stack):
    return await Friends.gather(stack, 3)


@pytest.fixture
async def sprint(friends):
    return await Sprint.start(friends)
