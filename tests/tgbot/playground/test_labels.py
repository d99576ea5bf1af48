import pytest
import pytest_asyncio
from playwright.async_api import expect

from engine.yeahnope.cards import tile_text
from engine.yeahnope.state import TILES
from tests.support.playground.browser import PHONE, chromium, cut_labels
from tests.support.playground.keyboards import all_labels
from tests.tgbot.playground.conftest import TOKEN, StoppedClock
from tgbot.playground.page import playground
from tgbot.playground.party import Party
from tgbot.playground.telegram import Button, LocalTelegram, Message
from tgbot.screens.language import LANGUAGES

pytestmark = [
    pytest.mark.slow,
    pytest.mark.asyncio(loop_scope="module"),
    pytest.mark.xdist_group("labels"),
]


@pytest.fixture(scope="module")
def labels():
    return all_labels()


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def phone():
    async with chromium() as browser:
        yield await browser.new_page(viewport=PHONE)


def row(label, width):
    """Buttons share a row equally, so its other labels do not matter."""
    return tuple(Button(text=text, callback_data="-") for text in [label, *"·" * (width - 1)])


@pytest.mark.parametrize("language", LANGUAGES)
async def test_no_label_is_cut_off_on_a_phone(phone, labels, language):
    shown = sorted(labels[language])
    for face in (tile_text(tile, side, language) for tile in range(TILES) for side in (0, 1)):
        assert any(face in label for *_, label in shown), f"No game showed the tile {face!r}"
    clock, cut = StoppedClock(), set()
    party = Party(LocalTelegram(TOKEN, clock.now_ms), clock, habits=())
    chats = {"Group": party.group, "Private chat": party.players[0].person.chat}
    for chat in chats.values():
        rows = [row(label, n) for in_group, n, label in shown if in_group == (chat is party.group)]
        chat.by_id[1] = Message(1, chat, party.telegram.bot, clock.ms, "·", keyboard=tuple(rows))
    async with playground(party) as url:
        await phone.goto(url)
        for tab, chat in chats.items():
            await phone.locator("#tabs button", has_text=tab).click()
            await expect(phone.locator(".chat:visible .keys")).to_have_count(
                len(chat.by_id[1].keyboard)
            )
            cut.update(await cut_labels(phone))
    assert not cut, "Cut off at phone width:\n" + "\n".join(
        f"{language}: {label}" for label in sorted(cut)
    )
