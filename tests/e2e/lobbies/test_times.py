"""Scheduling any game. `e2e/sprint/test_scheduling.py` has what is particular to a sprint."""

from datetime import UTC, datetime

import pytest

from engine.pacing import DAY_MS, HOUR_MS, MINUTE_MS
from tests.support.friends import Friends
from tests.support.reading import at, posts, rings, saying, seats, text_of, times

FRIDAY_MS = at("11 19:00")


@pytest.fixture
async def lobby(friends):
    """All live in London, and Ada has pressed Schedule."""
    for person in friends:
        await friends.say(person, "/timezone London")
    return await friends.lobby("yesss", "Schedule")


def appointment(person):
    return person.chat.with_button("I'm in")


async def test_neighbours_are_offered_the_soonest_time_and_each_evening(friends, lobby):
    offer = friends.people[0].chat.messages[-1]
    assert times(offer) == [at("07 12:30"), *(at(f"{day:02} 19:00") for day in range(7, 14))]
    await friends.press(friends.people[0], "Fri", offer)
    assert times(lobby) == [FRIDAY_MS]


@pytest.mark.parametrize("game", ["yesss", "yeahnope"])
async def test_a_long_game_waits_for_its_time_and_starts_then(friends, stack, game):
    ada, ben, *_ = friends
    await friends.say(ada, "/timezone London")
    lobby = await friends.lobby(game, "Schedule")
    await friends.say(ada, "Friday 19:00")
    await stack.advance_to(FRIDAY_MS - 6 * MINUTE_MS)
    assert lobby.buttons and not rings(ben.chat)
    await stack.advance(7 * MINUTE_MS)
    summons, move = rings(ben.chat)
    assert (summons.sent_ms - FRIDAY_MS) // MINUTE_MS == -5 and move.buttons
    assert "Started with" in lobby.text and not appointment(ben)


@pytest.mark.parametrize(
    ("language", "typed"),
    [
        ("en", "11 Jan 7pm"),
        ("fr", "vendredi à 19h"),
        ("de", "Freitag 19 Uhr"),
        ("es", "el viernes a las 7 de la tarde"),
        ("ru", "в пятницу в 19:00"),
    ],
)
async def test_a_day_and_time_are_read_in_each_language_and_shown_back(stack, language, typed):
    friends = await Friends.gather(stack, 2, language=language)
    host = friends.people[0]
    await friends.say(host, "/timezone London")
    lobby = await friends.lobby("sprint", "🗓")
    answers = await friends.say(host, typed)
    assert times(lobby) == times(answers[-1]) == [FRIDAY_MS]


async def test_a_date_that_cannot_be_had_gets_its_reason_and_another_try(friends, lobby):
    ada = friends.people[0]
    reasons = {
        "6 Jan 19:00": "in the past",
        "20 March 19:00": "over 60 days",
        "Friday": "time of day",
        "Thursday 11 Jan 19:00": "another weekday",
        "30 Feb 19:00": "no such date",
        "when the cows come home": "can't read",
    }
    for typed, reason in reasons.items():
        (answer,) = await friends.say(ada, typed)
        assert reason in answer.text, typed
    assert not appointment(ada)
    await friends.say(ada, "8 March 22:00")
    assert times(lobby) == [int(datetime(2030, 3, 8, 22, tzinfo=UTC).timestamp()) * 1000]


async def test_a_time_that_the_clocks_skip_is_refused(friends, stack):
    ada = friends.people[0]
    await friends.say(ada, "/timezone New York")
    await stack.advance(10 * DAY_MS)
    await friends.lobby("sprint", "Schedule")
    assert "summer time" in text_of(await friends.say(ada, "10 March 2:30 am"))


