import random

import pytest

from tests.support.competition import Competition
from tests.support.crowd import guess, onlookers
from tests.support.endings import end_game, storyteller_wins
from tests.support.friends import Friends
from tests.support.refereed import Refereed, clue_post
from tests.support.sprint import Sprint
from tests.support.yeahnope import YeahNope
from tgbot.playground.telegram import errors

# No random id, object or card holds this.
NAME = "Zerafina"


@pytest.fixture
async def friends(stack):
    """The first, who hosts, is the one who asks to be forgotten."""
    return await Friends.gather(stack, [NAME, "Ben", "Cleo", "Dev"])


async def traces(stack, person):
    dump = await stack.dump()
    return [trace for trace in (str(person.id), person.name) if trace in dump]


async def forget(friends, person):
    assert await traces(friends.stack, person) == [str(person.id), person.name]
    [question] = await friends.say(person, "/forgetme")
    await friends.press(person, "Erase my data", question)
    assert question.text.startswith("Erased.")
    assert await traces(friends.stack, person) == []


async def assert_stayed_forgotten(friends, person):
    assert await traces(friends.stack, person) == []
    assert person.chat.messages[-1].text.startswith("Erased.")
    assert not friends.stack.telegram.refused


async def test_privacy_says_what_is_kept_and_how_to_erase_it(friends):
    [page] = await friends.say(friends.people[0], "/privacy")
    facts = ("id, name", "crowd", "game nights", "when you add me", "400 days", "30 days")
    assert all(fact in page.text for fact in (*facts, "/forgetme"))
    assert "backup every day and keep the last seven" in page.text
    [in_group] = await friends.command(friends.people[0], "/forgetme")
    assert "private chat" in in_group.text and in_group.buttons[0].url


async def test_nothing_is_erased_without_the_confirming_tap(friends):
    person = friends.people[0]
    [question] = await friends.say(person, "/forgetme")
    await friends.press(person, "Cancel", question)
    assert await traces(friends.stack, person) == [str(person.id), NAME]


async def test_the_host_of_a_lobby_is_forgotten_and_the_next_player_starts_the_game(friends):
    host, heir, *_ = friends
    await friends.say(host, "/timezone Tokyo")
    lobby = await friends.lobby("yeahnope", "birthday")
    await forget(friends, host)
    assert NAME not in lobby.text
    assert "Tokyo" not in await friends.stack.dump()
    await friends.press(heir, "Start", lobby)
    assert heir.chat.with_button("Draw again")
    await assert_stayed_forgotten(friends, host)


async def test_the_only_person_in_a_lobby_is_forgotten_and_others_can_take_it_over(friends):
    host, *others = friends
    lobby = await friends.lobby("sprint", players=[host])
    await forget(friends, host)
    for person in others:
        await friends.press(person, "Join", lobby)
    await friends.press(others[0], "Start", lobby)
    assert others[0].chat.with_button("Ready")


async def test_a_competition_goes_on_when_its_host_is_forgotten_in_mid_vote(friends):
    host, *others = friends
    game = await Competition.start(friends, "Short")
    await game.pick_all()
    await game.speak_all()
    await game.vote(host)
    await forget(friends, host)
    await game.play_turn(others)
    assert game.turn == 2
    await end_game(friends, others[0])
    assert NAME not in game.result.text
    await assert_stayed_forgotten(friends, host)


async def test_an_onlooker_is_forgotten_with_their_open_guess(stack):
    friends = await Friends.gather(stack, 3)
    game = await Refereed.start(friends, "Short")
    person, other = onlookers(game, NAME, "Piet")
    word, _, _ = await game.one_word()
    post = clue_post(game, word)
    for each in (person, other):
        await guess(each, post, game.said[word])
    await forget(friends, person)
    await game.vote_all()
    await game.reveal()
    await end_game(friends)
    assert "1 of 1 found it" in post.text
    assert "Best of the crowd: Piet\n" in game.result.text
    await assert_stayed_forgotten(friends, person)


