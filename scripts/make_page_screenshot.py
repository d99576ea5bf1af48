"""Remake the picture of the sprint's page: `python -m scripts.make_page_screenshot`.

It needs what the tests need.
"""

import asyncio
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import AsyncMock, patch

import aiohttp
from PIL import Image

from tests.support.friends import Friends
from tests.support.page.phone import KEYBOARD, LIGHT, TALL, Phone
from tests.support.page.wire import Wire, page_address, signed
from tests.support.playground.browser import chromium
from tests.support.sprint import Sprint
from tests.support.stack import running_stack
from tgbot.catalogue import catalogue, rules_of
from tgbot.launcher.private_redis import PrivateRedis
from tgbot.service.service import Service
from tgbot.store.store import Store

TARGET = Path(__file__).parent.parent / "docs" / "page.png"
BOARD = ("puzzle", "coin", "saxophone", "parachute", "island", "penguin", "yarn")
# Each with the pair that it means, and the pair that is answered.
PLAYED = [
    *(("45", "castaway", "45"), ("23", "busking", "23"), ("17", "tangle", "17")),
    *(("36", "tuxedo", "26"), ("56", "iceberg", "56"), ("47", "cords", "47")),
    *(("35", "calypso", "35"), ("15", "stranded", "15"), ("67", "scarf", "67")),
]
GAP_PX = 16


async def photograph(redis_url: str) -> list[bytes]:
    async with (
        running_stack(redis_url, has_worker=False, page=True) as stack,
        chromium() as browser,
        aiohttp.ClientSession() as session,
    ):

        async def wire(person: Any) -> Wire:
            return await Wire.open(session, page_address(person), await signed(telegram, person))

        async def shoot(size: tuple[int, int]) -> bytes:
            await ada.resize(size)
            await asyncio.sleep(1.5)  # until all has stopped moving
            return await ada.page.screenshot()

        friends, telegram = await Friends.gather(stack, 3), stack.telegram
        await Sprint.start(friends, ready=False)
        ada = await Phone.open(browser, telegram, friends.people[0], theme={}, color_scheme="dark")
        await ada.sees("#team", "Ben")
        ben, cleo = [await wire(person) for person in friends.people[1:]]
        await stack.jump(55_000)
        for meant, word, named in PLAYED:
            await ben.ask("write", text=f"{meant} {word}")
            await cleo.answer(word, named)
        await ada.enter("12 riddle")
        await ben.ask("write", text="25 treasure")
        await cleo.ask("write", text="37 jam")
        await ada.answer("treasure", "2")
        await ada.field.blur()
        answering = await shoot(TALL)
        await ada.tap("5")
        await ada.sees("#word", "jam")
        await ada.tell("theme_changed", theme_params=LIGHT)
        await ada.field.tap()
        await ada.tap("46")
        await ada.field.fill("flightless")
        giving = await shoot(KEYBOARD)
        await stack.jump(130_000)
        worker = Service(Store(stack.redis, is_bot=False), rules_of(catalogue()))
        await worker.wake(f"match:{ben.view['match']}")
        await ada.sees("#total", "+")
        await ada.page.locator(".clue.wrong").tap()
        await ada.tell("theme_changed", theme_params={})
        result = await shoot(TALL)
        for each in ben, cleo:
            await each.close()
        return [answering, giving, result]


def main() -> None:
    dealt = patch("tgbot.service.dealing.shuffled_deck", AsyncMock(return_value=BOARD))
    with TemporaryDirectory() as folder, dealt, (private := PrivateRedis(Path(folder))).running():
        shots = asyncio.run(photograph(private.url))
    sheet = Image.new("RGB", (len(shots) * (TALL[0] + GAP_PX) - GAP_PX, TALL[1]), "#d3d7e0")
    for place, shot in enumerate(shots):
        sheet.paste(Image.open(BytesIO(shot)), (place * (TALL[0] + GAP_PX), 0))
    sheet.save(TARGET, optimize=True)
    print(f"{TARGET}: {TARGET.stat().st_size // 1000} KB")


if __name__ == "__main__":
    main()
