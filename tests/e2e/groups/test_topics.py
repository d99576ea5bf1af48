import pytest

from engine.pacing import DAY_MS
from tests.support.competition import Competition
from tests.support.friends import Friends
from tests.support.reading import labels, posts, saying, seats, table, text_of


@pytest.fixture
async def friends(stack):
    friends = await Friends.gather(stack, 3, forum=True)
    await friends.group.create_topic("Games", 42)
    await friends.group.create_topic("More games", 43)
    return friends


@pytest.fixture
async def game(friends):
    return await Competition.start(friends, topic=42)


async def test_case_02_every_message_of_a_game_goes_to_its_topic(friends, game, stack):
    ada, group = friends.people[0], friends.group
    await stack.advance(2 * DAY_MS)
    await friends.command(ada, "/status", topic=42)
    assert saying(group, "away") and {message.topic for message in posts(group, 43)} == {42}

    other = await Competition.start(friends, topic=43)
    (question,) = await friends.command(ada, "/end", topic=43)
    await friends.press(ada, "End it", question)
    assert other.result and not game.result
    await friends.press(ada, "Play again")
    assert group.with_button("Join").topic == 43 and not stack.telegram.refused


async def test_a_command_in_another_topic_does_not_reach_the_game(friends, game):
    for topic in (None, 43):
        (answer,) = await friends.command(friends.people[0], "/end", topic=topic)
        assert answer.topic == topic and "No game" in answer.text


async def test_a_chain_of_replies_is_no_topic(stack):
    friends = await Friends.gather(stack, 3)
    ada, ben, _ = friends
    await friends.command(ada, "/yesss", reply_to=await ben.say("a game?", friends.group))
    await friends.command(ben, "/join")
    assert "Ben" in friends.group.with_button("Join").text


async def test_with_its_topic_closed_a_game_goes_on_in_private(friends, game):
    await friends.group.close_topic(42)
    await game.pick_all()
    await game.speak_all()
    await game.vote_all()
    await game.reveal()
    for person in friends:
        assert len(saying(person.chat, "not allowed to post")) == 1 and game.picks(person)

    await friends.group.reopen_topic(42)
    assert "Turn 2" in text_of(await friends.command(friends.people[0], "/status", topic=42))


async def test_with_its_topic_deleted_a_game_moves_to_general_and_is_run_there(friends, game):
    ada = friends.people[0]
    await friends.group.delete_topic(42)
    await game.pick_all()
    await game.speak_all()
    assert [message.topic for message in saying(friends.group, " says ")] == [None] * 3

    await friends.command(ada, "/status")
    assert table(friends.group).topic is None
    assert "Paused" in text_of(await friends.command(ada, "/pause"))


@pytest.mark.parametrize(
    ("command", "answer"),
    [("/status", "Turn 1"), ("/end", "End"), ("/leave", "Ada"), ("/pause", "Paused")],
)
async def test_case_30_with_topics_off_a_game_moves_to_the_main_chat(
    friends, game, command, answer
):
    friends.group.switch_topics_off()
    answers = text_of(await friends.command(friends.people[0], command))
    assert answer in answers and "No game" not in answers


async def test_case_30_the_games_of_two_topics_can_both_be_ended(friends, game):
    ada, ben, cleo = friends
    await Competition.start(friends, players=[ben, ada, cleo], topic=43)
    friends.group.switch_topics_off()
    await friends.command(ada, "/end")
    await friends.press(ada, "Yesss! · Ben")
    await friends.press(ada, "End it")
    await friends.command(ada, "/end")
    await friends.press(ada, "End it")
    assert "No game" in text_of(await friends.command(ada, "/status"))


async def test_case_30_a_tap_on_the_menu_finds_the_lobby_of_a_former_topic(friends):
    ada, ben, _ = friends
    await friends.lobby("yesss", players=[ada], topic=42)
    friends.group.switch_topics_off()
    await friends.press(ben, "Yesss!", saying(friends.group, "Hello")[0])
    (lobby,) = [post for post in posts(friends.group) if "Join" in labels(post)]
    assert seats(lobby) == ["Ada (host)", "Ben"]


async def test_case_30_play_again_opens_in_the_main_chat_and_stays_if_topics_return(friends, game):
    ada = friends.people[0]
    await friends.command(ada, "/end", topic=42)
    await friends.press(ada, "End it")
    friends.group.switch_topics_off()
    await friends.press(ada, "Play again", friends.group.with_button("Play again"))
    friends.group.forum = True
    assert "Ada (host)" in text_of(await friends.command(ada, "/status"))
