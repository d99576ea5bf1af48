"""Something between the bot and Telegram answers in Telegram's place."""

import asyncio

import pytest

from tests.support.competition import Competition
from tests.support.friends import Friends
from tests.support.reading import posts, saying, table, text_of
from tests.support.stack import TOKEN
from tgbot.inbound import polling
from tgbot.playground.telegram import Intercepted

PAGES = {
    "403": Intercepted(403),
    "404 that quotes the address": Intercepted(404, f"<p>Cannot POST /bot{TOKEN}/getMe</p>"),
    "400": Intercepted(400),
    "403 in a relay's JSON": Intercepted(403, '{"ok": false, "description": "Forbidden"}'),
    "403 with no body": Intercepted(403, ""),
    "a login page": Intercepted(200),
    "200 in other JSON": Intercepted(200, '{"status": "blocked"}'),
}


@pytest.mark.parametrize("page", PAGES.values(), ids=PAGES)
async def test_case_28_posts_wait_out_a_page_that_is_not_telegrams(stack, page, caplog):
    friends = await Friends.gather(stack, 3)
    lobby = await friends.lobby("yesss", "Brisk")
    for chat in (friends.group, *(person.chat for person in friends)):
        for method in ("sendPhoto", "sendMessage"):
            stack.telegram.faults.fail_next(method, page, chat_id=chat.id)
    await friends.press(friends.people[0], "Start", lobby)

    assert "paused" not in table(friends.group).text and not saying(friends.group, "cannot write")
    for person in friends:
        assert Competition(friends).picks(person) and any(m.photo for m in posts(person.chat))
    assert TOKEN not in caplog.text


@pytest.mark.parametrize(
    ("way", "page"),
    [
        ("webhook", Intercepted(404)),
        ("webhook", Intercepted(400)),
        ("polling", Intercepted(404)),
        ("polling", Intercepted(401, '{"message": "Unauthorized"}')),
    ],
)
async def test_case_28_the_bot_does_not_stop_over_its_token(make_stack, monkeypatch, page, way):
    monkeypatch.setattr(polling, "PAUSE_S", 0.01)
    stack = await make_stack(has_worker=False, polling=way == "polling", bot=False)
    for method in ("getMe", "setWebhook", "deleteWebhook", "getUpdates"):
        stack.telegram.faults.fail_next(method, page)
    await stack.start_bot()
    ada = stack.telegram.user("Ada")
    await asyncio.wait_for(ada.say("/start"), 10)
    await stack.settle()
    assert saying(ada.chat, "Hello")


async def test_case_28_an_admin_is_not_taken_for_a_guest(stack):
    friends = await Friends.gather(stack, 3)
    stack.telegram.faults.fail_next("getChatAdministrators", Intercepted(403))
    assert (await friends.command(friends.people[0], "/settings"))[0].buttons


async def test_case_28_a_login_page_is_not_read_as_a_file_of_cards(stack):
    friends = await Friends.gather(stack, 3)
    ada = friends.people[0]
    (link,) = await friends.command(ada, "/deck")
    await ada.open_link(link.buttons[0].url)
    await stack.settle()
    stack.telegram.faults.on_download = Intercepted(200, "Please log in to the hotel's network")
    sent = await ada.send_document("cards.txt", b"I missed a ferry")
    await stack.settle()
    (answer,) = posts(ada.chat, sent.id)
    assert "hotel" not in text_of([answer]) and not answer.buttons
