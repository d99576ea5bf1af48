import re

import pytest
import pytest_asyncio
from playwright.async_api import expect
from telegram import InlineKeyboardButton, InlineKeyboardMarkup, InputMediaPhoto, WebAppInfo

from tests.support.playground.browser import DESKTOP, PHONE, chromium, cut_labels
from tests.support.playground.tiny_bot import DEADLINE_S, tiny_bot
from tests.tgbot.playground.conftest import TOKEN, client, picture
from tgbot.playground.page import playground
from tgbot.playground.party import Party
from tgbot.playground.telegram import LocalTelegram

pytestmark = [
    pytest.mark.slow,
    pytest.mark.asyncio(loop_scope="module"),
    pytest.mark.xdist_group("browser"),
]


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def browser():
    async with chromium() as browser:
        yield browser


@pytest.fixture
def party(clock):
    """Its stand-ins have no habits, so only the test acts."""
    return Party(LocalTelegram(TOKEN, clock.now_ms, flood_limits=False), clock, habits=())


@pytest_asyncio.fixture(loop_scope="module")
async def bot(party):
    async with playground(party), tiny_bot(party.telegram) as bot:
        yield bot


@pytest_asyncio.fixture(loop_scope="module")
async def page(browser, party, bot):
    options = {"viewport": DESKTOP, "locale": "en-GB", "timezone_id": "Asia/Tokyo"}
    problems, requested = [], []
    async with await browser.new_context(**options) as context:
        page = await context.new_page()
        page.on("pageerror", lambda error: problems.append(error))
        page.on("request", lambda request: requested.append(request.url))
        await page.goto(party.telegram.url)
        await expect(page.locator("#group .message")).to_contain_text("Lobby")
        yield page
    assert problems == party.telegram.refused == []
    assert all(url.startswith(party.telegram.url) for url in requested)


def button(scope, name):
    return scope.get_by_role("button", name=name)


async def say(chat, text):
    await chat.get_by_role("textbox").fill(text)
    await chat.get_by_role("textbox").press("Enter")


async def test_joining_toasts_edits_in_place_and_opens_the_private_chat(page):
    group, private = page.locator("#group"), page.locator("#private")
    await expect(page.locator("#hint")).to_be_visible()
    await button(group, "Rejoindre").click()
    await expect(group.locator(".message .text")).to_have_text(["Lobby: Alex"])
    await expect(group.locator(".stamp")).to_contain_text("edited")
    await expect(group.get_by_role("img", name="Silent")).to_have_count(1)
    await expect(private.get_by_role("img", name="Rang")).to_have_count(2)
    await expect(private.locator(".text b i")).to_have_text("board")
    await expect(private.get_by_alt_text("Picture")).to_have_js_property("naturalWidth", 400)
    await button(private, "Ready").click()
    await expect(private.get_by_role("status")).to_have_text("Noted")
    await expect(private.locator(".text").last).to_have_text("You chose ready")
    await expect(private.locator(".key")).to_have_count(0)


async def test_edited_captions_and_pictures_replies_and_deletions_show(page, party):
    private, alex = page.locator("#private"), party.players[0].person
    await alex.say("/start")
    await expect(button(private, "Ready")).to_be_visible()
    async with client(party.telegram) as api:
        hand = await api.send_photo(alex.id, picture(200, 100), "Turn 1")
        shown = private.locator(f"[data-id='{hand.id}']")
        await expect(shown.locator(".text")).to_have_text("Turn 1")
        await hand.edit_caption("Turn <b>2</b>", parse_mode="HTML")
        await expect(shown.locator(".text b")).to_have_text("2")

        app = InlineKeyboardButton("Open", web_app=WebAppInfo(f"{party.telegram.url}/sprint"))
        media = InputMediaPhoto(picture(300, 100), "Turn 3")
        await hand.edit_media(media, InlineKeyboardMarkup([[app]]))
        await expect(shown.get_by_alt_text("Picture")).to_have_js_property("naturalWidth", 300)
        await expect(button(shown, "Open")).to_be_visible()

        await hand.reply_text("Won", do_quote=True, message_effect_id="5046509860389126442")
        await expect(private.locator(".message .quote")).to_contain_text("Turn 3")
        await expect(private.get_by_role("img", name="Effect 🎉")).to_be_visible()
        await hand.delete()
        await expect(shown).to_have_count(0)
        await expect(private.locator(".message .quote")).to_have_text("Deleted message")


