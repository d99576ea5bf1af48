import re

import pytest

from engine.pacing import DAY_MS, HOUR_MS, MINUTE_MS
from tests.support.competition import Competition, is_word
from tests.support.friends import Friends
from tests.support.reading import at, deadline, ever_saying, hours, posts, rings, saying
from tests.support.stack import START_MS

REMINDER = "⏰"


@pytest.mark.parametrize(
    ("pace", "in_london", "in_tokyo", "with_no_zone"),
    [("Brisk", 4, 13, 13), ("Relaxed", 24, 24, 24), ("Slow", 72, 72, 72)],
)
async def test_a_move_has_its_paces_waking_hours(friends, pace, in_london, in_tokyo, with_no_zone):
    ada, ben, _ = friends
    await friends.say(ada, "/timezone Europe/London")
    await friends.say(ben, "/timezone Tokyo")
    game = await Competition.start(friends, pace)
    given = [hours(deadline(game.picks(person)[0]) - START_MS) for person in friends]
    assert given == [in_london, in_tokyo, with_no_zone]


async def test_live_play_gives_two_minutes_and_rings_in_quiet_hours(friends, stack):
    ben = friends.people[1]
    await friends.say(ben, "/timezone Los Angeles")
    game = await Competition.start(friends, "Live")
    (prompt,) = game.picks(ben)
    due_ms = deadline(prompt)
    assert prompt.rang and START_MS < due_ms + 1000 - 2 * MINUTE_MS <= prompt.sent_ms + 1000

    await stack.advance_to(due_ms + 1000)
    assert ever_saying(stack, ben.chat, REMINDER)[0].rang and "at random" in game.hand(ben).text


async def test_a_night_in_which_summer_time_begins_is_an_hour_shorter(make_stack):
    saturday_noon_ms = at("01 12:00") + 88 * DAY_MS  # 30 March
    friends = await Friends.gather(await make_stack(start_ms=saturday_noon_ms), 3)
    ada = friends.people[0]
    await friends.say(ada, "/timezone Europe/London")
    (prompt,) = (await Competition.start(friends)).picks(ada)
    assert hours(deadline(prompt) - saturday_noon_ms) == 23
    assert "Sun 31 Mar, 12:0" in prompt.text


async def test_each_move_has_its_own_deadline_from_when_it_became_possible(friends, stack):
    game = await Competition.start(friends)
    await stack.advance(5 * HOUR_MS)
    await game.pick(friends.people[0])
    speaker = friends.people[1]
    assert hours(deadline(game.picks(speaker)[0]) - START_MS) == 24
    assert hours(deadline(await game.find(speaker, is_word)) - START_MS) == 29


async def test_a_new_zone_or_new_quiet_hours_lengthen_a_deadline_and_never_shorten_it(friends):
    ada = friends.people[0]
    await friends.say(ada, "/timezone Europe/London")
    game = await Competition.start(friends, "Brisk")
    given = []
    for change in ("/quiet 13:00-15:00", "/quiet off", "/timezone Tokyo", "/quiet 23:00-08:00"):
        await friends.say(ada, change)
        given.append(hours(deadline(game.hand(ada)) - START_MS))
    assert given == [6, 6, 6, 13]


async def test_a_deadline_never_ends_up_in_the_night_of_a_zone_given_later(friends):
    ada = friends.people[0]
    game = await Competition.start(friends, "Brisk")
    await friends.say(ada, "/timezone Europe/London")
    assert at("08 08:00") < deadline(game.hand(ada)) < at("08 12:00")


async def test_the_fallback_of_a_time_is_right_by_itself_and_shows_the_group_no_zone(friends):
    ada, ben, _ = friends
    await friends.say(ada, "/timezone Tokyo")
    game = await Competition.start(friends)
    assert re.search(r"Tue 8 Jan, 21:0\d$", game.picks(ada)[0].text)
    assert re.search(r"Tue 8 Jan, 12:0\d UTC$", game.picks(ben)[0].text)

    assert not any(re.search("Tokyo|Japan|21:0", m.html) for m in posts(friends.group))


async def test_one_reminder_at_three_quarters_goes_to_who_still_owes(friends, stack):
    game = await Competition.start(friends)
    await game.pick(friends.people[0])
    assert [len(game.owes(person)) for person in friends] == [0, 1, 1]
    await stack.advance_to(START_MS + 18 * HOUR_MS - MINUTE_MS)
    assert not any(saying(person.chat, REMINDER) for person in friends)

    await stack.advance_to(START_MS + 24 * HOUR_MS - MINUTE_MS)
    for person in friends:
        reminders = saying(person.chat, REMINDER)
        assert len(reminders) == bool(game.owes(person))
        for reminder in reminders:
            assert reminder.rang and hours(reminder.sent_ms - START_MS) == 18
            assert "Friends" in reminder.text and deadline(reminder) == deadline(
                game.picks(person)[0]
            )
    assert not saying(friends.group, REMINDER) and not rings(friends.group)


async def test_a_prompt_rings_only_when_no_other_of_its_game_is_unanswered(friends):
    game = await Competition.start(friends)
    first, second, _ = friends
    await game.pick(first)
    assert rings(second.chat) == game.picks(second)
    assert rings(second.chat) == [await game.find(second, is_word)]

    await game.pick_all()
    assert game.words(first)[0].rang
