import pytest

from engine.pacing import DAY_MS, MINUTE_MS
from tests.support.competition import Competition
from tests.support.friends import Friends
from tests.support.reading import at, deadline, hours, posts, rings, saying, times, waited_for
from tests.support.yeahnope import YeahNope

MORNING_MS = at("08 08:00", "Asia/Tokyo")


@pytest.fixture
async def sleeper(friends, stack):
    """Ben, in Tokyo, where it is 23:30."""
    ben = friends.people[1]
    await friends.say(ben, "/timezone Tokyo")
    await stack.advance_to(at("07 23:30", "Asia/Tokyo"))
    return ben


async def test_case_24_a_move_that_opens_at_night_rings_once_at_eight(friends, stack, sleeper):
    game = await Competition.start(friends, "Brisk")
    assert deadline(game.picks(sleeper)[0]) == at("08 12:00", "Asia/Tokyo")
    await game.pick_all([friends.people[0], friends.people[2]])
    await stack.advance_to(MORNING_MS - MINUTE_MS)
    assert game.owes(sleeper) and not rings(sleeper.chat)

    await stack.advance_to(at("08 10:30", "Asia/Tokyo"))
    (ring,) = rings(sleeper.chat)
    assert ring.sent_ms >= MORNING_MS and hours(ring.sent_ms - MORNING_MS) == 0
    assert "1 more move" in ring.text and not rings(friends.group)


async def test_somebody_who_owes_moves_in_two_games_is_rung_once(friends, stack, sleeper):
    await friends.start("yesss")
    await (await Friends.gather(stack, friends.people, title="Work")).start("yeahnope")
    await stack.advance_to(MORNING_MS + 30 * MINUTE_MS)
    assert len(rings(sleeper.chat)) == 1 and len(saying(sleeper.chat, "☀️")) == 2


async def test_a_move_made_at_night_leaves_the_morning_quiet(friends, stack, sleeper):
    game = await Competition.start(friends)
    await game.pick(sleeper)
    await stack.advance_to(MORNING_MS + 30 * MINUTE_MS)
    assert not rings(sleeper.chat) and not saying(sleeper.chat, "☀️")


async def test_the_morning_follows_quiet_hours_that_were_changed_at_night(friends, stack, sleeper):
    await friends.start("yesss")
    await friends.say(sleeper, "/quiet 23:00-10:00")
    await stack.advance_to(at("08 12:00", "Asia/Tokyo"))
    assert [hours(ring.sent_ms - MORNING_MS) for ring in rings(sleeper.chat)] == [2]


async def test_the_group_mentions_no_sleeper_and_the_result_does_not_wake_one(friends, sleeper):
    ada, _, cleo = friends
    await friends.start("yesss")
    await friends.command(ada, "/end")
    await friends.press(ada, "End it")
    await friends.press(ada, "Play again")

    assert sleeper.chat.with_button("Join") and cleo.chat.with_button("Join").rang
    assert not any(sleeper.id in message.mentions for message in posts(friends.group))
    assert cleo.chat.with_button("Play again").rang
    assert sleeper.chat.with_button("Play again") and not rings(sleeper.chat)


async def test_a_pause_over_a_night_gives_back_only_waking_time(friends, stack, sleeper):
    ada = friends.people[0]
    game = await Competition.start(friends, "Brisk")
    await stack.advance_to(at("08 09:00", "Asia/Tokyo"))
    await friends.command(ada, "/pause")
    seen = sleeper.chat.last_message_id
    await stack.advance_to(at("09 02:00", "Asia/Tokyo"))
    await friends.command(ada, "/resume")
    assert hours(deadline(game.picks(sleeper)[0]) - at("09 11:00", "Asia/Tokyo")) == 0

    await stack.advance_to(MORNING_MS + DAY_MS + 30 * MINUTE_MS)
    assert [hours(ring.sent_ms - MORNING_MS) for ring in rings(sleeper.chat, seen)] == [24]


def shown_times(group):
    return [at_ms for message in posts(group) for at_ms in times(message)]


@pytest.mark.parametrize("pace", ["Relaxed", "Live"])
async def test_case_46_the_table_shows_who_is_waited_for_and_no_deadline(friends, sleeper, pace):
    await Competition.start(friends, pace)
    assert waited_for(friends.group) == ["Ada", "Ben", "Cleo"]
    assert shown_times(friends.group) == []


@pytest.mark.parametrize("order", ["Side by side", "One at a time"])
async def test_neither_a_round_nor_a_story_shows_a_deadline(friends, sleeper, order):
    game = await YeahNope.start(friends, order)
    await game.play_card(friends.people[0])
    assert saying(friends.group, "Waiting for") and shown_times(friends.group) == []


async def test_a_change_of_quiet_hours_changes_nothing_in_the_group(friends, sleeper):
    await Competition.start(friends, "Brisk")
    before = [message.html for message in posts(friends.group)]
    await friends.say(sleeper, "/quiet 23:00-10:00")
    assert [message.html for message in posts(friends.group)] == before
