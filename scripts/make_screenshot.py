"""Remake the pictures of the playground and of the hand: `python -m scripts.make_screenshot`.

It needs what the tests need. The games are real ones, played by stand-ins.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from io import BytesIO
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

from PIL import Image

from tests.support.playground.browser import chromium
from tests.support.playground.evening import Evening, drawn, news_on, phone_chat
from tests.support.processes import running_worker
from tests.support.stack import running_stack
from tgbot.launcher.private_redis import PrivateRedis
from tgbot.playground.habits.move import offered, stretches

DOCS = Path(__file__).parent.parent / "docs"
# The page allows no inline style.
BROWSER = {"device_scale_factor": 1.5, "bypass_csp": True, "locale": "en-GB"}
# Gradients and shadows do not survive a palette of 256 colours.
PLAIN = """
:root { --wallpaper: #b5d4bd; --shadow: 0 0 0 1px #d3dae4 }
.toast, .jump, .back, .tools { visibility: hidden }
"""
HAND_ALONE = "#tabs, .log > :not(:last-child) { visibility: hidden }"
GAP_PX = 24
TABLE_LAGS_MS = 61_000


async def hand_with_news(evening: Evening, tag: str, detail: str) -> Any:
    """Play on to a hand that has news and these buttons, and no longer explains its move."""
    async for hand in evening.hands():
        is_brief = len(news_on(hand)) in (2, 3) and not stretches(hand, "italic")
        if is_brief and offered(hand, tag) and detail in hand.text:
            return hand
    raise SystemExit("The game ended with no such hand.")


async def on_a_phone(browser: Any, url: str, hand: Any) -> bytes:
    chat = await phone_chat(browser, url, **BROWSER)
    await drawn(hand, chat).wait_for()
    await chat.page.wait_for_function("() => [...document.images].every(each => each.complete)")
    return bytes(await chat.screenshot(style=PLAIN + HAND_ALONE))


async def on_a_desktop(browser: Any, url: str) -> bytes:
    """The group is scrolled back to the last turn's recap."""
    size = {"width": 1240, "height": 880}
    page = await browser.new_page(viewport=size, reduced_motion="reduce", **BROWSER)
    await page.goto(url)
    await page.locator("#private .owed").wait_for()
    await page.wait_for_function("() => [...document.images].every(each => each.complete)")
    await page.locator("#group .message:has(.photo)").nth(-2).evaluate("m => m.scrollIntoView()")
    return bytes(await page.screenshot(style=PLAIN))


@asynccontextmanager
async def playing(game: str, *guests: str) -> AsyncIterator[Evening]:
    with (
        TemporaryDirectory() as folder,
        patch("tgbot.service.dealing.new_seed", count(1).__next__),
        (redis := PrivateRedis(Path(folder))).running(),
        running_worker(redis.url, Path(folder) / "worker.log"),
    ):
        async with (
            running_stack(redis.url, has_worker=True) as stack,
            Evening.served(stack, guests=guests) as evening,
        ):
            await evening.friends.start(game)
            yield evening


def save(name: str, shots: list[bytes]) -> None:
    """Side by side."""
    pictures = [Image.open(BytesIO(shot)) for shot in shots]
    width, height = pictures[0].size
    sheet = Image.new("RGB", (len(pictures) * (width + GAP_PX) - GAP_PX, height), "white")
    for place, picture in enumerate(pictures):
        sheet.paste(picture, (place * (width + GAP_PX), 0))
    sheet.quantize(256, Image.Quantize.FASTOCTREE).save(DOCS / name, optimize=True)
    print(f"{DOCS / name}: {(DOCS / name).stat().st_size // 1000} KB")


async def main() -> None:
    async with chromium() as browser:
        async with playing("yesss", "Ravi") as evening:
            hand, url = await hand_with_news(evening, "t", "Turn 2"), evening.stack.telegram.url
            await evening.stack.advance(TABLE_LAGS_MS)
            save("playground.png", [await on_a_desktop(browser, url)])
            yesss = await on_a_phone(browser, url, hand)
        async with playing("yeahnope") as evening:
            hand, url = await hand_with_news(evening, "tile", "Round"), evening.stack.telegram.url
            save("hand.png", [yesss, await on_a_phone(browser, url, hand)])


if __name__ == "__main__":
    asyncio.run(main())
