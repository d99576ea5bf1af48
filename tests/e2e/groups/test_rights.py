"""A bot that is blocked, muted or removed, or may not post photos."""

import re

import pytest

from engine.pacing import DAY_MS, HOUR_MS
from tests.support.reading import deadline, hours, posts, saying, seats, table, text_of
from tgbot.playground.telegram import errors


@pytest.mark.parametrize("tell", [True, False], ids=["told", "found out"])
async def test_case_10_removing_the_bot_pauses_the_game_until_it_is_back(
    friends, game, stack, tell
):
    ada, ben, _ = friends
    (prompt,) = game.picks(ben)
    due_ms = deadline(prompt)
    await stack.advance(17 * HOUR_MS)
    if tell:
        await friends.group.remove_bot()
        await stack.settle()
    else:
        friends.group.bot_status = "kicked"
        await game.pick(ada)
        await stack.advance(60_000)
    assert all(len(saying(person.chat, "I was removed")) == 1 for person in friends)
    assert "paused" in (await friends.press(ben, prompt.buttons[0], prompt)).toast

    calls = len(stack.telegram.calls)
    await stack.advance(10 * DAY_MS)
    assert not [call for call in stack.telegram.calls[calls:] if call.chat_id]

    seen = friends.group.last_message_id
    await friends.group.add_bot()
    await stack.settle()
    assert hours(deadline(game.hand(ben)) - due_ms) == 240 and table(friends.group).id > seen
    await stack.advance(2 * HOUR_MS)
    assert len(saying(ben.chat, "⏰")) == 1


async def test_a_game_is_given_up_thirty_days_after_the_bot_was_removed(friends, game, stack):
    await friends.group.remove_bot()
    await stack.advance(30 * DAY_MS + HOUR_MS)
    assert not any(map(game.owes, friends))
    assert "no game" in text_of(await friends.say(friends.people[1], "/status"))


async def test_a_game_that_the_host_paused_stays_paused_when_the_bot_is_back(friends, game, stack):
    await friends.command(friends.people[0], "/pause")
    await friends.group.remove_bot()
    await friends.group.add_bot()
    await stack.settle()
    assert "paused" in table(friends.group).text


async def test_removing_the_bot_closes_a_lobby_and_tells_the_seated(friends, stack):
    ben = friends.people[1]
    await friends.lobby("yesss")
    seen = ben.chat.last_message_id
    await friends.group.remove_bot()
    await stack.settle()
    assert "closed" in text_of(posts(ben.chat, seen))

    await friends.group.add_bot()
    await stack.settle()
    assert "Hello" in posts(friends.group)[-1].text
    assert seats(await friends.lobby("yesss", players=[ben])) == ["Ben (host)"]


@pytest.mark.parametrize("tell", [True, False], ids=["told", "found out"])
async def test_a_muted_bot_says_so_once_and_the_game_goes_on_in_private(friends, game, stack, tell):
    await friends.group.restrict_bot(muted=True, tell=tell)
    await game.pick_all()
    await game.speak_all()
    await game.vote_all()
    await game.reveal()
    for person in friends:
        assert len(saying(person.chat, "not allowed to post")) == 1 and game.picks(person)

    await friends.group.restrict_bot(tell=tell)
    await (stack.settle() if tell else friends.command(friends.people[0], "/status"))
    assert "Turn 2" in table(friends.group).text


async def test_where_photos_are_forbidden_the_board_comes_as_a_list(friends):
    await friends.group.restrict_bot(photos=False)
    await friends.start("yesss")
    board = table(friends.group)
    assert not board.photo and re.findall(r"(?m)(?:^|  |· )([1-7]) \W", board.text) == list(
        "1234567"
    )
    assert any(message.photo for message in posts(friends.people[0].chat))
    assert not saying(friends.people[0].chat, "not allowed to post")


async def test_a_player_who_blocks_the_bot_gets_their_prompts_back_later(friends, game, stack):
    ada, ben, cleo = friends
    await ben.block()
    await game.pick_all([ada, cleo])
    (notice,) = saying(friends.group, "cannot write to you")
    assert notice.mentions == (ben.id,) and not game.words(ben) and not stack.telegram.refused

    await ben.unblock()
    await stack.settle()
    assert "1 more move" in game.hand(ben).text
    await game.pick(ben)
    assert all(game.words(person) for person in friends)


async def test_blocking_the_bot_in_the_lobby_turns_the_seat_into_a_held_one(friends, stack):
    ada, ben, _ = friends
    lobby = await friends.lobby("yesss")
    await ben.block()
    await friends.press(ada, "Start", lobby)
    assert seats(lobby) == ["Ada (host)", "Cleo"]
    await ben.unblock()
    await stack.settle()
    assert seats(lobby) == ["Ada (host)", "Ben", "Cleo"]


def refuse_posts(stack, chat, words, method=""):
    stack.telegram.faults.on_call = lambda call: (
        errors.bad_request(words)
        if call.chat_id == chat.id and call.method.startswith(method or ("send", "edit"))
        else None
    )


@pytest.mark.parametrize(
    ("words", "method"),
    [
        ("CHAT_RESTRICTED", ""),
        ("CHAT_SEND_PLAIN_FORBIDDEN", "send"),
        ("CHANNEL_PRIVATE", ""),
        ("a reason that is yet to be invented", "edit"),
    ],
)
async def test_case_29_a_refusal_in_unknown_words_is_told_once_as_for_a_muted_bot(
    friends, game, stack, words, method
):
    refuse_posts(stack, friends.group, words, method)
    await game.pick_all()
    await game.speak_all()
    await game.vote_all()
    await game.reveal()
    for person in friends:
        assert len(saying(person.chat, "not allowed to post")) == 1 and game.picks(person)

    stack.telegram.faults.on_call = None
    assert "Turn 2" in text_of(await friends.command(friends.people[0], "/status"))


async def test_case_29_a_refusal_that_plain_text_mends_is_told_to_nobody(friends, stack):
    refuse_posts(stack, friends.group, "CHAT_SEND_PHOTOS_FORBIDDEN", "sendPhoto")
    await friends.start("yesss")
    assert table(friends.group) and not saying(friends.people[0].chat, "not allowed to post")
