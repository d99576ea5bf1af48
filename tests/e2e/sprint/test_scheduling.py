import re
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from tests.stack.sprint import Sprint

ZONES = {"Los Angeles": "America/Los_Angeles", "London": "Europe/London", "Tokyo": "Asia/Tokyo"}
MINUTE_MS = 60_000
# 14:30 in Los Angeles, 22:30 in London, and 07:30 on Tuesday in Tokyo.
TYPED_MS = int(datetime(2030, 1, 7, 22, 30, tzinfo=UTC).timestamp() * 1000)


@pytest.fixture
async def lobby(friends):
    for person, city in zip(friends, ZONES, strict=True):
        await friends.say(person, f"/timezone {city}")
    await friends.say(friends.people[2], "/quiet 23:00-07:00")
    return await friends.lobby("sprint", "Schedule")


@pytest.fixture
async def scheduled(friends, lobby):
    await friends.say(friends.people[0], "2:30 pm")
    return lobby


def times_ms(message):
    return [int(unix) * 1000 for unix in re.findall(r'unix="(\d+)"', message.html)]


def rings(person):
    return [message for message in person.chat.messages if message.sender.is_bot and message.rang]


async def test_everybody_is_awake_at_each_time_offered(friends, lobby):
    ada, *_ = friends
    offer = ada.chat.messages[-1]
    assert len(times_ms(offer)) == len(offer.buttons) >= 3
    for at_ms in times_ms(offer):
        for zone, wakes in zip(ZONES.values(), (8, 8, 7), strict=True):
            assert wakes <= datetime.fromtimestamp(at_ms / 1000, ZoneInfo(zone)).hour < 23

    second_ms = times_ms(offer)[1]
    await friends.press(ada, offer.buttons[1], offer)
    assert times_ms(lobby) == [second_ms]


async def test_with_the_usual_quiet_hours_the_three_cities_are_offered_no_time_asleep(friends):
    for person, city in zip(friends, ZONES, strict=True):
        await friends.say(person, f"/timezone {city}")
    await friends.lobby("sprint", "Schedule")
    # In winter London falls asleep just as Tokyo wakes, and wakes just after Los Angeles sleeps.
    offer = friends.people[0].chat.messages[-1]
    assert "no time at which everybody is awake" in offer.text
    assert not offer.buttons


async def test_each_sees_a_typed_time_in_their_own_zone_and_the_group_in_none(friends, scheduled):
    shown = [person.chat.with_button("Leave") for person in friends]
    assert [times_ms(message) for message in (*shown, scheduled)] == [[TYPED_MS]] * 4
    assert [re.search(r"Starts (.+?)\.", message.text)[1] for message in shown] == [
        "Mon 7 Jan, 14:30",
        "Mon 7 Jan, 22:30",
        "Tue 8 Jan, 07:30",
    ]
    assert "22:30 UTC" in scheduled.text


async def test_a_time_that_cannot_be_read_gets_examples_and_another_try(friends, lobby):
    ada, *_ = friends
    (hint,) = await friends.say(ada, "25:99")
    assert "20:00" in hint.text
    await friends.say(ada, "14:30")
    assert times_ms(lobby) == [TYPED_MS]


async def test_the_seated_are_rung_five_minutes_before_and_get_ready_on_the_minute(
    stack, friends, scheduled
):
    await stack.advance_to(TYPED_MS)
    for person in friends:
        summons, ready = rings(person)
        assert (summons.sent_ms - TYPED_MS) // MINUTE_MS == -5
        assert (ready.sent_ms - TYPED_MS) // MINUTE_MS == 0
        await friends.press(person, "Ready", ready)
    assert "Team score: 0" in friends.group.messages[-1].text


async def test_whoever_leaves_is_not_rung_and_the_others_play(stack, friends, scheduled):
    ada, ben, cleo = friends
    sprint = Sprint(friends, [ada, ben])
    await friends.press(cleo, "Leave")
    await stack.advance_to(TYPED_MS)
    assert (rings(cleo), cleo.chat.with_button("Leave")) == ([], None)
    for person in sprint.players:
        await friends.press(person, "Ready")
    await sprint.play("24")
    assert sprint.score == 1


async def test_with_too_few_left_at_the_time_the_lobby_stays_open(stack, friends, scheduled):
    ada, ben, cleo = friends
    await friends.press(ben, "Leave")
    await friends.press(cleo, "Leave")
    await stack.advance_to(TYPED_MS)
    assert "could not start" in ada.chat.messages[-1].text
    assert (times_ms(scheduled), ada.chat.with_button("Ready")) == ([], None)
    assert scheduled.button("Join")
