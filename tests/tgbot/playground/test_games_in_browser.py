"""A visitor plays on what `yesnope playground` starts: Redis, bot, worker and local Telegram.

The tests take turns in one playground, and each leaves it with no game on.
"""

import asyncio
import re
from contextlib import suppress
from random import Random

import pytest
import pytest_asyncio
from playwright.async_api import TimeoutError as GoneError
from playwright.async_api import expect

from tests.support.playground.browser import DESKTOP, chromium
from tests.support.playground.launched import Visitor, launched
from tgbot.screens.callbacks import unpack

pytestmark = [
    pytest.mark.slow,
    pytest.mark.asyncio(loop_scope="module"),
    pytest.mark.xdist_group("playground"),
]

CLICK_MS = 5000
NEXT_MOVE_MS = 2000
MOST_LOOKS = 100


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def visitor(tmp_path_factory):
    folder, problems = tmp_path_factory.mktemp("pg"), []
    with launched(folder, slowness=0.1) as url:
        async with chromium() as browser:
            page = await browser.new_page(viewport=DESKTOP, reduced_motion="reduce")
            page.on("pageerror", lambda error: problems.append(error))
            await page.goto(url)
            visitor = Visitor(page)
            await expect(visitor.group).to_contain_text("I host party games", timeout=90_000)
            await expect(visitor.hint("choose")).to_be_visible()
            yield visitor
    assert problems == []
    assert "Traceback" not in (folder / "log").read_text()


async def play_to_the_end(visitor, answer):
    """Make each move that the hand shows, known by the data of its first button.

    An hour skipped in between is harmless at the slow pace, and spares the waits for reveals and
    for the chats' flood budgets.
    """
    made = set()
    for _ in range(MOST_LOOKS):
        if await visitor.hint("over").is_visible():
            return made
        keys = visitor.private.locator(".owed .key")
        if data := await keys.evaluate_all("keys => keys[0]?.name"):
            hand = visitor.private.locator(f'.owed:has([name="{data}"])').last
            # Somebody else's move may settle this one first, and a revealed pair is refused.
            with suppress(GoneError):
                made.add(await answer(hand, unpack(data).arguments[0].partition(".")[0]))
                await hand.wait_for(state="detached", timeout=NEXT_MOVE_MS)
        else:
            await visitor.skip("hour")
            await asyncio.sleep(0.3)
    pytest.fail("The game does not end")


async def tap(visitor, key):
    async with visitor.page.expect_response(lambda r: '"press"' in (r.request.post_data or "")):
        await key.click(timeout=CLICK_MS)


async def assert_result_names_everybody(visitor):
    for chat in visitor.group, visitor.private:
        result = chat.locator(".message", has_text="Play again").last
        for name in "Alex", "Mina", "Tom", "Zoé":
            await expect(result).to_contain_text(name)


async def test_a_competition_is_played_to_its_result(visitor):
    dice = Random(1)

    async def answer(hand, tag):
        if tag in ("word", "r"):
            await hand.get_by_role("button", name="Reply").click(timeout=CLICK_MS)
            await visitor.type("orchestra")
            return "word"
        if tag == "p":
            await tap(visitor, hand.locator(".key").first)
            return "pick"
        for index in dice.sample(range(7), 2):
            await tap(visitor, hand.locator(".key").nth(index))
        return "vote"

    await visitor.start("Yesss!", "Short", "Slow")
    await expect(visitor.private.get_by_alt_text("Picture").last).to_be_visible()
    assert await play_to_the_end(visitor, answer) == {"pick", "word", "vote"}
    await assert_result_names_everybody(visitor)
    await expect(visitor.group).to_contain_text("Alex says orchestra")


async def test_a_game_of_yeahnope_is_played_to_its_result(visitor):
    async def answer(hand, tag):
        label = "NOPE" if tag == "answer" else ""
        await tap(visitor, hand.locator(".key", has_text=label).first)
        return tag

    await visitor.start("YeahNOPE", "1 round", "Slow")
    assert await play_to_the_end(visitor, answer) >= {"card", "answer"}
    await assert_result_names_everybody(visitor)


