"""/away. Being found away after two deadlines is in `e2e/time/test_away.py`."""

import pytest

from engine.pacing import DAY_MS, MINUTE_MS
from tests.support.competition import Competition
from tests.support.friends import Friends
from tests.support.reading import posts, rings, saying, seats, text_of, waited_for


async def away_in(stack):
    """For each game that has started, the numbers of the players who are away."""
    return [match["state"]["table"]["away"] for match in await stack.documents("match")]


async def test_one_command_and_one_tap_serve_all_games(friends, stack):
    ben = friends.people[1]
    work = await Friends.gather(stack, ["Eve", ben, "Finn", "Gus"], title="Work")
    await work.start("yeahnope")
    await Competition.start(friends)
    seen = ben.chat.last_message_id
    await friends.say(ben, "/away")
    (answer,) = [m for m in posts(ben.chat, seen) if any("back" in b.text for b in m.buttons)]
    assert "Friends" in answer.text and "Work" in answer.text
    await stack.advance(MINUTE_MS)
    assert await away_in(stack) == [[2], [2]] and "Ben" not in waited_for(friends.group)
    assert saying(work.group, "Ben is away for now")

    await stack.advance(DAY_MS - 2 * MINUTE_MS)
    assert not rings(ben.chat, seen)
    await friends.press(ben, "I'm back", answer)
    assert await away_in(stack) == [[], []] and not answer.buttons
    assert saying(work.group, "Ben is back") and saying(friends.group, "Ben is back")


async def test_status_brings_the_way_back_again(friends, stack):
    ben = friends.people[1]
    await Competition.start(friends)
    await friends.say(ben, "/away")
    first = ben.chat.with_button("I'm back")
    await friends.say(ben, "/status")
    assert ben.chat.with_button("I'm back") is not first
    await friends.press(ben, "I'm back")
    assert await away_in(stack) == [[]]


async def test_away_says_so_when_there_is_no_game_and_is_for_the_private_chat(friends):
    ada = friends.people[0]
    assert "in no game" in text_of(await friends.say(ada, "/away"))
    assert "private chat" in text_of(await friends.command(ada, "/away"))
    assert "/away" in text_of(await friends.say(ada, "/help"))


async def test_a_lobby_does_not_count_on_somebody_who_is_away(friends, stack):
    ada, ben, cleo, _ = friends
    lobby = await friends.lobby("yesss", players=[ada, ben, cleo])
    await friends.say(ben, "/away")
    assert seats(lobby) == ["Ada (host)", "Ben 💤", "Cleo"] and "1 more player" in lobby.text
    await stack.advance(DAY_MS + MINUTE_MS)
    assert "at least 3" in (await friends.press(ada, "Start", lobby)).toast
    await friends.press(ben, "I'm back")
    assert "starts by itself" in lobby.text


@pytest.mark.parametrize("game", ["yesss", "yeahnope", "sprint"])
async def test_a_game_starts_without_its_host_who_is_away_and_keeps_the_seat(friends, stack, game):
    ada, ben, *others = friends
    lobby = await friends.lobby(game, players=[ben, ada, *others])
    await friends.say(ben, "/away")
    seen = ben.chat.last_message_id
    await friends.press(others[0], "Start", lobby)
    assert "Started with Ada, Cleo and Dev" in lobby.text
    assert await away_in(stack) == [[1]] and not rings(ben.chat, seen)
    await friends.press(ben, "I'm back")
    assert await away_in(stack) == [[]]
