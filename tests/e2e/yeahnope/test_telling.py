"""The story behind the card."""

import pytest

from tests.support.friends import Friends
from tests.support.yeahnope import YeahNope

WORDS = "It was <b>my</b> cousin & a goat."


@pytest.fixture
async def ended(story):
    await story.play(0, yeah=False)
    return story


def passed_on(friends, story):
    """The bot's messages about this card, after the story's own."""
    return [
        message
        for message in friends.group.messages
        if message.id > story.message.id and f"story\n🃏 {story.card}" in message.text
    ]


async def test_play_does_not_wait_for_the_story(friends, game, ended):
    ada, ben, *_ = friends
    assert game.choosing == [ben]
    await ended.press(ada, "Skip")
    assert (ended.prompt(ada), passed_on(friends, ended)) == (None, [])


async def test_a_text_is_passed_on_as_typed_after_one_confirming_tap(stack, friends, ended):
    ada, *_ = friends
    (echo,) = await friends.say(ada, WORDS)
    assert passed_on(friends, ended) == []
    await friends.press(ada, "🎤", echo)
    (told,) = passed_on(friends, ended)
    assert (told.text.endswith(WORDS), told.rang) == (True, False)
    assert "cousin" not in await stack.dump()


async def test_a_voice_message_is_passed_on_and_a_sticker_is_not(stack, friends, ended):
    ada, *_ = friends
    await ada.send_sticker(reply_to=ended.prompt(ada, "Skip"))
    await stack.settle()
    assert "a text or a voice message" in ada.chat.messages[-1].text

    await ada.send_voice(b"OggS goat", reply_to=ended.prompt(ada, "Skip"))
    await stack.settle()
    (told,) = passed_on(friends, ended)
    assert (told.file.kind, told.file.content) == ("voice", b"OggS goat")
    assert ended.prompt(ada) is None


@pytest.mark.parametrize("by_voice", [False, True])
async def test_a_story_told_in_the_group_closes_the_prompt_and_is_not_repeated(
    stack, friends, ended, by_voice
):
    ada, ben, *_ = friends
    await friends.say(ben, "Tell us!", reply_to=ended.message)
    assert ended.prompt(ada, "Skip")

    how = {"reply_to": ended.message}
    told = await (ada.send_voice(**how) if by_voice else ada.say(WORDS, **how))
    await stack.settle()
    assert friends.group.messages[-1] is told
    assert ended.prompt(ada) is None


async def test_a_story_told_too_early_is_kept_from_the_group(friends, story):
    ada, *_ = friends
    await story.choose(0)
    (hint,) = await friends.say(ada, WORDS, reply_to=story.prompt(ada, "YEAH"))
    assert "save the story for later" in hint.text
    assert passed_on(friends, story) == []


async def test_the_last_story_can_be_told_after_the_result(stack):
    friends = await Friends.gather(stack, 3)
    ada, ben, cleo = friends
    game = await YeahNope.start(friends, "Live", "1 round")
    for person in (ada, ben):
        story = await game.play_card(person)
        await story.choose(0)
        await story.press(person, "Pass")
    story = await game.play_card(cleo)
    await story.play(0, yeah=False)
    assert "Cleo wins!" in game.result.text

    (echo,) = await friends.say(cleo, WORDS)
    await friends.press(cleo, "🎤", echo)
    (told,) = passed_on(friends, story)
    assert (told.id > game.result.id, told.text.endswith(WORDS)) == (True, True)
    await stack.advance(60_000)
    assert not await stack.documents("match")