@pytest.mark.parametrize(
    ("days_later", "dates"), [(0, ["4 Mar"]), (40, ["4 Mar", "3 Apr"])], ids=["one", "both"]
)
async def test_a_date_with_two_readings_gets_buttons(friends, stack, days_later, dates):
    ada = friends.people[0]
    await friends.say(ada, "/timezone London")
    await stack.advance(days_later * DAY_MS)
    lobby = await friends.lobby("sprint", "Schedule")
    (question,) = await friends.say(ada, "3/4 19:00")
    assert [button.text[7:12] for button in question.buttons] == dates and not times(lobby)
    meant_ms = times(question)[-1]
    await friends.press(ada, dates[-1], question)
    assert times(lobby) == [meant_ms]


async def test_the_time_that_stands_already_is_shown_back_too(friends, lobby):
    ada = friends.people[0]
    await friends.say(ada, "Friday 19:00")
    await friends.press(ada, "Schedule", lobby)
    (answer,) = await friends.say(ada, "11 Jan 7pm")
    assert times(answer) == [FRIDAY_MS]


async def test_im_in_shows_in_the_lobby_and_counts_for_that_time_alone(friends, lobby):
    ada, ben, *_ = friends
    await friends.say(ada, "Friday 19:00")
    old = appointment(ben)
    agree = old.button("I'm in")
    await friends.press(ben, "I'm in")
    assert seats(lobby) == ["Ada (host) ✅", "Ben ✅", "Cleo", "Dev"] and "You are in" in old.text

    await friends.press(ada, "Schedule", lobby)
    await friends.say(ada, "Saturday 19:00")
    assert "no longer holds" in (await ben.forge(old, agree.callback_data)).toast
    assert seats(lobby) == ["Ada (host) ✅", "Ben", "Cleo", "Dev"]
    assert "moved" in appointment(ben).text


@pytest.mark.parametrize(("pace", "rung"), [("Live", True), ("Relaxed", False)])
async def test_im_in_lets_live_play_ring_in_the_night(friends, stack, lobby, pace, rung):
    ada, ben, cleo, _ = friends
    await friends.say(ada, "Friday 23:30")
    await friends.press(ada, "1. ")
    await friends.press(ben, "I'm in")
    await friends.press(ada, pace, lobby)
    assert ("I will ring" in appointment(ben).text) == rung
    await stack.advance_to(at("11 23:30"))
    assert bool(rings(ben.chat)) == rung and not rings(cleo.chat)


async def test_a_time_can_be_called_off_and_the_lobby_kept(friends, stack, lobby):
    ada, ben, *_ = friends
    await friends.say(ada, "Friday 19:00")
    await friends.press(ada, "Schedule", lobby)
    await friends.press(ada, "No fixed time")
    assert "called off" in ben.chat.messages[-1].text
    assert not [message for message in posts(ben.chat) if FRIDAY_MS in times(message)]
    assert "starts by itself" in lobby.text and ada.chat.with_button("Start")


@pytest.mark.parametrize(("pace", "starts"), [("Relaxed", True), ("Live", False)])
async def test_after_an_outage_only_a_game_that_is_not_live_starts_late(
    friends, stack, lobby, pace, starts
):
    ada, ben, *_ = friends
    await friends.say(ada, "14:00")
    await friends.press(ada, pace, lobby)
    await stack.stop_bot()
    await stack.jump(3 * HOUR_MS, outage=True)
    await stack.start_bot()
    await stack.settle()
    assert ("Started with" in lobby.text) == starts
    assert bool(saying(ben.chat, "could not start")) != starts


async def test_the_call_five_minutes_before_says_how_many_are_missing(friends, stack, lobby):
    ada, ben, *others = friends
    await friends.say(ada, "14:00")
    for person in others:
        await friends.press(person, "Leave", lobby)
    await stack.advance_to(at("07 13:56"))
    (call,) = rings(ben.chat)
    assert "Nearly time" in call.text and "Needs 1 more player" in call.text


async def test_a_guest_cannot_schedule(friends, lobby):
    assert "Only the host" in (await friends.press(friends.people[1], "Schedule", lobby)).toast
