from tests.support.reading import saying, seats, table, text_of
from tgbot.playground.telegram import Lost


async def test_a_deleted_lobby_comes_back_with_its_next_change_or_with_status(friends):
    ada, ben, _ = friends
    await ada.delete(await friends.lobby("yesss", players=[ada]))
    (lobby,) = await friends.command(ada, "/status")
    await ada.delete(lobby)
    await friends.command(ben, "/join")
    assert seats(friends.group.with_button("Start")) == ["Ada (host)", "Ben"]


async def test_a_deleted_table_is_posted_again_once(friends, game):
    await friends.people[0].delete(table(friends.group))
    await game.pick(friends.people[0])
    await friends.stack.advance(60_000)
    assert len(saying(friends.group, "Waiting for")) == 1


async def test_the_reveal_of_a_deleted_clue_is_not_lost(friends, game):
    ada = friends.people[0]
    await game.pick_all()
    word = await game.speak(ada)
    await ada.delete(*saying(friends.group, f"says {word}"))
    await game.vote_all()
    await game.reveal()
    assert "✅" in text_of(saying(friends.group, f"says {word}"))


async def test_status_brings_back_a_prompt_that_its_player_deleted(friends, game):
    ben = friends.people[1]
    for message in ben.chat.messages:
        await ben.delete(message)
    assert any(message.photo for message in await friends.say(ben, "/status"))
    await game.pick(ben)
    assert not game.picks(ben)


async def test_case_18_a_reveal_whose_answer_is_lost_is_sent_again_and_scores_once(
    friends, game, stack
):
    await game.pick_all()
    word = await game.speak(friends.people[0])
    await game.vote_all()
    stack.telegram.faults.fail_next(
        "editMessageText", Lost.CONNECTION_DROPS, chat_id=friends.group.id
    )
    await game.reveal()

    (lost,) = [call for call in stack.telegram.calls if call.injected]
    assert sum(call.request == lost.request for call in stack.telegram.calls) == 2
    (reveal,) = saying(friends.group, f"says {word}")
    assert "Ada +1" in reveal.text
    await stack.advance(60_000)
    brains = table(friends.group).text.partition("🧠 ")[2].partition("\n")[0]
    assert [entry[-1] for entry in brains.split(" · ")] == ["1", "1", "0"]
