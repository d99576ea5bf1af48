import pytest

from tests.support.competition import Competition, is_vote, is_word
from tests.support.sprint import Sprint, ruler, word_on
from tests.support.yeahnope import YeahNope


@pytest.fixture
async def owing_a_word(friends):
    """Ben owes a word in a competition. Gives his prompt for it."""
    _, ben, _ = friends
    await friends.start("yesss")
    for person in friends:
        pick = next(m for m in reversed(person.chat.messages) if len(m.buttons) >= 3)
        await friends.press(person, pick.buttons[0], pick)
    return ben.chat.with_button("Return to sender")


async def test_plain_text_goes_to_the_sprint_and_a_reply_to_the_long_game(friends, owing_a_word):
    ada, ben, _ = friends
    sprint = await Sprint.start(friends)
    await friends.say(ben, "24 music")
    assert word_on(ruler(ada)) == "music"
    assert owing_a_word.button("Return to sender")

    await friends.say(ben, "glacier", reply_to=owing_a_word)
    assert "glacier" not in sprint.scoreboard.text
    await sprint.run_out()
    await friends.stack.advance(10_000)
    assert not owing_a_word.buttons


async def test_case_48_a_long_games_ruler_waits_until_the_sprint_is_over(friends):
    game, speaker = await Competition.start(friends), friends.people[1]
    await game.pick_all()
    prompt = await game.find(speaker, is_word)
    await game.speak_all([person for person in friends if person is not speaker])
    await game.vote_all([person for person in friends if person is not speaker])

    def rulers():
        messages = (message for person in friends for message in person.chat.messages)
        return [m for m in messages if "glacier" in m.text and is_vote(m)]

    sprint = await Sprint.start(friends)
    await game.speak(speaker, prompt, "glacier")
    await sprint.run_out()
    assert not rulers()
    await friends.stack.advance(10_000)
    assert rulers()


async def test_case_47_digits_just_after_the_end_do_not_reach_a_long_games_ruler(stack, friends):
    async def long_game():
        return next(m["state"] for m in await stack.documents("match") if m["game"] == "yesss")

    game = await Competition.start(friends)
    await game.pick_all()
    await game.speak_all()
    await (await Sprint.start(friends)).run_out()
    await stack.advance(500)
    before = await long_game()
    for person in friends:
        (told,) = await friends.say(person, "57")
        assert "too late" in told.text
    assert await long_game() == before


async def test_once_the_sprint_is_over_text_is_offered_to_the_long_game(friends, owing_a_word):
    _, ben, _ = friends
    await (await Sprint.start(friends)).run_out()
    await friends.stack.advance(10_000)
    (echo,) = await friends.say(ben, "glacier")
    await friends.press(ben, echo.buttons[0], echo)
    assert "is glacier." in ben.chat.messages[-1].text
    assert ben.chat.with_button("Return to sender") is None


async def test_a_command_that_could_mean_either_game_asks_which(friends):
    ada, *_ = friends
    game = await YeahNope.start(friends)
    sprint = await Sprint.start(friends)

    (question,) = await friends.command(ada, "/end")
    assert (sprint.result, game.result) == (None, None)
    await friends.press(ada, "sprint", question)
    await friends.press(ada, "End it")
    assert "ended early" in sprint.result.text
    assert (game.result, game.choosing) == (None, friends.people)


async def test_pausing_the_long_game_leaves_the_sprint_running(friends):
    ada, *_ = friends
    await YeahNope.start(friends)
    sprint = await Sprint.start(friends)
    await friends.command(ada, "/pause")

    await sprint.play("24")
    await sprint.run_out()
    assert ("Time is up!" in sprint.result.text, sprint.score) == (True, 1)
    await friends.stack.advance(10_000)
    assert "paused" in ada.chat.with_button("Draw again").text
