import pytest

from engine.pacing import HOUR_MS, MINUTE_MS
from tests.support.reading import deadline, labels, posts, saying, table, text_of


@pytest.mark.parametrize("first", ["old", "new", "status", "neither"])
async def test_case_01_a_game_follows_its_group_in_mid_vote(friends, game, stack, first):
    ada, ben, _ = friends
    await friends.command(ada, "/settings slow")
    await game.pick_all()
    await game.speak_all([ada, ben])
    due = [deadline(prompt) for person in friends for prompt in game.owes(person)]
    await stack.advance(HOUR_MS)

    group = friends.group = game.group = await friends.group.migrate(first)
    await stack.settle()
    assert [deadline(prompt) for person in friends for prompt in game.owes(person)] == due
    await game.speak_all()
    assert len(saying(group, "Waiting for")) == 1

    await game.vote_all()
    await game.reveal()
    assert "Turn 2" in table(group).text and "Ada 2 · Ben 2 · Cleo 2" in table(group).text
    revealed = [message.text for message in saying(group, "✅")]
    assert all(sum(word in text for text in revealed) == 1 for word in game.said)
    assert "✓ Slow" in labels((await friends.command(ada, "/settings"))[0])
    assert len(await stack.documents("group")) == 1


async def test_records_and_play_again_follow_the_group(friends, game):
    ada = friends.people[0]
    await friends.command(ada, "/end")
    await friends.press(ada, "End it")
    records = text_of(await friends.command(ada, "/stats"))

    friends.group = await friends.group.migrate()
    assert text_of(await friends.command(ada, "/stats")) == records and "Cleo" in records
    await friends.press(ada, "Play again")
    assert friends.group.with_button("Join")


async def test_a_lobby_follows_the_group(friends, stack):
    await friends.lobby("yesss")
    friends.group = await friends.group.migrate("new")
    await stack.settle()
    await friends.press(friends.people[0], "Start")
    assert table(friends.group) and not stack.telegram.refused


async def test_a_command_from_the_new_chat_may_come_before_any_notice(friends, game):
    ada = friends.people[0]
    friends.group = await friends.group.migrate("neither")
    await friends.command(ada, "/help")
    await game.pick_all()
    await game.speak(ada)
    assert len(saying(friends.group, "Waiting for")) == 1
    assert "Paused" in text_of(await friends.command(ada, "/pause"))


async def test_a_lobby_opened_before_any_notice_does_not_make_two_long_games(friends, game):
    ada = friends.people[0]
    friends.group = await friends.group.migrate("neither")
    await friends.command(ada, "/yesss")
    await game.pick_all()
    await game.speak(ada)
    await friends.command(ada, "/end")
    assert "present scores" in posts(friends.group)[-1].text
    assert not friends.group.with_button("Join")


@pytest.mark.parametrize("first", ["status", "old", "new"])
@pytest.mark.parametrize("doing", ["playing", "in a lobby", "nothing"])
async def test_case_31_a_group_that_becomes_a_supergroup_is_not_greeted_again(
    friends, stack, first, doing
):
    if doing != "nothing":
        await (friends.start if doing == "playing" else friends.lobby)("yesss")
    group = await friends.group.migrate(first, wait=False)
    await stack.advance(MINUTE_MS)
    assert not saying(group, "Hello") and bool(posts(group)) == (doing != "nothing")
    assert len(await stack.documents("group")) == 1


async def test_case_31_nor_if_the_notices_are_some_seconds_behind(friends, game, stack):
    delays_s = iter([0, 0.5, 0.5])
    stack.telegram.faults.update_delay_s = lambda: next(delays_s)
    group = await friends.group.migrate("status")
    await stack.advance(MINUTE_MS)
    assert not saying(group, "Hello") and table(group)


@pytest.mark.parametrize("notice", [True, False], ids=["with a notice", "without"])
@pytest.mark.parametrize("kind", ["group", "supergroup"])
async def test_case_31_a_group_that_really_is_new_is_greeted_once(stack, kind, notice):
    group = stack.telegram.group("New", stack.telegram.user("Ada"), kind=kind)
    await group.add_bot(notice=notice)
    await stack.settle()
    assert posts(group) or (kind, notice) == ("supergroup", False)
    await stack.advance(MINUTE_MS)
    assert len(saying(group, "Hello")) == 1


async def test_case_31_a_bot_removed_before_its_greeting_stays_silent(stack):
    group = stack.telegram.group("New", stack.telegram.user("Ada"))
    await group.add_bot(notice=False)
    await group.remove_bot()
    await stack.advance(MINUTE_MS)
    assert not [call for call in stack.telegram.calls if call.chat_id == group.id]
