import pytest

from tests.support.competition import Competition
from tests.support.friends import Friends


@pytest.fixture
async def friends(stack):
    """Ada, Ben and Cleo, in a basic group that Ada owns."""
    return await Friends.gather(stack, 3, kind="group")


@pytest.fixture
async def game(friends):
    return await Competition.start(friends)
