"""A lobby looks after itself."""

import json

import pytest

from engine.pacing import DAY_MS, HOUR_MS, MINUTE_MS
from tests.support.reading import hours, posts, rings, saying, text_of, times
from tgbot.store import keys


def has_started(lobby):
    return "Started with" in lobby.text


async def test_the_host_is_rung_once_when_there_are_enough_and_starts_in_private(friends, stack):
    ada, ben, cleo, dev = friends
    lobby = await friends.lobby("yesss", players=[ben, cleo])
    await stack.advance(9 * HOUR_MS)
    assert not ben.chat.with_button("Start")
    for person in (dev, ada):
        await friends.press(person, "Join", lobby)

    (call,) = rings(ben.chat)
    assert "Ben, Cleo, Dev and Ada" in call.text and not cleo.chat.with_button("Start")
    await friends.press(ben, "Start", call)
    assert has_started(lobby) and has_started(call) and not call.buttons


async def test_a_sleeping_host_is_told_silently(friends):
    ada = friends.people[0]
    await friends.say(ada, "/timezone Los Angeles")
    await friends.lobby("yesss")
    assert ada.chat.with_button("Start").silent


async def test_the_call_to_start_follows_the_seats_and_the_role_of_host(friends):
    ada, ben, cleo, dev = friends
    lobby = await friends.lobby("sprint", players=[ada, ben])
    await friends.press(ben, "Leave", lobby)
    assert not ada.chat.with_button("Start") and not saying(ada.chat, "Enough")

    for person in (cleo, dev):
        await friends.press(person, "Join", lobby)
    assert ada.chat.with_button("Start") is ada.chat.messages[-1]
    await friends.press(ada, "Leave", lobby)
    assert not ada.chat.with_button("Start") and cleo.chat.with_button("Start")


async def test_joining_and_leaving_over_and_over_stops_ringing_the_host(friends):
    ada, ben, *_ = friends
    lobby = await friends.lobby("sprint", players=[ada])
    for label in ("Join", "Leave") * 5:
        await friends.press(ben, label, lobby)
    assert len(rings(ada.chat)) == 3


@pytest.mark.parametrize("game", ["yesss", "yeahnope"])
async def test_a_long_game_starts_a_day_after_the_last_touch_as_it_said(friends, stack, game):
    *three, dev = friends
    lobby = await friends.lobby(game, players=three)
    (first_ms,) = times(lobby)
    await stack.advance(20 * HOUR_MS)
    await friends.press(dev, "Join", lobby)
    (said_ms,) = times(lobby)
    assert "starts by itself" in lobby.text and hours(said_ms - first_ms) == 20

    await stack.advance_to(said_ms - MINUTE_MS)
    assert not has_started(lobby)
    await stack.advance(2 * MINUTE_MS)
    assert has_started(lobby) and rings(dev.chat)


@pytest.mark.parametrize("opening", [("sprint",), ("yesss", "Live")])
async def test_live_play_never_starts_by_itself_but_warns_and_closes(friends, stack, opening):
    lobby = await friends.lobby(*opening)
    assert "by itself" not in lobby.text
    await stack.advance(3 * DAY_MS + MINUTE_MS)
    warning, closed = posts(friends.people[1].chat)[-2:]
    assert "any of you can start" in warning.text and "closed" in closed.text
    assert not saying(friends.group, "Started")


async def test_a_lobby_with_too_few_warns_a_day_before_it_closes(friends, stack):
    ada, ben, cleo, _ = friends
    await friends.lobby("yesss", players=[ada, ben])
    await friends.command(cleo, "/help")
    await stack.advance(2 * DAY_MS + MINUTE_MS)
    lobby, to_host, to_guest = (chat.messages[-1] for chat in (friends.group, ada.chat, ben.chat))
    assert all("closes" in m.text and "1 more player" in m.text for m in (lobby, to_host, to_guest))
    assert [message.rang for message in (lobby, to_host, to_guest)] == [False, True, False]

    (closes_ms,) = times(to_guest)
    await stack.advance_to(closes_ms - MINUTE_MS)
    assert lobby.buttons
    await stack.advance(2 * MINUTE_MS)
    assert not lobby.buttons and "closed" in ben.chat.messages[-1].text
    assert not saying(cleo.chat, "close")


async def test_a_join_after_the_warning_saves_the_lobby(friends, stack):
    ada, ben, cleo, _ = friends
    await friends.lobby("yesss", players=[ada, ben])
    await stack.advance(2 * DAY_MS + 23 * HOUR_MS)
    lobby = friends.group.with_button("Join")
    await friends.press(cleo, "Join", lobby)
    assert "closes" not in lobby.text
    await stack.advance(DAY_MS + MINUTE_MS)
    assert has_started(lobby)


async def test_time_in_which_the_bot_was_down_does_not_start_a_lobby(friends, stack):
    lobby = await friends.lobby("yesss")
    (said_ms,) = times(lobby)
    await stack.stop_bot()
    await stack.jump(30 * HOUR_MS, outage=True)
    await stack.start_bot()
    await stack.settle()
    assert not has_started(lobby) and hours(times(lobby)[0] - said_ms) == 30


@pytest.mark.parametrize(("seated", "promise"), [(3, "starts by itself"), (2, "closes")])
async def test_a_lobby_stored_without_these_times_gives_a_days_notice(
    friends, stack, seated, promise
):
    await friends.lobby("yesss", players=friends.people[:seated])
    [match] = await stack.documents("match")
    match["lobby"] = {field: match["lobby"][field] for field in ("pace", "used_ms")}
    name, match["wake_ms"] = f"match:{match['id']}", match["lobby"]["used_ms"] + 3 * DAY_MS
    await stack.redis.hset(keys.DOC + name, mapping={"d": json.dumps(match), "v": "older"})
    await stack.redis.zadd(keys.WAKE, {name: match["wake_ms"]})

    await stack.advance_to(match["wake_ms"] + MINUTE_MS)
    lobby = friends.group.with_button("Join")
    assert promise in lobby.text and hours(times(lobby)[0] - match["wake_ms"]) == 24


async def test_start_asks_before_it_leaves_a_held_seat_behind(friends, stack):
    ada, eve = friends.people[0], stack.telegram.user("Eve")
    await friends.group.join(eve)
    lobby = await friends.lobby("yesss", players=[*friends.people[:3], eve])
    assert "held for Eve" in (await friends.press(ada, "Start", lobby)).toast
    assert not has_started(lobby)
    await friends.press(ada, "Start", lobby)
    assert has_started(lobby)
    assert "You are in, from the next turn" in text_of(await friends.say(eve, "hello"))
