"""Return to sender, changing seats and Foul, through the chats."""

from tests.support.competition import is_vote
from tests.support.refereed import clue_post, final_scores, table, table_scores


async def test_a_returned_pair_swaps_speaker_and_selector(game):
    ada = game.people[0]
    await game.pick_all()
    refuser = next(p for p in game.people if "From Ada" in game.words(p)[0].text)
    assert "Now Ada has to find the word" in (await game.send_back(refuser)).toast
    assert not game.words(refuser)
    assert game.hand(ada).button("Return to sender")
    returned = await game.find(ada, lambda hand: "sends your pair back" in hand.text)
    assert [button.text for button in returned.buttons] == ["Later", "More…"]

    word = await game.speak(ada, returned)
    assert game.words(ada) == [ada.chat.with_button("Return to sender")]
    right, wrong = [person for person in game.people if await game.find(person, is_vote)]
    assert {right, wrong}.isdisjoint({ada, refuser})
    await game.vote(right)
    await game.vote(wrong, pair=game.wrong_pair())
    await game.reveal()
    assert await table_scores(game) == {"Ada": 1, right.name: 1, refuser.name: 1, wrong.name: 0}
    assert f"Returned to sender by {refuser.name}" in clue_post(game, word).text
    assert final_scores(await game.play_to_end()) == game.brains()


async def test_a_seat_is_changed_when_the_turn_ends_for_one_brain(game):
    ada, friends = game.people[0], game.friends
    await friends.press(ada, "Change seat", table(game))
    assert "left of Cleo" in (await friends.press(ada, "Cleo")).toast
    assert not any("Ada pays" in post.text for post in game.posts)
    await game.play_turn()

    assert await table_scores(game) == {"Ada": 3, "Ben": 4, "Cleo": 4, "Dev": 4}
    assert "Ada pays 1 🧠 and moves to the left of Cleo" in game.posts[-2].text
    assert "You pay 1 🧠" in game.hand(ada).text
    neighbour = "Dev" if "Pairs go to the left" in table(game).text else "Cleo"
    assert f"Pick a pair for {neighbour}" in game.picks(ada)[0].text
    await friends.press(ada, "More")
    assert not ada.chat.with_button("Change seat") and not game.group.with_button("Change seat")


async def test_a_foul_called_by_most_takes_the_brains_back(game):
    word, speaker, voters = await game.one_word()
    await game.vote_all()
    await game.reveal()
    post, scored = clue_post(game, word), await table_scores(game)
    assert scored[speaker.name] == 2

    assert "your own word" in (await game.friends.press(speaker, "Foul", post)).toast
    assert "1 of the 2" in (await game.friends.press(voters[0], "Foul", post)).toast
    assert "already counted" in (await game.friends.press(voters[0], "Foul", post)).toast
    assert await table_scores(game) == scored

    await game.more(game.people[0], "Foul")
    assert "Ruled a foul" in (await game.friends.press(game.people[0], word)).toast
    assert set((await table_scores(game)).values()) == {0}
    assert "Ruled a foul" in post.text and not post.buttons


async def test_a_foul_before_the_reveal_closes_the_rulers(game):
    word, _, voters = await game.one_word()
    for voter in voters:
        await game.friends.press(voter, word, await game.more(voter, "Foul"))
    assert not any(map(game.rulers, voters))
    assert "Ruled a foul" in clue_post(game, word).text
    assert set((await table_scores(game)).values()) == {0}
