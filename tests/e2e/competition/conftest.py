import pytest

from tests.support.friends import Friends
from tests.support.refereed import Refereed


@pytest.fixture
async def game(stack):
    """Four friends at the start of a short game. Telegram must refuse no call."""
    yield await Refereed.start(await Friends.gather(stack, 4), "Short")
    assert not stack.telegram.refused
