"""The host changes to another bot's token, and keeps the data."""

import pytest
from pydantic import SecretStr

from engine.pacing import DAY_MS
from tests.support.competition import Competition
from tests.support.friends import Friends
from tests.support.reading import posts, saying, seats, table
from tgbot.playground.telegram import Edited, Posted

NEW_TOKEN, NEW_NAME = "515151:another-bot-of-the-same-host", "second_bot"


@pytest.fixture
async def friends(stack):
    return await Friends.gather(stack, 3)


async def change_bot(stack):
    await stack.stop_bot()
    stack.telegram.replace_bot(NEW_TOKEN, NEW_NAME)
    stack.telegram.log.clear()
    stack.settings = stack.settings.model_copy(update={"telegram_bot_token": SecretStr(NEW_TOKEN)})
    await stack.jump(1000)  # Telegram takes one setWebhook a second.
    await stack.start_bot()


def bots_linked(stack):
    """Every bot to which a message has linked since the change."""
    messages = [each.message for each in stack.telegram.log if isinstance(each, Posted | Edited)]
    links = [part.url for m in messages for part in (*m.buttons, *m.entities) if part.url]
    return {link.removeprefix("https://t.me/").partition("?")[0] for link in links}


@pytest.mark.parametrize("first", ["the group", "the players"])
async def test_case_34_a_game_goes_on_with_the_new_bots_links_and_pictures(friends, stack, first):
    game = await Competition.start(friends)
    await change_bot(stack)
    if first == "the group":
        await friends.group.add_bot()
        await stack.settle()
    for person in friends:
        await friends.say(person, "/start")
    if first == "the players":
        await friends.group.add_bot()
        await stack.settle()

    assert table(friends.group).sender is stack.telegram.bot
    assert all(any(post.photo for post in posts(person.chat)) for person in friends)
    await game.pick_all()
    await game.speak_all()
    await game.vote_all()
    await game.reveal()
    assert "Turn 2" in table(friends.group).text and bots_linked(stack) == {NEW_NAME}


async def test_case_34_a_newcomer_to_an_old_lobby_is_led_to_the_new_bot(friends, stack):
    await friends.lobby("yesss")
    await change_bot(stack)
    await friends.group.add_bot()
    eve = stack.telegram.user("Eve")
    await friends.group.join(eve)
    await stack.settle()
    lobby = friends.group.with_button("Join")
    assert lobby.sender is stack.telegram.bot
    await eve.open_link((await friends.press(eve, "Join", lobby)).url)
    await stack.settle()
    assert "Eve" in seats(lobby) and bots_linked(stack) == {NEW_NAME}


async def test_case_34_a_timer_draws_the_new_link_before_anybody_has_written(friends, stack):
    await friends.start("yesss")
    await change_bot(stack)
    for chat in (friends.group, *(person.chat for person in friends)):
        chat.bot_status, chat.known_to_bot = "member", True
    await stack.advance(2 * DAY_MS)
    assert bots_linked(stack) == {NEW_NAME}


async def test_case_34_an_old_message_id_never_overwrites_a_message_of_the_new_bot(friends, stack):
    ada = friends.people[0]
    game = await Competition.start(friends)
    last_id = ada.chat.last_message_id
    await change_bot(stack)
    await friends.group.add_bot()
    ada.chat.bot_status, ada.chat.known_to_bot = "member", True
    while ada.chat.last_message_id < last_id:
        await friends.say(ada, "/privacy")
    pages = len(saying(ada.chat, "/forgetme"))
    await friends.say(ada, "/status")
    await game.pick(ada)
    assert len(saying(ada.chat, "/forgetme")) == pages
    assert not [call for call in stack.telegram.refused if call.method.startswith("edit")]