async def test_deadlines_are_in_local_time_and_follow_the_skipped_clock(page, clock):
    await button(page, "Open the bot").click()
    prompt = page.locator("#private .text").last
    await expect(prompt).to_have_text("Due in 3 hours, at 20:00")
    await button(page, "Skip ahead 1 hour").click()
    await expect(prompt).to_have_text("Due in 2 hours, at 20:00")
    clock.deadline_ms = DEADLINE_S * 1000
    await button(page, "Next deadline").click()
    await expect(page.locator("#now")).to_have_text("Fri 20:00")


async def test_markup_in_names_messages_and_alerts_stays_text(page):
    markup = "<img src=x onerror=alert(1)>"
    await button(page, "Add a player").click()
    await page.get_by_role("textbox", name="Name").fill(markup)
    await page.keyboard.press("Enter")
    await button(page.locator("#players"), markup).click()
    await expect(page.locator("#seat-name")).to_have_text(markup)
    await button(page, "Rejoindre").click()
    await expect(page.locator("#group .text")).to_have_text(f"Lobby: {markup}")
    await expect(button(page, "Ready")).to_be_visible()
    await say(page.locator("#private"), markup)
    await expect(page.locator("#private .text").last).to_have_text(f"Heard {markup}")
    await button(page, "Leave").click()
    await expect(page.locator("#alert p")).to_have_text("<i>Not now</i>")
    await expect(page.locator("img[src=x]")).to_have_count(0)


async def test_unread_marks_and_the_chosen_player_survive_a_reload(page, party):
    mina = party.players[1]
    mina.stand_in.playing = False
    await mina.person.say("/start")
    chip = button(page.locator("#players"), "Mina")
    await expect(chip.locator(".badge.ringing")).to_have_text("2")
    await page.reload()
    await expect(chip.locator(".badge")).to_have_text("2")
    await chip.click()
    await expect(chip.locator(".badge")).to_have_count(0)
    await page.reload()
    await expect(chip).to_have_attribute("aria-pressed", "true")
    await expect(button(page, "Ready")).to_be_visible()
    async with page.context.expect_page() as opened:
        await page.get_by_role("link", name="Open in another tab").click()
    await expect(await opened.value).to_have_title(re.compile("^Mina"))


async def test_the_visitors_own_seat_can_be_handed_to_a_stand_in(page, party):
    await page.locator("#seat").get_by_role("switch").check()
    await expect(button(page.locator("#players"), "Alex")).to_contain_text("stand-in")
    assert party.players[0].stand_in.playing


async def test_the_keyboard_is_enough(page):
    group = page.locator("#group")

    async def tab_to(control, key="Tab"):
        for _ in range(40):
            await page.keyboard.press(key)
            if await control.evaluate("node => node === document.activeElement"):
                return
        pytest.fail(f"{key} never reaches {control}")

    await tab_to(button(group, "Rejoindre"))
    await page.keyboard.press("Enter")
    await expect(group.locator(".text")).to_have_text("Lobby: Alex")
    await expect(button(group, "Rejoindre")).to_be_focused()
    await tab_to(button(group, "Reply"))
    await page.keyboard.press("Enter")
    await page.keyboard.type("hello\n")
    await expect(group.locator(".mine .quote")).to_contain_text("Lobby: Alex")
    await expect(group.locator(".text").last).to_have_text("Heard hello")
    await page.keyboard.type("/r")
    await expect(group.locator(".commands button")).to_have_text(["/rulesHow to play"])
    await page.keyboard.press("ArrowDown")
    await page.keyboard.press("Enter")
    await expect(group.locator(".text").last).to_have_text("Heard /rules@yesnope_bot")


async def test_language_stickers_files_and_edits_reach_the_bot(page, party, bot):
    private = page.locator("#private")
    async with page.expect_response("**/act"):
        await page.locator("#language").select_option("fr")
    await button(private, "Send a sticker").click()
    await button(private, "🎉").click()
    file = {"name": "cards.txt", "mimeType": "text/plain", "buffer": b"\xff\xfeA"}
    await private.locator("[type=file]").set_input_files(file)
    await expect(private.get_by_role("link")).to_contain_text("cards.txt")
    await say(private, "mon")
    await button(private, "Edit").click()
    await say(private, "moon")
    await expect(private.locator(".text").last).to_have_text("Heard moon")
    sticker, document, _, edited = bot.heard
    assert (sticker.sticker.emoji, edited.from_user.language_code) == ("🎉", "fr")
    assert edited.edit_date
    assert party.telegram.files[document.document.file_id].content == b"\xff\xfeA"


