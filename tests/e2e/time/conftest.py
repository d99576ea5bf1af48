import pytest

from tests.support.friends import Friends


@pytest.fixture
async def friends(stack):
    """Ada, Ben and Cleo, at noon in London: 21:00 in Tokyo, and 04:00 in Los Angeles."""
    return await Friends.gather(stack, 3)
