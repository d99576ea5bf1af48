import pytest

from tests.e2e.competition.referee import Refereed
from tests.stack.friends import Friends


@pytest.fixture
async def game(stack):
    """Four friends at the start of a short game. Telegram must refuse no call."""
    yield await Refereed.start(await Friends.gather(stack, 4), "Short")
    assert not stack.telegram.refused
