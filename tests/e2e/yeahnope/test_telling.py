"""The story behind the card."""

import pytest

from tests.support.friends import Friends
from tests.support.yeahnope import YeahNope
from tgbot.chat.moves import APPLAUSE_MS
from tgbot.service.closing import LINGER_MS

WORDS = "It was <b>my</b> cousin & a goat."
LONG = f"{WORDS} We had both climbed onto the roof."
APPLAUSE = ["❤️", "😂", "😮"]


@pytest.fixture
async def ended(story):
    await story.play(0, yeah=False)
    return story


def labels(message):
    return [button.text for button in message.buttons]


def passed_on(friends, story):
    """The bot's messages about this card, after its recap."""
    return [
        message
        for message in friends.group.messages
        if message.id > story.recap.id and f"story\n🃏 {story.card}" in message.text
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
async def test_a_story_told_in_the_group_is_not_repeated_there_and_reaches_each_guesser(
    stack, friends, ended, by_voice
):
    ada, *guessers = friends
    await friends.say(guessers[0], "Tell us! " * 10, reply_to=ended.recap)
    assert ended.prompt(ada, "Skip")

    how = {"reply_to": ended.recap}
    told = await (ada.send_voice(b"OggS goat", **how) if by_voice else ada.say(LONG, **how))
    await stack.settle()
    (after,) = [message for message in friends.group.messages if message.id > told.id]
    assert ("Told above" in after.text, after.file, labels(after)) == (True, None, APPLAUSE)
    for guesser in guessers:
        heard = guesser.chat.with_button("😂")
        assert heard.file.content == b"OggS goat" if by_voice else heard.text.endswith(LONG)
    assert ended.prompt(ada, "Skip") is None


async def test_case_50_give_me_a_second_in_the_group_does_not_use_up_the_story(friends, ended):
    ada, ben, *_ = friends
    assert await friends.say(ada, "Give me a second", reply_to=ended.recap) == []
    assert ben.chat.with_button("😂") is None

    await friends.say(ada, WORDS, reply_to=ended.prompt(ada, "Skip"))
    (told,) = passed_on(friends, ended)
    assert told.text.endswith(WORDS)


async def test_case_50_what_is_said_after_a_pass_is_never_posted_even_as_an_earlier_story(stack):
    friends = await Friends.gather(stack, 3)
    ada, ben, cleo = friends
    game = await YeahNope.start(friends, "Live", "2 rounds")
    for person in friends:
        await (await game.play_card(person)).play(0, yeah=False)
    story = await game.play_card(ada)
    await story.choose(0)
    hand = await story.owed(ada, "Pass")
    await friends.press(ada, "Pass", hand)

    await friends.say(ada, "That one is too personal", reply_to=hand)
    for chat in (friends.group, ben.chat, cleo.chat):
        assert not any("personal" in message.text for message in chat.messages)


async def test_applause_from_anybody_but_the_teller_makes_the_story_of_the_game(
    stack, friends, game, ended
):
    ada, ben, cleo, _ = friends
    onlooker = stack.telegram.user("Zoe")
    await friends.group.join(onlooker)
    await friends.say(ada, WORDS, reply_to=ended.prompt(ada, "Skip"))
    (told,) = passed_on(friends, ended)
    assert told.reply_to.id == ended.recap.reply_to.id == ended.message.id

    assert "your own story" in (await friends.press(ada, "❤️", told)).toast
    await friends.press(ben, "😮", ben.chat.with_button("😮"))
    for person in (ben, cleo, onlooker):
        await friends.press(person, "😂", told)
    await stack.advance(APPLAUSE_MS)
    assert labels(told) == ["❤️", "😂 3", "😮"]
    assert "Applause for your story: 😂 3\n" in ada.chat.messages[-1].text

    (question,) = await friends.command(ada, "/end")
    await friends.press(ada, question.buttons[0], question)
    assert f"Story of the game: Ada\n🃏 {ended.card}\n😂 3" in game.result.text


async def test_a_story_told_too_early_is_kept_from_the_group(friends, story):
    ada, *_ = friends
    await story.choose(0)
    (hint,) = await friends.say(ada, WORDS, reply_to=story.prompt(ada, "YEAH"))
    assert "save the story for later" in hint.text
    assert not any("goat" in message.text for message in friends.group.messages)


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
    assert "counted" in (await friends.press(ada, "❤️", told)).toast
    news = cleo.chat.messages[-1]
    assert news.text.endswith("Applause for your story: ❤️ 1") and not news.rang
    await friends.press(ben, "❤️", told)
    assert cleo.chat.messages[-1] is news and news.text.endswith("❤️ 2")
    await stack.advance(LINGER_MS)
    await stack.advance(60_000)
    assert not await stack.documents("match")
