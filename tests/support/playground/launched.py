"""The real `yesnope playground` in a folder of its own, and a visitor who uses its page."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager

from playwright.async_api import expect

from tests.support.processes import OFFLINE, wait_for


@contextmanager
def launched(folder, *, slowness):
    """Gives the page's address. What the processes print goes to `log` in the folder."""
    log = folder / "log"
    settings = {"DATA_DIR": str(folder / "data"), "PLAYGROUND_SLOWNESS": str(slowness)}
    command = [sys.executable, "-m", "tgbot", "playground", "--port", "0", "--no-browser"]
    with log.open("wb") as output:
        launcher = subprocess.Popen(
            command, env=os.environ | OFFLINE | settings, cwd=folder, stdout=output, stderr=output
        )
    try:
        yield wait_for(lambda: re.search(r"http://\S+", log.read_text()))[0]
    finally:
        launcher.terminate()
        launcher.wait()


class Visitor:
    def __init__(self, page):
        self.page = page
        self.group, self.private = page.locator("#group"), page.locator("#private")

    async def press(self, scope, label):
        await scope.locator(".key", has_text=label).last.click()

    async def open_lobby(self, game, *choices):
        """Returns once the stand-ins are seated, on a screen wide enough for both chats."""
        await self.skip("hour")  # An earlier game may have spent the group's flood budget.
        await self.press(self.group, re.compile(f"▶️ {re.escape(game)}$"))
        for label in choices:
            await self.press(self.group, label)
        await expect(self.group).to_contain_text("Seats (4 of")

    async def start(self, game, *choices):
        await self.open_lobby(game, *choices)
        await self.press(self.group, "Start")
        await expect(self.hint("play")).to_be_visible()

    def hint(self, stage):
        return self.page.locator(f"#hint [data-stage={stage}]")

    async def type(self, text, chat=None):
        box = (chat or self.private).locator("textarea")
        await box.fill(text)
        await box.press("Enter")

    async def skip(self, how_far):
        """By an `hour`, or `to-deadline`."""
        async with self.page.expect_response(lambda r: '"skip-' in (r.request.post_data or "")):
            await self.page.locator(f"#skip-{how_far}").click()
