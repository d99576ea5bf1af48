"""A hand with three lines of news fits a phone's chat, once its move needs no explaining."""

import pytest
from playwright.async_api import expect

from tests.support.playground.browser import chromium
from tests.support.playground.evening import Evening, drawn, news_on, phone_chat
from tgbot.playground.habits.move import offered
from tgbot.screens.scene import Scene

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    ("game", "language", "guests", "tag"),
    [("yesss", "ru", ["Ravi"], "t"), ("yeahnope", "en", [], "tile")],
)
async def test_a_hand_with_three_lines_of_news_needs_no_scrolling(
    stack, monkeypatch, game, language, guests, tag
):
    """Nor does any shorter one on the way to it. The ruler and the tiles have the most buttons."""
    monkeypatch.setattr(Scene, "is_new_to", lambda scene, kind: False)
    async with Evening.served(stack, language, guests=guests) as evening, chromium() as browser:
        await evening.friends.start(game)
        chat = await phone_chat(browser, stack.telegram.url, locale=language)
        async for hand in evening.hands():
            if len(news_on(hand)) <= 3:
                await expect(drawn(hand, chat)).to_be_in_viewport(ratio=1)
            if len(news_on(hand)) == 3 and offered(hand, tag):
                return
    pytest.fail("No such hand came up")
