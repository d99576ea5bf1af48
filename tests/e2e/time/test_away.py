import pytest

from engine.pacing import DAY_MS, HOUR_MS, MINUTE_MS
from tests.support.competition import Competition
from tests.support.friends import Friends
from tests.support.reading import rings, saying, table, text_of, waited_for


@pytest.fixture
async def game(stack):
    """Ben hosts Ada, Cleo and Dev. Ada is the group's admin."""
    friends = await Friends.gather(stack, 4)
    ada, ben, *others = friends
    return await Competition.start(friends, players=[ben, ada, *others])


async def ben_misses_a_deadline(game):
    """The others finish any turn and play on in the next, until all that Ben owes runs out."""
    ben, *others = game.people
    await game.speak_all(others)
    await game.vote_all(others)
    await game.reveal()
    await game.pick_all(others)
    await game.speak_all(others)
    await game.vote_all(others)
    assert game.owes(ben)
    await game.stack.advance(DAY_MS + MINUTE_MS)


async def ben_goes_away(game):
    await ben_misses_a_deadline(game)
    assert not saying(game.group, "away"), "Several moves missed at once are one deadline."
    await ben_misses_a_deadline(game)
    return game.people[0].chat.with_button("I'm back")


async def test_after_two_deadlines_nobody_waits_until_the_player_is_back(game, stack):
    ben, *others = game.people
    await game.play_turn()
    notice = await ben_goes_away(game)
    assert notice.silent and len(saying(game.group, "Ben seems to be away")) == 1
    assert "Ben" not in waited_for(game.group) and not game.owes(ben)

    started_ms, seen = await stack.clock.now_ms(), ben.chat.last_message_id
    await game.play_turn(others)
    assert await stack.clock.now_ms() - started_ms < HOUR_MS and not rings(ben.chat, seen)
    assert "Away: Ben" in table(game.group).text and "Ben 4" in table(game.group).text

    await game.friends.press(ben, "I'm back", notice)
    assert saying(game.group, "Ben is back") and not ben.chat.with_button("I'm back")
    await game.play_turn()
    assert game.picks(ben)


async def test_any_move_brings_a_player_back(game):
    ben = game.people[0]
    assert await ben_goes_away(game)
    await game.friends.press(ben, "Change seat", table(game.group))
    assert saying(game.group, "Ben is back") and not ben.chat.with_button("I'm back")


@pytest.mark.parametrize("sign", ["a tap", "/status"])
async def test_a_sign_of_life_between_two_deadlines_keeps_a_player_in(game, sign):
    ben = game.people[0]
    await ben_misses_a_deadline(game)
    if sign == "a tap":
        await game.friends.press(ben, "More")
        await game.friends.press(ben, "Back")
    else:
        await game.friends.say(ben, sign)
    await ben_misses_a_deadline(game)
    assert not saying(game.group, "away")


async def test_case_20_when_the_host_is_away_any_seated_player_may_pause_or_end(game, stack):
    friends, cleo = game.friends, game.people[2]
    await ben_goes_away(game)
    assert "Paused" in text_of(await friends.command(cleo, "/pause"))
    await stack.advance(DAY_MS)
    await friends.command(cleo, "/end")
    await friends.press(cleo, "End it")
    assert "Ben" in game.result.text
