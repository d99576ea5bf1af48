"""Who is let in, and the limits."""

import logging

import httpx
import pytest

from engine.pacing import MINUTE_MS
from tests.support.friends import Friends
from tests.support.page.wire import Wire, page_address, signed, until
from tests.support.sprint import Sprint
from tgbot.miniapp import door
from tgbot.playground.mini_app import init_data


def only_goodbye(why):
    return [{"is": "bye", "why": why}]


async def test_init_data_that_is_forged_old_or_a_strangers_gets_nothing(
    sprint, friends, stack, open_wire, caplog
):
    caplog.set_level(logging.INFO)
    ada, ben, _ = friends
    token, now_ms = stack.telegram.token, await stack.clock.now_ms()
    good = init_data(token, ada, now_ms)
    before = await stack.documents("match")
    tried = [
        (good.replace(str(ada.id), str(ben.id)), "forged"),
        (init_data("1:another-bot", ada, now_ms), "forged"),
        ("", "forged"),
        (init_data(token, ada, now_ms - 61 * MINUTE_MS), "old"),
        (init_data(token, stack.telegram.user("Eve"), now_ms), "no_seat"),
    ]
    for data, why in tried:
        page = await open_wire(ada, init_data=data)
        await until(lambda page=page: page.closed)
        assert page.received == only_goodbye(why)
    assert await stack.documents("match") == before
    assert (await open_wire(ada, init_data=good)).view["stage"] == "ready"
    for data in filter(None, (good, *(data for data, _ in tried))):
        assert data.rpartition("=")[2] not in caplog.text + await stack.dump()


async def test_a_seat_in_another_game_or_in_none_opens_nothing(friends, stack, open_wire):
    await friends.start("yesss")
    (match,) = await stack.documents("match")
    for match_id in match["id"], "unknown":
        page = await open_wire(friends.people[0], f"{stack.url}/sprint?match={match_id}")
        assert page.received == only_goodbye("no_seat")


async def test_a_player_who_leaves_loses_their_page(sprint, friends, open_wire):
    page = await open_wire(friends.people[1])
    await friends.command(friends.people[1], "/leave")
    assert await until(lambda: page.bye) == "no_seat"


async def test_a_newer_page_takes_the_place_of_the_older(sprint, friends, open_wire):
    older, newer = [await open_wire(friends.people[0]) for _ in range(2)]
    assert await until(lambda: older.bye) == "elsewhere"
    await open_wire(friends.people[1])
    await until(lambda: newer.view["team"][1]["ready"])


async def test_a_person_has_three_pages_at_most_even_on_results(sprint, friends, open_wire):
    ada = friends.people[0]
    address = page_address(ada)
    for person in friends:
        await friends.press(person, "Ready")
    await sprint.run_out()
    first, *others = [await open_wire(ada, address) for _ in range(4)]
    assert await until(lambda: first.bye) == "elsewhere"
    assert [(page.view["stage"], page.bye) for page in others] == [("over", None)] * 3


async def test_a_full_bot_sends_the_next_player_to_the_chat(
    sprint, friends, session, open_wire, monkeypatch
):
    monkeypatch.setattr(door, "MOST_PAGES", 1)
    await open_wire(friends.people[0])
    late = await Wire.connect(session, page_address(friends.people[1]))
    await until(lambda: late.closed)
    assert late.received == only_goodbye("full")


async def test_a_connection_that_never_greets_is_closed(stack, session, monkeypatch):
    monkeypatch.setattr(door, "HELLO_S", 0.1)
    page = await Wire.connect(session, f"{stack.url}/sprint")
    await until(lambda: page.closed)
    assert page.received == []


async def test_too_many_messages_end_one_persons_page_alone(make_stack, session):
    stack = await make_stack(page=True, updates_a_minute=20)
    friends = await Friends.gather(stack, 2)
    await Sprint.start(friends, ready=False)
    ada, ben = [
        await Wire.open(session, page_address(each), await signed(stack.telegram, each))
        for each in friends
    ]
    for _ in range(20):
        await ada.send(do="ping")
    assert await until(lambda: ada.bye) == "too_fast"
    assert await ben.ask("write", text="12 music") is None
    await ben.close()


async def test_what_cannot_be_read_or_is_too_long_ends_the_connection(sprint, friends, open_wire):
    for text, why in [
        ("{", "unreadable"),
        ("[" * 8000, "unreadable"),
        ('{"do": "guess", "id": "a", "clue": 0, "pair": [1]}', "unreadable"),
        ('{"do": "write", "id": "a:b", "text": "12 music"}', "unreadable"),
        ('{"do": "write", "id": "a", "text": "12 \\ud800"}', "unreadable"),
        (f'{{"do": "write", "id": "a", "text": "{"x" * door.MOST_BYTES}"}}', None),
    ]:
        page = await open_wire(friends.people[0])
        await page.socket.send_str(text)
        await until(lambda page=page: page.closed)
        assert page.bye == why


@pytest.mark.parametrize("path", ["/sprint", "/sprint/"])
async def test_the_page_may_load_nothing_from_elsewhere_and_run_nothing_inline(stack, path):
    async with httpx.AsyncClient(base_url=stack.url, trust_env=False) as client:
        reply = await client.get(path)
        for other in "LICENSE", "..%2Froutes.py", "routes.py":
            assert (await client.get(f"/sprint/static/{other}")).status_code == 404
    policy = dict(
        rule.split(" ", 1) for rule in reply.headers["content-security-policy"].split("; ")
    )
    assert (policy["default-src"], policy["script-src"]) == ("'none'", "'self'")
    assert policy["frame-ancestors"] == "'self' https://*.telegram.org"
    assert "://" not in reply.text
