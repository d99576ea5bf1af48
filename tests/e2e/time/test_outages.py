import asyncio

from engine.pacing import HOUR_MS, MINUTE_MS
from tests.support.competition import Competition, is_word
from tests.support.friends import Friends
from tests.support.reading import at, deadline, ever_saying, hours, saying
from tgbot.playground.telegram import errors
from tgbot.store.health import read_health


async def go_down(stack, ms):
    await stack.stop_bot()
    await stack.jump(ms, outage=True)
    await stack.start_bot()
    await stack.settle()


async def test_case_19_six_hours_down_across_a_deadline_cost_nobody_any_time(friends, stack):
    ada, ben, _ = friends
    await friends.say(ada, "/timezone Europe/London")
    game = await Competition.start(friends, "Brisk")
    (in_london,), (no_zone,) = game.picks(ada), game.picks(ben)
    await stack.advance(2 * HOUR_MS)

    await go_down(stack, 6 * HOUR_MS)
    assert hours(deadline(in_london) - at("07 22:00")) == 0
    assert hours(deadline(no_zone) - at("08 07:00")) == 0
    assert not saying(ada.chat, "⏰")

    await stack.advance_to(deadline(in_london) + 1000)
    assert ever_saying(stack, ada.chat, "⏰") and "at random" in game.hand(ada).text
    assert game.picks(ben)


async def test_an_outage_shows_in_a_deadline_that_is_still_far_off(friends, stack):
    game = await Competition.start(friends)
    (prompt,) = game.picks(friends.people[0])
    due_ms = deadline(prompt)
    await go_down(stack, HOUR_MS)
    await go_down(stack, 2 * HOUR_MS)
    await stack.advance_to(due_ms + MINUTE_MS)
    assert prompt.buttons and hours(deadline(prompt) - due_ms) == 3


async def test_an_outage_into_the_night_moves_the_deadline_to_the_next_day(friends, stack):
    ada = friends.people[0]
    await friends.say(ada, "/timezone Europe/London")
    (prompt,) = (await Competition.start(friends, "Brisk")).picks(ada)
    await go_down(stack, 13 * HOUR_MS)
    assert hours(deadline(prompt) - at("08 12:00")) == 0


async def test_an_outage_during_a_pause_is_not_given_back_twice(friends, stack):
    ada = friends.people[0]
    game = await Competition.start(friends)
    due_ms = deadline(game.hand(ada))
    await friends.command(ada, "/pause")
    await go_down(stack, 6 * HOUR_MS)
    await friends.command(ada, "/resume")
    assert hours(deadline(game.hand(ada)) - due_ms) == 6


async def test_a_gap_is_made_up_for_only_if_it_is_over_fifteen_seconds(friends, stack):
    ada = friends.people[0]
    game = await Competition.start(friends)
    due_ms, moved_ms = deadline(game.picks(ada)[0]), []
    for gap_ms in (4000, 16_000):
        await stack.clock.beat()
        await stack.jump(gap_ms, outage=True)
        await stack.clock.beat()
        await friends.say(ada, "/status")
        moved_ms.append(deadline(game.picks(ada)[0]) - due_ms)
    assert moved_ms[0] == 0 and 16_000 <= moved_ms[1] < MINUTE_MS


async def test_case_15_a_tap_that_comes_too_late_to_be_answered_counts(friends, stack):
    ada = friends.people[0]
    game = await Competition.start(friends, "Live")
    (prompt,) = game.picks(ada)
    await stack.stop_bot()
    press = await ada.press(prompt, prompt.buttons[0], wait=False)
    await stack.jump(MINUTE_MS, outage=True)
    await stack.start_bot()
    await stack.advance(20_000)
    assert not press.answered and "Your pick" in prompt.text
    assert await game.find(friends.people[1], is_word)


async def test_a_polling_bot_that_cannot_reach_telegram_counts_as_down(make_stack):
    stack = await make_stack(polling=True)
    friends = await Friends.gather(stack, 3)
    await friends.start("yesss", "Live")
    [before] = await stack.documents("match")
    stack.telegram.faults.on_call = lambda call: errors.BAD_GATEWAY
    await friends.people[0].say("/help", wait=False)  # ends the poll that is under way
    async with asyncio.timeout(30):
        while (await read_health(stack.redis)).bot_is_up:
            await asyncio.sleep(0.1)
    await stack.jump(HOUR_MS)
    stack.telegram.faults.on_call = None
    await friends.command(friends.people[0], "/status")
    [after] = await stack.documents("match")
    assert after["clock"]["dues"].keys() == before["clock"]["dues"].keys()
    assert after["clock"]["lag_ms"] >= HOUR_MS
