"""The system's Chromium, for tests that look at the page."""

from contextlib import asynccontextmanager
from shutil import which

from playwright.async_api import async_playwright, expect

NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
DESKTOP = {"width": 1280, "height": 800}
PHONE = {"width": 380, "height": 760}


@asynccontextmanager
async def chromium():
    """With none on PATH, Playwright looks for the one that it can install."""
    expect.set_options(timeout=15_000)
    async with async_playwright() as playwright:
        program = next(filter(None, map(which, NAMES)), None)
        async with await playwright.chromium.launch(executable_path=program) as browser:
            yield browser


async def cut_labels(page):
    """The labels on the page that are too long for their buttons."""
    return await page.locator(".key .label").evaluate_all(
        "labels => labels.filter(l => l.scrollWidth > l.clientWidth).map(l => l.textContent)"
    )
