import re
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from tests.support import reading
from tests.support.endings import end_game
from tests.support.sprint import Sprint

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
    """But for the host's call to start, which came before the game was scheduled."""
    return [m for m in reading.rings(person.chat) if "lobby has changed" not in m.text]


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


async def test_with_the_usual_quiet_hours_the_three_cities_are_offered_the_least_bad(friends):
    for person, city in zip(friends, ZONES, strict=True):
        await friends.say(person, f"/timezone {city}")
    await friends.lobby("sprint", "Schedule")
    # In winter London falls asleep just as Tokyo wakes, and wakes just after Los Angeles sleeps.
    offer = friends.people[0].chat.messages[-1]
    assert "least bad" in offer.text
    assert offer.text.count("15:00 🌙 1 asleep") == len(offer.buttons) == 7


async def test_each_sees_a_typed_time_in_their_own_zone_and_the_group_in_none(friends, scheduled):
    shown = [person.chat.with_button("Leave") for person in friends]
    assert [times_ms(message) for message in (*shown, scheduled)] == [[TYPED_MS]] * 4
    assert [re.search(r"Starts (.+)", message.text)[1] for message in shown] == [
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


def promising(person, at_ms=TYPED_MS):
    """The messages that name the time, but for the list of times that the host was offered."""
    return [m for m in person.chat.messages if at_ms in times_ms(m) and "awake" not in m.text]


async def test_case_45_players_are_told_when_the_time_moves(friends, scheduled):
    ada, *_ = friends
    for typed, old_ms, new_ms in (
        ("14:00", TYPED_MS, TYPED_MS - 30 * MINUTE_MS),
        ("14:30", TYPED_MS - 30 * MINUTE_MS, TYPED_MS),
    ):
        await friends.press(ada, "Schedule", scheduled)
        await friends.say(ada, typed)
        for person in friends.people[1:]:
            assert promising(person, new_ms) == person.chat.messages[-1:]
            assert "moved" in person.chat.messages[-1].text and not promising(person, old_ms)


async def test_case_45_players_are_told_when_it_is_called_off(stack, friends, scheduled):
    await end_game(friends)
    await stack.advance_to(TYPED_MS)
    for person in friends:
        assert "called off" in person.chat.messages[-1].text
        assert not promising(person) and not rings(person)


async def test_no_chat_promises_the_time_after_an_early_start(stack, friends, scheduled):
    while scheduled.buttons:
        await friends.press(friends.people[0], "Start", scheduled)
    assert not any(map(promising, friends))


async def test_no_chat_promises_the_time_after_the_bot_is_removed(stack, friends, scheduled):
    await friends.group.remove_bot()
    await stack.settle()
    assert not any(map(promising, friends))


async def test_the_time_is_not_promised_to_somebody_who_left_or_was_kicked(friends, scheduled):
    ada, ben, _ = friends
    await friends.press(ben, "Leave")
    await friends.command(ada, "/kick Cleo")
    await friends.press(ada, "Remove")
    assert [len(promising(person)) for person in friends] == [1, 0, 0]


async def test_choosing_the_same_time_again_tells_nobody_anything(friends, scheduled):
    ada, ben, _ = friends
    before = [message.text for message in ben.chat.messages]
    await friends.press(ada, "Schedule", scheduled)
    await friends.say(ada, "14:30")
    assert [message.text for message in ben.chat.messages] == before


SIX_IN_LONDON_MS = int(datetime(2030, 1, 7, 18, tzinfo=UTC).timestamp() * 1000)


@pytest.fixture
async def zone_asked(friends):
    """Ada, who has no zone, has pressed Schedule and typed a time."""
    lobby = await friends.lobby("sprint", "Schedule")
    assert "zone" in (await friends.say(friends.people[0], "18:00"))[-1].text
    return lobby


@pytest.mark.parametrize(
    "answers",
    [["London"], ["/timezone London"], ["/timezone", "London"], ["/timezone Xyzzy", "London"]],
)
async def test_case_52_scheduling_goes_on_once_the_zone_is_given(friends, zone_asked, answers):
    for answer in answers:
        await friends.say(friends.people[0], answer)
    assert times_ms(zone_asked) == [SIX_IN_LONDON_MS]


async def test_scheduling_goes_on_after_a_zone_chosen_by_button(friends, zone_asked):
    ada = friends.people[0]
    (choices,) = await friends.say(ada, "USA")
    await friends.press(ada, "New York", choices)
    assert times_ms(zone_asked) == [SIX_IN_LONDON_MS + 300 * MINUTE_MS]


async def test_a_time_can_be_typed_after_setting_zone_and_quiet_hours_on_the_way(friends):
    lobby = await friends.lobby("sprint", "Schedule")
    for text in ("/timezone", "London", "/quiet", "22:00-07:00"):
        await friends.say(friends.people[0], text)
    # The question is no longer the chat's last message.
    (shown_back,) = await friends.say(friends.people[0], "18:00")
    await friends.press(friends.people[0], "Schedule", shown_back)
    assert times_ms(lobby) == [SIX_IN_LONDON_MS]


async def test_a_zone_given_hours_later_schedules_nothing_without_a_tap(stack, friends, zone_asked):
    ada = friends.people[0]
    await stack.advance(120 * MINUTE_MS)
    *_, question = await friends.say(ada, "/timezone London")
    assert times_ms(zone_asked) == []
    await friends.press(ada, question.buttons[0], question)
    assert times_ms(zone_asked) == [SIX_IN_LONDON_MS]


async def test_a_later_zone_does_not_undo_a_time_chosen_by_button(friends, zone_asked):
    ada = friends.people[0]
    await friends.press(ada, "1. ")
    chosen = times_ms(zone_asked)
    await friends.say(ada, "London")
    assert times_ms(zone_asked) == chosen != [SIX_IN_LONDON_MS]


async def test_the_zone_is_kept_though_the_lobby_has_closed_meanwhile(friends, zone_asked):
    await end_game(friends)
    await friends.say(friends.people[0], "London")
    assert "London" in (await friends.say(friends.people[0], "/settings"))[0].text
