"""Updates that look like something a person typed to the bot, and are not."""

import pytest

from tests.support.reading import posts, saying, seats, text_of

DEEDS = {
    "a pin": lambda person, message: person.pin(message),
    "a pin of the bot's message": lambda person, _: person.pin(posts(person.chat)[-1]),
    "auto-delete on": lambda person, _: person.set_auto_delete(86400),
    "auto-delete off": lambda person, _: person.set_auto_delete(0),
    "write access": lambda person, _: person.allow_writing(),
    "a reaction": lambda person, message: person.react(message),
    "the same text saved again": lambda person, message: person.edit(message, message.text),
}


async def answers(friends, chat, deed):
    seen = chat.last_message_id
    await deed
    await friends.stack.settle()
    return posts(chat, seen)


@pytest.mark.parametrize("deed", DEEDS)
async def test_case_32_what_nobody_typed_gets_no_answer(friends, game, deed):
    ada = friends.people[0]
    await game.pick_all()
    word = await ada.say("meadow")
    await friends.stack.settle()
    assert await answers(friends, ada.chat, DEEDS[deed](ada, word)) == []


async def test_case_32_a_real_edit_is_answered_once_also_after_a_restart(friends, game, stack):
    ada = friends.people[0]
    await game.pick_all()
    word = await ada.say("meadow")
    await stack.settle()
    await stack.stop_bot()
    await stack.start_bot()
    assert "changes nothing" in text_of(await answers(friends, ada.chat, ada.edit(word, "river")))
    assert await answers(friends, ada.chat, ada.react(word)) == []
    assert "river" not in await stack.dump()


async def test_case_32_a_sticker_is_still_answered(friends):
    ada = friends.people[0]
    assert await answers(friends, ada.chat, ada.send_sticker())


@pytest.mark.parametrize("command", ["/leave@yesnope_bot", "/end@yesnope_bot", "/pause"])
async def test_case_33_a_forwarded_command_is_no_command(friends, game, stack, command):
    ada, ben, _ = friends
    elsewhere = await ben.say(command, stack.telegram.group("Elsewhere", ben, ada))
    assert await answers(friends, friends.group, ada.forward(elsewhere, friends.group)) == []
    assert game.picks(ada)


async def test_case_33_nor_is_it_in_private(friends, stack):
    ada, ben, _ = friends
    theirs = await ben.say("/timezone Tokyo")
    await answers(friends, ada.chat, ada.forward(theirs))
    assert saying(ben.chat, "Tokyo") and not saying(ada.chat, "Tokyo")


@pytest.mark.parametrize(
    "text", ["/join!", "/join.", "/join, please", "/join@yesnope_bot!!", "/join🙂", "<b>/JOIN</b>"]
)
async def test_case_33_what_telegram_marks_as_a_command_is_one(friends, stack, text):
    ada, ben, _ = friends
    await friends.lobby("yesss", players=[ada])
    await answers(friends, friends.group, ben.say(text, friends.group, formatted=True))
    assert seats(friends.group.with_button("Start")) == ["Ada (host)", "Ben"]


@pytest.mark.parametrize("text", ["<code>/join</code>", "/join/leave", "send /join to play"])
async def test_case_33_what_only_mentions_a_command_is_none(friends, stack, text):
    ada, ben, _ = friends
    friends.group.bot_status = "administrator"  # so that it hears everything
    lobby = await friends.lobby("yesss", players=[ada])
    assert await answers(friends, friends.group, ben.say(text, friends.group, formatted=True)) == []
    assert seats(lobby) == ["Ada (host)"]


@pytest.mark.parametrize("text", ["/timezone: Tokyo", "/timezone,Tokyo", "/timezone\nTokyo"])
async def test_case_33_punctuation_after_a_command_is_no_part_of_its_argument(friends, text):
    assert "Tokyo" in text_of(await friends.say(friends.people[0], text))