async def test_a_sprint_is_played_to_its_result(visitor):
    page, private = visitor.page, visitor.private

    async def let_play(names, playing):
        for name in names:
            await page.locator("#players").get_by_role("button", name=name).click()
            await expect(page.locator("#seat-name")).to_have_text(name)
            async with page.expect_response(lambda r: '"seat"' in (r.request.post_data or "")):
                await page.locator("#stand-in").set_checked(playing)
        await page.locator("#players").get_by_role("button", name="Alex").click()
        await expect(page.locator("#seat-name")).to_have_text("Alex")

    await visitor.open_lobby("Yesss! sprint")
    # With one stand-in left playing, nobody else can take its clue first.
    await let_play(["Tom", "Zoé"], False)
    await visitor.press(visitor.group, "Start")
    await visitor.press(private, "Ready")
    await expect(visitor.group).to_contain_text(re.compile("Ready: (Alex and Mina|Mina and Alex)"))
    await visitor.skip("to-deadline")
    ruler = private.locator(".message", has_text="Mina says").filter(has=page.locator(".key"))
    for index in 0, 1:
        await tap(visitor, ruler.locator(".key").nth(index))
    await expect(private).to_contain_text("Your answer")
    await expect(private.locator("code").last).to_have_text(re.compile(r"(\d\d ){19}\d\d"))
    pair = (await private.locator("code").last.inner_text())[:2]
    await visitor.type(f"{pair} orchestra")
    await expect(private).to_contain_text("answer from Mina")
    await visitor.skip("hour")
    await expect(visitor.hint("over")).to_be_visible()
    await expect(visitor.group.locator(".message").last).to_contain_text("orchestra")
    await let_play(["Tom", "Zoé"], True)


async def test_a_sprint_is_played_on_its_page_in_a_frame(visitor):
    page, private = visitor.page, visitor.private
    app = page.frame_locator("#mini-app iframe")
    await visitor.start("Yesss! sprint")
    await visitor.press(private, "Open the sprint")
    await expect(app.locator("#score")).to_be_visible()
    await page.reload()
    await expect(app.locator("#latest")).to_contain_text(" by ", timeout=60_000)
    await visitor.skip("hour")
    await expect(app.locator("#title")).to_contain_text("🏁")
    await app.get_by_role("button", name="Back to the chat").click()
    await expect(private.locator(".message").last).to_contain_text("Play again")


async def test_times_follow_the_zone_that_was_given_to_the_bot(visitor):
    before = await visitor.page.locator("#now").inner_text()
    await visitor.type("/timezone Kathmandu")
    answer = visitor.private.locator(".message:not(.mine)", has_text="Kathmandu").last
    told = re.search(r"\d\d(:\d\d)", await answer.locator(".text").inner_text())[1]
    await expect(answer.locator(".stamp")).to_contain_text(told)
    assert told not in before
    await visitor.type("/timezone UTC")


async def test_skipping_ahead_brings_a_reminder_and_then_a_timeout(visitor):
    private, reminded = visitor.private, False
    await visitor.start("Yesss!")
    pick = private.locator(".owed", has_text="Pick a pair")
    await expect(pick).to_have_count(1)
    missed = private.get_by_text("No pick from you")
    for _ in range(MOST_LOOKS):
        if await missed.count():
            break
        await visitor.skip("to-deadline")
        await asyncio.sleep(0.5)
        reminded |= bool(await pick.filter(has_text="Time is running out").count())
    assert reminded
    await expect(missed.first).to_be_attached()
    await expect(pick).to_have_count(0)
    await visitor.type("/end@yesnope_bot", visitor.group)
    await visitor.press(visitor.group, "End it")
    await expect(visitor.hint("over")).to_be_visible()
    await expect(private.locator(".owed")).to_have_count(0)
