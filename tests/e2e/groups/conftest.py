import pytest

from tests.stack.competition import Competition
from tests.stack.friends import Friends


@pytest.fixture
async def friends(stack):
    """Ada, Ben and Cleo, in a basic group that Ada owns."""
    return await Friends.gather(stack, 3, kind="group")


@pytest.fixture
async def game(friends):
    return await Competition.start(friends)
