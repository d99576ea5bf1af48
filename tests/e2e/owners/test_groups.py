import pytest

from engine.pacing import DAY_MS, MINUTE_MS
from tests.support.competition import Competition
from tests.support.friends import Friends
from tests.support.reading import labels, posts, saying, text_of
from tgbot.playground.telegram import errors

WAIT = "has to allow each new group"
QUESTION = "A new group wants to play"
asking = pytest.mark.parametrize("variables", [{"new_groups": "ask"}])


async def restart(stack, **variables):
    await stack.stop_bot()
    stack.settings = stack.settings.model_copy(update=variables)
    await stack.start_bot()


@asking
async def test_a_new_group_waits_until_an_owner_allows_it(stack, olga):
    friends = await Friends.gather(stack, 3, title="<b>Chess & co")
    ada, group = friends.people[0], friends.group
    (told,) = posts(group)
    (question,) = saying(olga.chat, QUESTION)
    assert WAIT in told.text and question.rang
    assert question.text.endswith("<b>Chess & co\nAsked by Ada.")

    assert WAIT in text_of(await friends.command(ada, "/yesss"))
    assert WAIT in (await ada.forge(told, "o:yesss:-")).toast
    allow = question.buttons[0].callback_data
    assert "no longer in use" in (await ada.forge(posts(ada.chat)[-1], allow)).toast
    assert not await stack.documents("match") and len(saying(olga.chat, QUESTION)) == 1

    refuse = question.buttons[1].callback_data
    await friends.press(olga, "Allow")
    assert "can play" in question.text and "Hello!" in posts(group)[-1].text
    await olga.forge(question, refuse)  # as a second owner might, too late
    await Competition.start(friends)
    assert group.has_bot and not stack.telegram.refused


@asking
async def test_a_refused_group_is_told_and_left_and_has_to_ask_again(stack, olga):
    friends = await Friends.gather(stack, 1, kind="group")
    stack.telegram.faults.fail_next("leaveChat", errors.flood(5))
    await friends.press(olga, "Refuse")
    assert saying(friends.group, "Goodbye") and not friends.group.has_bot
    assert "I have left Friends" in olga.chat.messages[-1].text

    await friends.group.add_bot()
    await stack.settle()
    assert WAIT in posts(friends.group)[-1].text and olga.chat.with_button("Allow")
    await stack.advance(31 * DAY_MS)
    assert not await stack.documents("group")
    await friends.press(olga, "Allow")
    assert "no longer know" in olga.chat.messages[-1].text


@asking
async def test_a_supergroup_that_sends_no_notice_is_asked_about_by_the_worker(stack, olga):
    group = stack.telegram.group("Large", stack.telegram.user("Ada"))
    await group.add_bot(notice=False)
    await stack.advance(MINUTE_MS)
    assert saying(group, WAIT) and saying(olga.chat, QUESTION)


async def test_a_known_group_plays_on_and_a_waiting_one_once_all_may(stack, olga):
    known = await Friends.gather(stack, 3, kind="group")
    await restart(stack, new_groups="ask")
    known.group = await known.group.migrate("status")
    await stack.advance(MINUTE_MS)
    await known.lobby("yesss")
    assert not saying(olga.chat, QUESTION) and not saying(known.group, WAIT)

    new = await Friends.gather(stack, ["Zoe"], title="Strangers")
    await new.say(olga, "/owner")
    await new.press(olga, "Groups")
    assert labels(olga.chat.messages[-1]) == "⏳ Strangers Friends"
    await restart(stack, new_groups="open")
    await new.lobby("yesss")


async def test_an_owner_makes_the_bot_leave_and_the_game_is_kept(stack, olga):
    friends = await Friends.gather(stack, 3)
    game, ada = await Competition.start(friends), friends.people[0]
    await friends.say(olga, "/owner")
    await friends.press(olga, "Groups")
    await friends.press(olga, "Friends")
    assert "Open games: 1" in olga.chat.messages[-1].text
    await friends.press(olga, "Leave this group")
    assert not friends.group.has_bot and saying(ada.chat, "the game is paused")
    await friends.press(olga, "Groups")
    assert olga.chat.messages[-1].text == "I am in no group."

    await friends.group.add_bot()
    await stack.settle()
    await game.pick_all()
    assert game.words(ada) and not stack.telegram.refused


async def test_every_group_can_be_reached_in_the_list(stack, olga):
    for number in range(9):
        friends = await Friends.gather(stack, [olga], title=f"Group {number}")
    await friends.say(olga, "/owner")
    await friends.press(olga, "Groups")
    await friends.press(olga, "▶️")
    assert labels(olga.chat.messages[-1]) == "Group 8 ◀️"
