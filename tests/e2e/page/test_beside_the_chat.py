"""Pages and chats play one sprint, and a chat is left alone while its page is open."""

import asyncio

import httpx
import pytest

from tests.support.friends import Friends
from tests.support.page.wire import Wire, page_address, signed, until
from tests.support.sprint import PAIRS, WORDS, Sprint, ruler, word_on
from tgbot.miniapp import visit
from tgbot.playground.telegram import Call, Edited, Posted
from tgbot.store import keys


def posts_to(person, stack, since):
    posts = (entry for entry in stack.telegram.log[since:] if isinstance(entry, Posted | Edited))
    return [post for post in posts if post.message.chat is person.chat]


async def test_without_an_address_there_is_no_button_and_no_route(make_stack):
    stack = await make_stack()
    friends = await Friends.gather(stack, 2)
    await Sprint.start(friends, ready=False)
    assert [button.text for button in friends.people[0].chat.messages[-1].buttons] == ["✋ Ready"]
    async with httpx.AsyncClient(trust_env=False) as client:
        assert (await client.get(f"{stack.url}/sprint")).status_code == 404


async def test_opening_the_page_beside_ready_means_ready(sprint, friends, open_wire):
    ada, ben, cleo = friends
    (row,) = ada.chat.with_button("Ready").keyboard
    assert [button.text for button in row] == ["✋ Ready", "⚡ Open the sprint"]
    page = await open_wire(ada)
    await friends.press(ben, "Ready")
    await until(lambda: [mate["ready"] for mate in page.view["team"]] == [True, True, False])
    last = await open_wire(cleo)
    assert last.received[0]["view"]["stage"] == "running"
    await until(lambda: page.view["stage"] == "running")
    assert 170_000 < page.view["left_ms"] <= 180_000


async def test_a_chat_gets_nothing_but_the_result(sprint, friends, stack, open_wire):
    ada, ben, cleo = friends
    since = len(stack.telegram.log)
    page = await open_wire(ada)
    for person in ben, cleo:
        await friends.press(person, "Ready")
    await sprint.clue(ben, "12", "music")
    assert await page.answer("music", "21") is None
    assert await page.ask("write", text="river", pair=[4, 3]) is None
    await stack.settle()
    assert "+1" in await sprint.answer(cleo, "34", "river")
    await stack.advance(175_000)
    assert posts_to(ada, stack, since) == []

    await sprint.run_out()
    (result,) = [post for post in posts_to(ada, stack, since) if isinstance(post, Posted)]
    assert "Team score: 2" in result.message.text
    assert ada.chat.with_button("Ready") is ada.chat.with_button("Open the sprint") is None
    await until(lambda: page.view["stage"] == "over")
    assert page.view["score"] == 2


@pytest.mark.parametrize("how", ["closed", "silent"])
async def test_a_player_whose_page_is_gone_goes_on_in_the_chat(
    short_leases, sprint, friends, open_wire, monkeypatch, how
):
    ada, ben, cleo = friends
    page = await open_wire(ada)
    for person in ben, cleo:
        await friends.press(person, "Ready")
    await sprint.clue(ben, "12", "music")
    assert ruler(ada) is None
    if how == "closed":
        await page.close()
    else:
        page.fall_silent()
        monkeypatch.setattr(visit, "SILENCE_S", 0.2)
        await page.send(do="ping")
    assert word_on(await until(lambda: ruler(ada))) == "music"
    assert "+1" in await sprint.answer(ada, "12")
    assert (await open_wire(ada)).view["score"] == 1


async def test_a_chat_that_takes_over_gets_one_message_and_not_what_it_was_spared(
    short_leases, sprint, friends, open_wire
):
    ada, ben, _ = [await open_wire(person) for person in friends]
    chat = friends.people[0].chat
    before = len(chat.messages)
    for pair, word in ("12", "music"), ("13", "river"), ("14", "winter"):
        await ada.ask("write", text=f"{pair} {word}")
        await ben.answer(word, pair)
    await friends.stack.advance(30_000)
    await ada.close()
    await until(lambda: "Score: 3" in chat.messages[-1].text)
    await friends.stack.settle()
    (taken_over,) = chat.messages[before:]
    assert taken_over.photo and "winter = " in taken_over.text
    await sprint.run_out()
    assert not any("Go!" in message.text for message in chat.messages)


async def test_a_page_outlasts_its_lease_and_a_reload(
    short_leases, sprint, friends, stack, open_wire, monkeypatch
):
    monkeypatch.setattr("tgbot.miniapp.attendance.RELOAD_MS", 1500)
    ada, ben, cleo = friends
    since = len(stack.telegram.log)
    page = await open_wire(ada)
    for person in ben, cleo:
        await friends.press(person, "Ready")
    await sprint.clue(ben, "12", "music")
    await page.close()
    await open_wire(ada)
    while await stack.redis.zcard(keys.PAGES) > 1:
        await asyncio.sleep(0.05)
    await asyncio.sleep(0.5)
    await stack.settle()
    assert posts_to(ada, stack, since) == []


async def test_a_sprint_of_five_on_pages_takes_at_most_forty_calls(make_stack, session):
    stack = await make_stack(page=True, flood_limits=True)
    friends = await Friends.gather(stack, 5)
    sprint = Sprint(friends, list(friends))
    lobby = await friends.lobby("sprint")
    since = len(stack.telegram.log)
    await friends.press(friends.people[0], "Start", lobby)
    pages = []
    for person in friends:
        pages.append(
            await Wire.open(session, page_address(person), await signed(stack.telegram, person))
        )
        await stack.advance(10_000 * (len(pages) < 5))
    for number in range(20):
        await pages[number % 5].ask("write", text=f"{PAIRS[number]} {WORDS[number]}")
        await stack.advance(3500)
        assert await pages[(number + 1) % 5].answer(WORDS[number], PAIRS[number]) is None
        await stack.advance(3500)
        assert sprint.score >= number + 1 - 4, "The group is over half a minute behind."
    await sprint.run_out()
    await stack.advance(120_000)
    for page in pages:
        await page.close()
    assert sprint.score == 20
    calls = [entry.method for entry in stack.telegram.log[since:] if isinstance(entry, Call)]
    assert len(calls) <= 40, calls


async def test_play_again_leads_through_the_lobby_into_the_next_sprint(
    sprint, friends, stack, open_wire
):
    ada, ben, cleo = [await open_wire(person) for person in friends]
    await sprint.run_out()
    await until(lambda: ada.view["stage"] == ben.view["stage"] == cleo.view["stage"] == "over")
    await stack.advance(120_000)
    assert await stack.documents("match") == []
    assert await ben.ask("again") is await ada.ask("again") is None
    await until(lambda: ben.view.get("offers") == "begin")
    assert (ada.view["detail"], ada.view.get("offers")) == ("Waiting for Ben to start.", None)
    assert await ben.ask("begin") is None
    await until(lambda: ada.view["stage"] == "running")
    assert await cleo.ask("again") is None
    assert (cleo.view["match"], cleo.view["stage"]) == (ada.view["match"], "running")


async def test_a_sprint_that_is_called_off_says_so(sprint, friends, open_wire):
    page = await open_wire(friends.people[0])
    await sprint.run_out()
    await until(lambda: page.view["stage"] == "over")
    assert "did not start" in page.view["heading"]
    assert not {"score", "offers"} & page.view.keys()
