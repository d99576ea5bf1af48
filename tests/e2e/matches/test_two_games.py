"""A long game and a sprint in one group."""

import pytest

from tests.support.reading import labels, seats, text_of, waited_for
from tests.support.sprint import Sprint


@pytest.fixture
async def sprint(friends, game):
    return await Sprint.start(friends, players=friends.people[1:3])


async def test_there_is_room_for_one_long_game_and_one_sprint(friends, game, sprint):
    for command in ("/yesss", "/yeahnope", "/sprint"):
        assert "already on" in text_of(await friends.command(friends.people[0], command))
    shown = text_of(await friends.command(friends.people[0], "/status"))
    assert "Waiting for" in shown and "Team score" in shown


async def test_end_asks_which_game_and_ends_only_that(friends, game, sprint):
    ben = friends.people[1]
    (question,) = await friends.command(ben, "/end")
    await friends.press(ben, "sprint", question)
    await friends.press(ben, "End it", question)
    assert sprint.result and waited_for(friends.group) == ["Ben", "Cleo", "Dev"]


async def test_join_asks_only_somebody_who_could_mean_either(friends, game):
    ada, ben, cleo, _ = friends
    await friends.lobby("sprint", players=[ben])
    await friends.command(cleo, "/join")
    (question,) = await friends.command(ada, "/join")
    assert "sprint" in labels(question)
    await friends.press(ada, "sprint", question)
    assert seats(friends.group.with_button("Schedule")) == ["Ben (host)", "Cleo", "Ada"]


async def test_pause_means_the_long_game_since_a_sprint_cannot_be_paused(friends, game, sprint):
    ben = friends.people[1]
    assert "cannot be paused" in text_of(await friends.command(ben, "/pause sprint"))
    assert "Paused" in text_of(await friends.command(ben, "/pause"))
    await sprint.run_out()
    await friends.stack.advance(10_000)
    assert sprint.result and "paused" in game.picks(ben)[0].text


async def test_a_sprint_takes_a_newcomer_at_once(friends, game, sprint):
    _, ben, _, dev = friends
    await friends.command(dev, "/join")
    await sprint.play("24", speaker=ben, guesser=dev)
    assert sprint.score == 1
