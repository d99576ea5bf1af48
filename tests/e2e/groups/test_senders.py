"""Anonymous admins, people who post as a channel, and people who leave the group."""

import pytest

from tests.support.competition import Competition
from tests.support.friends import Friends
from tests.support.reading import labels, saying, seats, table, text_of, waited_for
from tgbot.playground.telegram.person import ANONYMOUS_ADMIN_ID, CHANNEL_POSTER_ID


@pytest.fixture
async def friends(stack):
    """Ada posts anonymously."""
    friends = await Friends.gather(stack, 4)
    friends.group.promote(friends.people[0], anonymous=True)
    return friends


@pytest.fixture
async def game(friends):
    return await Competition.start(friends, players=friends.people[1:])


async def test_case_07_an_anonymous_admin_opens_and_ends_a_game(friends, stack):
    ada, *players = friends
    (lobby,) = await friends.command(ada, "/yesss")
    assert seats(lobby) == []
    for person in players:
        await friends.press(person, "Join", lobby)
    assert seats(lobby) == ["Ben (host)", "Cleo", "Dev"]
    await friends.press(players[0], "Start", lobby)

    (question,) = await friends.command(ada, "/end")
    assert "again" in question.text and not question.buttons and table(friends.group)
    assert "Game over" in text_of(await friends.command(ada, "/end"))
    assert str(ANONYMOUS_ADMIN_ID) not in await stack.dump()


async def test_a_repeat_confirms_only_the_same_command_and_only_soon(friends, game, stack):
    ada = friends.people[0]
    for command in ("/kick Cleo", "/end", "/kick Cleo", "/kick Dev"):
        assert "again" in text_of(await friends.command(ada, command))
    await stack.advance(3_600_000)
    await friends.command(ada, "/kick Dev")
    assert "Dev" in waited_for(friends.group)
    await friends.command(ada, "/kick Dev")
    assert "Dev" not in table(friends.group).text and "Cleo" in table(friends.group).text


async def test_an_anonymous_admin_pauses_and_changes_settings_by_command(friends, game):
    ada = friends.people[0]
    assert "Paused" in text_of(await friends.command(ada, "/pause"))
    assert "brisk" in text_of(await friends.command(ada, "/settings"))
    assert "✓ Brisk" in labels((await friends.command(ada, "/settings brisk"))[0])


async def test_an_anonymous_admin_names_the_game_when_two_are_on(friends, game):
    ada, ben, *_ = friends
    lobby = await friends.lobby("sprint", players=[ben])
    assert "/end sprint" in text_of(await friends.command(ada, "/end"))
    for _ in range(2):
        await friends.command(ada, "/end sprint")
    assert "closed" in lobby.text and not game.result


async def test_an_anonymous_admin_joins_by_button_and_not_by_command(friends):
    ada, ben, *_ = friends
    lobby = await friends.lobby("yesss", players=[ben])
    assert "anonymously" in text_of(await friends.command(ada, "/join"))
    await friends.press(ada, "Join", lobby)
    assert seats(lobby) == ["Ben (host)", "Ada"]


async def test_a_channel_is_neither_a_player_nor_an_admin(friends, game, stack):
    ben = friends.people[1]
    for command in ("/join", "/leave", "/skip", "/pause", "/end", "/end", "/settings live"):
        (refusal,) = await friends.command(ben, command, as_channel=True)
        assert "admin" in refusal.text or "who you are" in refusal.text
    assert waited_for(friends.group) == ["Ben", "Cleo", "Dev"]
    assert str(CHANNEL_POSTER_ID) not in await stack.dump()


async def test_whoever_leaves_the_group_leaves_its_games(friends, game, stack):
    _, ben, cleo, _ = friends
    lobby = await friends.lobby("sprint", players=[ben, cleo])
    await friends.group.leave(ben)
    await stack.advance(60_000)
    assert "Ben" not in table(friends.group).text and not game.owes(ben)
    assert saying(friends.group, "host is now Cleo") and seats(lobby) == ["Cleo (host)"]
    assert "no game" in text_of(await friends.say(ben, "/status"))
