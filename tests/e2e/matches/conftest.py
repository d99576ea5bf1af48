import pytest

from tests.support.competition import Competition
from tests.support.friends import Friends


@pytest.fixture
async def friends(stack):
    """Ada, Ben, Cleo and Dev. Ada owns the group, and so is its one admin."""
    return await Friends.gather(stack, 4)


@pytest.fixture
async def game(friends):
    """Ben hosts Cleo and Dev at the relaxed pace. Ada has no seat."""
    return await Competition.start(friends, players=friends.people[1:])


@pytest.fixture
async def game_of_four(friends):
    """Ben hosts, and Ada plays too."""
    ada, *others = friends
    return await Competition.start(friends, players=[*others, ada])
