"""Remake docs/playground.png, the README's picture: a real competition in mid-turn.

Run from the repository's root: python -m scripts.make_screenshot
"""

import asyncio
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.async_api import expect

from tests.playground.browser import chromium
from tests.playground.launched import Visitor, launched

TARGET = Path(__file__).parent.parent / "docs" / "playground.png"
MOST_BYTES = 400_000
# Dithering a gradient would take most of the file.
PLAIN = ":root { --wallpaper: #b5d4bd } .toast, .jump, .tools { visibility: hidden }"


async def photograph(url: str) -> bytes:
    async with chromium() as browser:
        page = await browser.new_page(
            viewport={"width": 1240, "height": 860},
            device_scale_factor=1.5,
            bypass_csp=True,  # The page allows no inline style.
            locale="en-GB",
            reduced_motion="reduce",
        )
        await page.goto(url)
        visitor = Visitor(page)
        await expect(visitor.group).to_contain_text("I host party games", timeout=90_000)
        await visitor.start("Yesss!", "Live")
        await visitor.private.locator(".owed", has_text="Pick a pair").locator(".key").first.click()
        await expect(visitor.private.locator(".owed", has_text="Which two")).to_have_count(2)
        await expect(visitor.private.locator(".owed", has_text="Reply with")).to_have_count(1)
        await visitor.group.locator(".message:has(.photo)").evaluate(
            "board => { board.style.scrollMargin = '8px'; board.scrollIntoView() }"
        )
        await page.mouse.move(0, 0)
        return await page.screenshot(style=PLAIN)


def main() -> None:
    with TemporaryDirectory() as folder, launched(Path(folder), slowness=0.3) as url:
        shot = Image.open(BytesIO(asyncio.run(photograph(url)))).convert("RGB")
    content = BytesIO()
    shot.save(content, "PNG", optimize=True)
    if content.tell() > MOST_BYTES:
        content = BytesIO()
        shot.quantize(256, Image.Quantize.FASTOCTREE).save(content, "PNG", optimize=True)
    TARGET.write_bytes(content.getvalue())
    print(f"{TARGET}: {content.tell() // 1000} KB")


if __name__ == "__main__":
    main()
