from engine.pacing import HOUR_MS
from tests.support.reading import deadline, hours, saying, text_of, waited_for
from tests.support.yeahnope import YeahNope

# At the relaxed pace, for a player with no zone.
REMINDER_MS = 18 * HOUR_MS


async def skip(friends, asker, second):
    await friends.command(asker, "/skip")
    assert "Skipped" in text_of(await friends.command(second, "/skip"))


async def play_without_ben(game):
    others = game.people[1:]
    for _ in range(2):
        await game.pick_all(others)
        await game.speak_all(others)
        await game.vote_all(others)
        await game.reveal()


async def test_skip_waits_for_the_reminder_and_for_a_second_player(friends, game, stack):
    ada, ben, cleo, dev = friends
    assert "Nobody is late" in text_of(await friends.command(ben, "/skip"))
    await stack.advance(REMINDER_MS)
    await game.pick_all([ben, cleo])

    (question,) = await friends.command(ben, "/skip")
    assert "Dev" in question.text and "Cleo" not in question.text
    for person in (ben, ada):
        assert (await friends.press(person, "Skip", question)).toast
        assert game.picks(dev)

    await friends.press(cleo, "Skip", question)
    assert "at random" in game.hand(dev).text and not question.buttons
    assert not game.owes(dev) and game.words(ben) and game.words(cleo)


async def test_case_20_a_vanished_host_who_is_skipped_twice_is_away(friends, game_of_four, stack):
    _, ben, cleo, dev = friends
    for _ in range(2):
        assert not saying(friends.group, "away")
        await play_without_ben(game_of_four)
        await stack.advance(REMINDER_MS)
        await skip(friends, cleo, dev)
    assert len(saying(friends.group, "Ben seems to be away")) == 1
    assert ben.chat.with_button("I'm back") and "Ben" not in waited_for(friends.group)


async def test_case_38_one_skip_settles_all_that_a_player_was_reminded_of(friends, game, stack):
    _, ben, cleo, dev = friends
    await stack.advance(2 * HOUR_MS)
    await play_without_ben(game)
    assert "2 more moves" in text_of(await friends.say(ben, "/status"))
    await stack.advance(REMINDER_MS - HOUR_MS)
    await skip(friends, cleo, dev)
    assert all(f"No {move} from you" in text_of(ben.chat.messages) for move in ("pick", "word"))
    assert "No vote from you" in text_of(ben.chat.messages)
    assert not saying(friends.group, "away")


async def test_case_38_a_skip_and_then_a_deadline_make_a_player_away(friends, game_of_four, stack):
    _, ben, cleo, dev = friends
    await play_without_ben(game_of_four)
    await stack.advance(REMINDER_MS)
    await skip(friends, cleo, dev)
    await play_without_ben(game_of_four)
    await stack.advance_to(max(map(deadline, game_of_four.owes(ben))) + 1000)
    assert saying(friends.group, "Ben seems to be away")


async def test_a_tap_between_two_skips_keeps_a_player_in(friends, game_of_four, stack):
    _, ben, cleo, dev = friends
    for _ in range(2):
        await play_without_ben(game_of_four)
        await friends.press(ben, "Change seat")
        await stack.advance(REMINDER_MS)
        await skip(friends, cleo, dev)
    assert not saying(friends.group, "away")


async def test_a_skip_settles_a_players_moves_in_every_story(friends, stack):
    ada, ben, cleo, _ = friends
    game = await YeahNope.start(friends, players=[ada, ben, cleo])
    await stack.advance(2 * HOUR_MS)
    for storyteller, guesser in ((ada, ben), (ben, ada)):
        await (await game.play_card(storyteller)).pick(guesser, 0)
    await stack.advance(REMINDER_MS - HOUR_MS)
    await skip(friends, ada, ben)
    assert not game.choosing and ada.chat.with_button("Pass") and ben.chat.with_button("Pass")


async def test_too_early_a_skip_says_when_to_try_again(friends, game, stack):
    _, ben, cleo, _ = friends
    (answer,) = await friends.command(ben, "/skip")
    assert 18 <= hours(deadline(answer) - await stack.clock.now_ms()) <= 19
    await stack.advance_to(deadline(answer))
    await skip(friends, ben, cleo)


async def test_agreeing_to_a_skip_spares_whoever_was_not_named(friends, game, stack):
    _, ben, cleo, dev = friends
    await stack.advance(2 * HOUR_MS)
    await game.pick_all([ben, cleo])
    (speaker,) = filter(game.words, [ben, cleo])
    await stack.advance(REMINDER_MS - HOUR_MS)
    await friends.command(ben, "/skip")
    await stack.advance(2 * HOUR_MS)
    await friends.press(cleo, "Skip")
    assert game.words(speaker) and not game.picks(dev)
