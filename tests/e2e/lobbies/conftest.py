import pytest

from tests.support.friends import Friends


@pytest.fixture
async def friends(stack):
    """Ada, Ben, Cleo and Dev, on a Monday at noon in London. Ada is the group's one admin."""
    return await Friends.gather(stack, 4)
