import pytest

from tests.support.friends import Friends
from tests.support.yeahnope import YeahNope


@pytest.fixture
async def friends(stack):
    return await Friends.gather(stack, 4)


@pytest.fixture
async def game(friends):
    return await YeahNope.start(friends, "1 round", "One at a time")


@pytest.fixture
async def story(friends, game):
    """Ada's card is on the table."""
    return await game.play_card(friends.people[0])
