"""What the bot tells Telegram about itself as it starts."""

import asyncio
from io import BytesIO

import pytest
from PIL import Image

from tests.support.reading import saying
from tgbot.errors import SetupError
from tgbot.outbound import presentation
from tgbot.playground.telegram import errors
from tgbot.playground.telegram.schema import BotCommand
from tgbot.store import keys

LANGUAGES = {"", "fr", "de", "es", "ru"}
UNKNOWN_HOST = errors.bad_request("bad webhook: Failed to resolve host: Name or service not known")


@pytest.fixture
async def stack(make_stack):
    return await make_stack(has_worker=False, bot=False, menus=True)


@pytest.fixture
def start(stack, monkeypatch):
    """Starts the bot anew, and gives the calls with which it changed its profile."""
    present, presented = presentation.present, asyncio.Queue()

    async def watched(*arguments):
        presented.put_nowait(await present(*arguments))

    monkeypatch.setattr(presentation, "present", watched)

    async def start():
        await stack.stop_bot()
        await stack.jump(1000)  # Telegram takes one setWebhook a second.
        stack.telegram.log.clear()
        await stack.start_bot()
        await asyncio.wait_for(presented.get(), 60)
        assert not stack.telegram.refused
        return [call for call in stack.telegram.calls if call.method.startswith("setMy")]

    return start


async def answers(stack):
    ada = stack.telegram.user("Ada")
    await ada.say("/start")
    await stack.settle()
    return saying(ada.chat, "Hello")


@pytest.mark.parametrize("fault", [errors.WEBHOOK_UNRESOLVED, UNKNOWN_HOST, errors.BAD_GATEWAY])
async def test_case_74_a_passing_failure_of_set_webhook_is_tried_again(stack, fault, caplog):
    stack.telegram.faults.fail_next("setWebhook", fault, times=2)
    await stack.start_bot()
    assert await answers(stack)
    assert ("WEBHOOK_URL" in caplog.text) == (fault is not errors.BAD_GATEWAY)


async def test_case_74_no_clock_runs_until_the_webhook_is_set(stack):
    stack.telegram.faults.fail_next("setWebhook", errors.WEBHOOK_UNRESOLVED, times=4)
    starting = asyncio.create_task(stack.start_bot())
    await stack.telegram.until(lambda: any(call.injected for call in stack.telegram.calls))
    beat = await stack.redis.get(keys.HEARTBEAT)
    await stack.telegram.until(lambda: sum(call.injected for call in stack.telegram.calls) == 4)
    assert await stack.redis.get(keys.HEARTBEAT) == beat
    await starting


async def test_case_74_an_address_that_can_never_work_is_refused_in_words(stack):
    stack.telegram.faults.fail_next("setWebhook", errors.WEBHOOK_PORT)
    with pytest.raises(SetupError, match=r"WEBHOOK_URL.*ports 80, 88, 443 or 8443"):
        await stack.start_bot()
    with pytest.raises(SetupError):
        await stack.stop_bot()


async def test_case_74_only_what_has_changed_is_sent(stack, start):
    assert sum(call.method == "setMyCommands" for call in await start()) == 15
    assert await start() == []

    stack.telegram.profile.commands["all_group_chats", "de"] = (BotCommand("old", "Alt"),)
    (call,) = await start()
    assert (call.request.scope.type, call.request.language_code) == ("all_group_chats", "de")


async def test_case_74_a_long_429_for_the_menus_keeps_nobody_from_playing(stack):
    stack.telegram.faults.fail_next("setMyCommands", errors.flood(490))
    await stack.start_bot()
    await stack.telegram.until(lambda: any(call.injected for call in stack.telegram.calls))
    assert await answers(stack)


async def test_a_new_bot_gets_descriptions_in_five_languages_and_a_picture(stack, start):
    await start()
    profile = stack.telegram.profile
    for texts in (profile.descriptions, profile.short_descriptions):
        assert texts.keys() == LANGUAGES and len(set(texts.values())) == 5
        assert all("Yesss!" in text and "YeahNOPE" in text for text in texts.values())
    (picture,) = profile.pictures
    assert Image.open(BytesIO(picture)).size == (640, 640)


async def test_what_the_owner_has_set_stays_and_shows_in_every_language(stack, start):
    profile = stack.telegram.profile
    profile.descriptions[""], profile.short_descriptions["fr"] = "Our club's bot", "Notre bot"
    profile.pictures.append(b"the club's crest")
    await start()
    assert profile.descriptions == {"": "Our club's bot"}
    assert profile.short_descriptions["fr"] == "Notre bot"
    assert profile.short_descriptions.keys() == LANGUAGES
    assert profile.pictures == [b"the club's crest"]


async def test_the_bots_translations_give_way_to_a_text_that_the_owner_sets_later(stack, start):
    await start()
    profile = stack.telegram.profile
    profile.descriptions |= {"": "Our club's bot", "de": "Unser Bot"}
    profile.pictures.clear()
    await start()
    assert {text for text in profile.descriptions.values() if text} == {
        "Our club's bot",
        "Unser Bot",
    }
    assert profile.pictures == [] and await start() == []


async def test_the_wording_of_an_earlier_release_is_replaced(stack, start, monkeypatch):
    with monkeypatch.context() as earlier:
        earlier.setattr(presentation, "description", lambda _, t: f"Earlier, in {t.language}")
        await start()
    assert [call.method for call in await start()] == ["setMyDescription"] * 5
    assert "Earlier" not in "".join(stack.telegram.profile.descriptions.values())


@pytest.mark.parametrize(
    ("method", "fault"),
    [
        ("setMyProfilePhoto", errors.UNKNOWN_METHOD),
        ("getMyDescription", errors.UNKNOWN_METHOD),
        ("setMyCommands", errors.COMMAND_INVALID),
    ],
)
async def test_a_part_that_an_older_server_refuses_stops_nothing_else(stack, start, method, fault):
    stack.telegram.faults.fail_next(method, fault)
    await start()
    assert stack.telegram.profile.short_descriptions.keys() == LANGUAGES and await answers(stack)
    assert method.replace("get", "set") in {call.method for call in await start()}
