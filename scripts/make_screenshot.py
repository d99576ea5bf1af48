"""Remake the README's picture, a real competition in mid-turn: `python -m scripts.make_screenshot`.

It needs what the tests need, and each run deals another board.
"""

import asyncio
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.async_api import expect

from tests.support.playground.browser import chromium
from tests.support.playground.launched import Visitor, launched

TARGET = Path(__file__).parent.parent / "docs" / "playground.png"
# Gradients and shadows do not survive a palette of 256 colours.
PLAIN = """
:root { --wallpaper: #b5d4bd; --shadow: 0 0 0 1px #d3dae4 }
.toast, .jump, .back, .tools { visibility: hidden }
"""


async def photograph(url: str) -> bytes:
    async with chromium() as browser:
        page = await browser.new_page(
            viewport={"width": 1240, "height": 920},
            device_scale_factor=1.5,
            bypass_csp=True,  # The page allows no inline style.
            locale="en-GB",
            reduced_motion="reduce",
        )
        await page.goto(url)
        visitor = Visitor(page)
        await expect(visitor.group).to_contain_text("I host party games", timeout=90_000)
        await visitor.open_lobby("Yesss!")
        await visitor.skip("hour")  # The lobby has spent some of the group's flood budget.
        await visitor.press(visitor.group, "Start")
        await visitor.private.locator(".owed", has_text="Pick a pair").locator(".key").first.click()
        await expect(visitor.private.locator(".owed", has_text="Which two")).to_have_count(2)
        await expect(visitor.private.locator(".owed", has_text="Reply with").first).to_be_visible()
        await asyncio.sleep(8)  # The group's table is edited last.
        await visitor.group.locator(".message:has(.photo)").evaluate(
            "board => { board.style.scrollMargin = '8px'; board.scrollIntoView() }"
        )
        await page.mouse.move(0, 0)
        return await page.screenshot(style=PLAIN)


def main() -> None:
    with TemporaryDirectory() as folder, launched(Path(folder), slowness=0.3) as url:
        shot = Image.open(BytesIO(asyncio.run(photograph(url)))).convert("RGB")
    shot.quantize(256, Image.Quantize.FASTOCTREE).save(TARGET, optimize=True)
    print(f"{TARGET}: {TARGET.stat().st_size // 1000} KB")


if __name__ == "__main__":
    main()