async def test_a_phone_shows_one_chat_and_cuts_only_what_is_too_long(page, party):
    await page.set_viewport_size(PHONE)
    await expect(page.locator("#private")).to_be_hidden()
    assert await cut_labels(page) == ["A label far too long for its button"]
    row = await page.locator(".keys").first.locator(".key").all()
    assert len({round((await key.bounding_box())["width"]) for key in row}) == 1
    await party.players[0].person.say("/start")
    tab = button(page, "Private chat")
    await expect(tab.locator(".badge")).to_have_text("2")
    await tab.click()
    await expect(button(page, "Ready")).to_be_in_viewport()
    await expect(tab.locator(".badge")).to_be_hidden()
    assert await page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


@pytest.mark.parametrize("scheme", ["light", "dark"])
async def test_the_page_follows_the_systems_colour_scheme(page, scheme):
    await page.emulate_media(color_scheme=scheme)
    colours = await page.locator("body").evaluate(
        "body => ['color', 'backgroundColor'].map(name => getComputedStyle(body)[name])"
    )
    ink, paper = (sum(map(int, re.findall(r"\d+", colour)[:3])) / 3 for colour in colours)
    assert (ink - paper if scheme == "dark" else paper - ink) > 128


@pytest.mark.parametrize(("zone", "due"), [("America/New_York", "6:00"), ("UTC-03:30", "7:30")])
async def test_times_are_in_the_zone_that_each_player_gave(page, party, zone, due):
    alex, mina = (player.person for player in party.players[:2])

    async def zone_of(user_id):
        return zone if user_id == alex.id else None

    party.zone_of = zone_of
    for person in alex, mina:
        await person.say("/start")
    prompt = page.locator("#private .text").last
    await expect(prompt).to_have_text(re.compile(f"Due in 3 hours, at 0?{due}"))
    await button(page.locator("#players"), "Mina").click()
    await expect(prompt).to_have_text("Due in 3 hours, at 20:00")


async def test_a_voice_message_reaches_the_bot(page, party, bot):
    await button(page.locator("#private"), "Send a voice message").click()
    await expect(page.locator("#private .mine")).to_contain_text("Voice message")
    await party.telegram.until(lambda: bot.heard)
    assert bot.heard[0].voice


async def test_a_half_written_message_survives_a_reload_and_stays_its_writers(page):
    box = page.locator("#private").get_by_role("textbox")
    await box.fill("24 orch")
    await page.reload()
    await expect(box).to_have_value("24 orch")
    await expect(page.locator("#group").get_by_role("textbox")).to_have_value("")
    await button(page.locator("#players"), "Mina").click()
    await expect(box).to_have_value("")
    await button(page.locator("#players"), "Alex").click()
    await expect(box).to_have_value("24 orch")


async def test_the_focus_follows_a_button_into_the_other_chat(page):
    await page.set_viewport_size(PHONE)
    await button(page, "Open the bot").press("Enter")
    await expect(page.locator("#private").get_by_role("log")).to_be_focused()


@pytest.mark.parametrize("scheme", ["light", "dark"])
async def test_times_and_commands_can_be_read_on_their_bubbles(page, scheme):
    def luminance(colour):
        parts = [int(part) / 255 for part in re.findall(r"\d+", colour)[:3]]
        linear = [p / 12.92 if p <= 0.04045 else ((p + 0.055) / 1.055) ** 2.4 for p in parts]
        return 0.05 + 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]

    await page.emulate_media(color_scheme=scheme)
    await say(page.locator("#private"), "/start")
    await expect(page.locator("#private time").first).to_be_visible()
    pairs = await page.locator("#private .bubble :is(.stamp, .link, time)").evaluate_all(
        """nodes => nodes.map(node => [
            getComputedStyle(node).color, getComputedStyle(node.closest(".bubble")).backgroundColor
        ])"""
    )
    assert len({paper for _, paper in pairs}) == 2
    for pair in pairs:
        darker, lighter = sorted(map(luminance, pair))
        assert lighter / darker >= 4.5, pair