async def test_a_sprint_goes_on_when_a_player_is_forgotten_with_a_clue_open(friends):
    host, ben, cleo, _ = friends
    sprint = await Sprint.start(friends)
    await sprint.play("12")
    await sprint.clue(host, "34", "lantern")
    await forget(friends, host)
    await sprint.play("56", speaker=ben, guesser=cleo)
    await sprint.run_out()
    assert sprint.score == 2
    assert NAME not in sprint.result.text
    await assert_stayed_forgotten(friends, host)


async def test_yeahnope_goes_on_when_the_storyteller_is_forgotten_in_mid_story(friends):
    host, *others = friends
    game = await YeahNope.start(friends, "1 round")
    story = await game.play_card(host)
    await story.choose(0)
    await forget(friends, host)
    game.players = others
    await game.play_on(random.Random(1))
    await game.break_tie()
    assert NAME not in game.result.text
    await assert_stayed_forgotten(friends, host)


async def test_somebody_who_had_blocked_the_bot_or_left_a_game_is_forgotten_everywhere(friends):
    person = friends.people[0]
    work = await Friends.gather(friends.stack, [person, "Eve", "Finn", "Gus"], title="Work")
    await work.start("yeahnope")
    await work.command(person, "/leave")
    game = await Competition.start(friends)
    await person.block()
    await friends.stack.settle()
    await person.unblock()
    await forget(friends, person)
    await game.pick_all(friends.people[1:])
    assert any(game.words(other) for other in friends.people[1:])
    await assert_stayed_forgotten(friends, person)


async def test_a_winner_is_forgotten_by_the_records_and_by_play_again(friends):
    winner, ben, *_ = friends
    game = await storyteller_wins(friends)
    await forget(friends, winner)
    since = friends.group.last_message_id
    [records] = await friends.command(ben, "/stats")
    assert "1 game" in records.text and "Ben" in records.text
    await friends.press(ben, "Play again", game.result)
    assert not [m for m in friends.group.messages if m.id > since and NAME in m.text]
    await assert_stayed_forgotten(friends, winner)
    [own] = await friends.say(winner, "/stats")
    assert "No game has been finished yet." in own.text


async def test_a_game_that_the_bot_was_removed_from_forgets_too(friends):
    await friends.start("yesss")
    await friends.group.remove_bot()
    await forget(friends, friends.people[0])


async def test_somebody_who_blocks_the_bot_before_the_farewell_is_forgotten_too(friends):
    person, stack = friends.people[0], friends.stack
    [question] = await friends.say(person, "/forgetme")
    stack.telegram.faults.fail_next("editMessageText", errors.BLOCKED)
    await friends.press(person, "Erase my data", question)
    assert await traces(stack, person) == []


async def test_somebody_who_returns_before_the_farewell_is_sent_is_answered(friends):
    person, stack = friends.people[0], friends.stack
    [question] = await friends.say(person, "/forgetme")
    stack.telegram.faults.fail_next("editMessageText", errors.flood(600))
    await person.press(question, "Erase my data")
    answers = await friends.say(person, "/start")
    assert question.text.startswith("Erased.")
    assert ["Hello!" in answer.text for answer in answers] == [True]


async def test_an_old_button_does_not_bring_an_erased_id_back(stack):
    friends = await Friends.gather(stack, 1)
    [ada] = friends
    [first], [second] = await friends.say(ada, "/forgetme"), await friends.say(ada, "/forgetme")
    await friends.press(ada, "Erase my data", second)
    await friends.press(ada, "Cancel", first)
    assert str(ada.id) not in await stack.dump()


async def test_cancel_just_after_the_erasure_does_not_deny_it(stack):
    friends = await Friends.gather(stack, 1)
    [ada] = friends
    [question] = await friends.say(ada, "/forgetme")
    stack.telegram.faults.fail_next("editMessageText", errors.flood(60))
    await ada.press(question, "Erase my data")
    await friends.press(ada, "Cancel", question)
    assert question.text.startswith("Erased")


async def test_a_game_that_has_just_ended_is_not_posted_again(friends):
    person, other, *_ = friends
    await (await Sprint.start(friends)).run_out()
    await friends.stack.advance(15_000)
    counts = len(friends.group.messages), len(other.chat.messages)
    await forget(friends, person)
    assert (len(friends.group.messages), len(other.chat.messages)) == counts
