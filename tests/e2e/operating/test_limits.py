from types import SimpleNamespace

import pytest

from tests.support.friends import Friends
from tgbot.inbound import throttle
from tgbot.inbound.throttle import Throttle


@pytest.fixture
def minute(monkeypatch):
    """The throttle's own clock, which stands still until a test moves it."""
    clock = SimpleNamespace(now_s=0.0, monotonic=lambda: clock.now_s)
    monkeypatch.setattr(throttle, "time", clock)
    return clock


async def forum_with_lobbies(stack, hosts, count):
    """The hosts open lobbies in turn, each in a topic of its own."""
    friends = await Friends.gather(stack, hosts, forum=True)
    for number in range(count):
        topic = await friends.group.create_topic(f"Table {number}")
        await friends.people[number % hosts].say("/yesss@yesnope_bot", friends.group, topic=topic)
    await stack.settle()
    assert len(await stack.documents("match")) == count
    return friends, topic


async def test_a_person_is_in_twenty_games_at_most_until_they_leave_one(make_stack):
    stack = await make_stack(has_worker=False)
    friends, topic = await forum_with_lobbies(stack, hosts=1, count=20)
    [ada] = friends
    family = await Friends.gather(stack, ["Mum", ada], title="Family")
    [refusal] = await family.command(ada, "/yesss")
    assert refusal.text == "You are in 20 games, which is the limit. /leave one first."
    lobby = await family.lobby("yesss", players=family.people[:1])
    assert (await family.press(ada, "Join", lobby)).toast == refusal.text
    assert "Ada" not in lobby.text

    await friends.command(ada, "/leave", topic=topic)
    await family.press(ada, "Join", lobby)
    assert "Ada" in lobby.text


async def test_a_group_has_thirty_games_open_at_most(make_stack):
    stack = await make_stack(has_worker=False)
    friends, _ = await forum_with_lobbies(stack, hosts=2, count=30)
    [refusal] = await friends.command(friends.people[0], "/yesss")
    assert "30 games open" in refusal.text
    assert len(await stack.documents("match")) == 30


def test_a_person_has_300_updates_a_minute(minute):
    counter = Throttle()
    assert [counter.admits(1) for _ in range(301)] == [True] * 300 + [False]
    minute.now_s += 59
    assert not counter.admits(1)
    assert counter.admits(2)
    minute.now_s += 1
    assert counter.admits(1)


async def test_words_over_the_limit_get_one_warning_even_if_a_tap_came_first(make_stack, minute):
    stack = await make_stack(has_worker=False, updates_a_minute=2)
    friends = await Friends.gather(stack, 2)
    ada, ben = friends
    [question] = await friends.say(ada, "/forgetme")

    assert "Wait a minute" in (await friends.press(ada, "Erase my data", question)).toast
    [warning] = await friends.say(ada, "/help")
    assert "Wait a minute" in warning.text
    assert await friends.say(ada, "/help") == []
    assert len(await stack.documents("user")) == 2
    assert "/rules" in (await friends.say(ben, "/help"))[0].text

    minute.now_s += 60
    assert "/rules" in (await friends.say(ada, "/help"))[0].text
