"""The page in Chromium, opened as Telegram's app on a phone opens it."""

import json
from urllib.parse import quote, urlencode

from playwright.async_api import expect

from tests.support.page.wire import page_address, signed

TALL, KEYBOARD, NARROW = (390, 660), (390, 340), (320, 520)
# The default themes of Telegram for Android.
LIGHT = {"bg_color": "#ffffff", "text_color": "#222222", "button_color": "#50a8eb"}
DARK = {"bg_color": "#212d3b", "text_color": "#ffffff", "button_color": "#50a8eb"}

_BRIDGE = """
window.posted = [];
window.TelegramWebviewProxy = { postEvent: (name, data) => posted.push([name, JSON.parse(data)]) };
"""

# Whatever lies outside the window, is cut short by its box, or could be scrolled.
_MISFITS = """() => [...document.querySelectorAll("html, body, main, main *")].filter((node) => {
  if (node.closest(".unseen, #effects, svg") || !node.checkVisibility()) return false;
  const { left, top, right, bottom } = node.getBoundingClientRect();
  if (left < -1 || top < -1 || right > innerWidth + 1 || bottom > innerHeight + 1) return true;
  const hasText = [...node.childNodes].some((child) => child.nodeType === Node.TEXT_NODE);
  if (!hasText && getComputedStyle(node).overflow === "visible") return false;
  const slack = getComputedStyle(node).overflow === "visible" ? 8 : 1;
  return node.scrollWidth > node.clientWidth + 1 || node.scrollHeight > node.clientHeight + slack;
}).map((node) => `${node.tagName} ${node.id} ${node.className} ${node.innerText?.slice(0, 40)}`)"""


class Phone:
    def __init__(self, page):
        self.page, self.errors = page, []
        self.field = page.locator("#text")
        page.on("pageerror", lambda error: self.errors.append(error.stack))
        page.on("console", self._note)

    @classmethod
    async def open(cls, browser, telegram, person, *, theme=LIGHT, address=None, **context):
        size = {"width": TALL[0], "height": TALL[1]}
        phone = cls(await browser.new_page(viewport=size, has_touch=True, **context))
        await phone.page.add_init_script(_BRIDGE)
        launch = {
            "tgWebAppData": await signed(telegram, person),
            "tgWebAppVersion": "8.0",
            "tgWebAppThemeParams": json.dumps(theme),
        }
        address = address or page_address(person)
        await phone.page.goto(f"{address}#{urlencode(launch, quote_via=quote)}")
        return phone

    def object(self, number):
        return self.page.locator(".object").nth(int(number) - 1)

    async def tap(self, numbers):
        for number in numbers:
            await self.object(number).tap()

    async def enter(self, text):
        await self.field.fill(text)
        await self.field.press("Enter")

    async def answer(self, word, pair):
        await self.sees("#word", word)
        await self.tap(pair)

    async def sees(self, selector, text):
        await expect(self.page.locator(selector)).to_be_visible()
        await expect(self.page.locator(selector)).to_contain_text(text)

    async def resize(self, size):
        await self.page.set_viewport_size({"width": size[0], "height": size[1]})
        await self.page.evaluate(
            "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
        )

    async def misfits(self):
        await self.page.wait_for_function("() => document.fonts.status === 'loaded'")
        await expect(self.page.locator("[data-motion]:visible")).to_have_count(0)
        return await self.page.evaluate(_MISFITS)

    async def tell(self, event, **data):
        """As Telegram's app does."""
        receive = "([event, data]) => Telegram.WebView.receiveEvent(event, data)"
        await self.page.evaluate(receive, [event, data])

    async def posted(self, event):
        return [data for name, data in await self.page.evaluate("posted") if name == event]

    def _note(self, message):
        # A connection that fails is no fault of the page's.
        if message.type == "error" and "WebSocket" not in message.text:
            self.errors.append(message.text)
