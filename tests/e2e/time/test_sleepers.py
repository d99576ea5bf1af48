"""Live games and sprints do not stop for quiet hours, but they wake nobody unasked."""

import pytest

from engine.pacing import HOUR_MS, MINUTE_MS
from tests.support.endings import end_game
from tests.support.reading import at, posts, rings, text_of, times

# 20:00 on Monday in Los Angeles.
EVENING_MS = at("08 04:00")


@pytest.fixture
async def friends(friends):
    """Ben lives in London, and the others in Los Angeles."""
    for person, city in zip(friends, ["Los Angeles", "London", "Los Angeles"], strict=True):
        await friends.say(person, f"/timezone {city}")
    return friends


async def schedule(friends, typed="20:00"):
    await friends.press(friends.people[0], "Schedule")
    (question,) = await friends.say(friends.people[0], typed)
    await friends.press(friends.people[0], question.buttons[0], question)


async def start_at_night(friends, game, *choices):
    lobby = await friends.lobby(game, *choices)
    await friends.stack.advance_to(EVENING_MS)
    while lobby.buttons:
        await friends.press(friends.people[0], "Start", lobby)


async def test_case_44_a_scheduled_sprint_does_not_ring_a_sleeper(friends, stack):
    ada, ben, cleo = friends
    await friends.lobby("sprint")
    await schedule(friends)
    seen = ada.chat.last_message_id
    assert "will not ring" in ben.chat.with_button("Leave").text
    assert "will ring" in cleo.chat.with_button("Leave").text
    await stack.advance_to(EVENING_MS)
    assert ben.chat.with_button("Ready") and not rings(ben.chat)
    assert len(rings(ada.chat, seen)) == len(rings(cleo.chat)) == 2


@pytest.mark.parametrize("game", ["yesss", "yeahnope"])
async def test_case_44_a_live_game_started_long_after_rings_no_sleeper(friends, stack, game):
    _, ben, cleo = friends
    await start_at_night(friends, game, "Live")
    await stack.advance(HOUR_MS)
    assert ben.chat.with_button("Play again") and not rings(ben.chat)
    assert rings(cleo.chat)


async def test_a_sprint_started_long_after_rings_a_sleeper_only_once_they_act(friends):
    ben = friends.people[1]
    await start_at_night(friends, "sprint")
    assert not rings(ben.chat)
    for person in (ben, *friends.people[::2]):
        await friends.press(person, "Ready")
    assert "Go!" in text_of(rings(ben.chat))


@pytest.mark.parametrize(("minutes", "rung"), [(13, True), (16, False)])
async def test_a_sleeper_is_rung_for_a_quarter_of_an_hour_after_acting(
    friends, stack, minutes, rung
):
    ada, ben, _ = friends
    await stack.advance_to(EVENING_MS)
    await friends.start("yesss", "Live")
    await friends.command(ada, "/pause")
    seen = ben.chat.last_message_id
    await stack.advance(minutes * MINUTE_MS)
    await end_game(friends)
    assert bool(rings(ben.chat, seen)) == rung


async def test_the_group_does_not_mention_a_sleeper_in_a_live_game(friends, stack):
    ben = friends.people[1]
    await start_at_night(friends, "yesss", "Live")
    seen = friends.group.last_message_id
    await ben.block()
    await stack.settle()
    (notice,) = posts(friends.group, seen)
    assert "Ben" in notice.text and not notice.mentions


async def test_a_host_who_chooses_a_time_in_their_own_night_is_rung(friends, stack):
    ada, _, cleo = friends
    await friends.lobby("sprint")
    await schedule(friends, "03:00")
    seen = ada.chat.last_message_id
    await stack.advance_to(at("08 03:00", "America/Los_Angeles"))
    assert len(rings(ada.chat, seen)) == 2 and not rings(cleo.chat)


@pytest.mark.parametrize("moved", [False, True])
async def test_joining_a_scheduled_sprint_accepts_that_time_and_no_other(friends, stack, moved):
    ada, ben, cleo = friends
    lobby = await friends.lobby("sprint", "Schedule", players=[ada, cleo])
    await friends.say(ada, "20:00")
    await friends.press(ben, "Join", lobby)
    if moved:
        await schedule(friends, "20:05")
    await stack.advance_to(times(lobby)[0])
    assert len(rings(ben.chat)) == (0 if moved else 2)


@pytest.mark.parametrize("opening", [("sprint",), ("yesss", "Live")])
async def test_case_44_a_host_about_to_start_is_told_how_many_sleep(friends, stack, opening):
    ada = friends.people[0]
    lobby = await friends.lobby(*opening)
    await stack.advance_to(EVENING_MS)
    toast = (await friends.press(ada, "Start", lobby)).toast
    assert "1 of those seated" in toast and "Ben" not in toast and lobby.buttons
    await friends.press(ada, "Start", lobby)
    assert not lobby.buttons


async def test_a_pace_that_waits_for_sleepers_starts_without_a_question(friends, stack):
    lobby = await friends.lobby("yesss")
    await stack.advance_to(EVENING_MS)
    await friends.press(friends.people[0], "Start", lobby)
    assert not lobby.buttons


async def test_a_host_about_to_schedule_is_told_how_many_would_sleep(friends):
    ada = friends.people[0]
    lobby = await friends.lobby("sprint", "Schedule")
    (question,) = await friends.say(ada, "20:00")
    assert "1 of those seated" in question.text and "Ben" not in question.text
    assert times(lobby) == []
    await friends.press(ada, question.buttons[0], question)
    assert times(lobby) == [EVENING_MS]
