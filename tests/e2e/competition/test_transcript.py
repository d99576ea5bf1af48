from engine.pacing import DAY_MS, MINUTE_MS
from tests.support.friends import Friends
from tests.support.refereed import Refereed, clue_post, fallible
from tests.support.transcript import assert_transcript, transcript


async def test_a_whole_game_reads_as_recorded(stack):
    friends = await Friends.gather(stack, 3)
    ada, ben, cleo = friends
    game = await Refereed.start(friends, "Short", choose=fallible())

    async def vote_and_reveal():
        # One pair at a time, so that the order of reveals does not hang on real time.
        await game.vote_all()
        await game.reveal()

    await game.pick_all()
    await friends.say(ada, "dark blue", reply_to=game.words(ada)[0])
    await game.speak(ada)
    await vote_and_reveal()

    await game.more(cleo, "Change seat")
    await friends.press(cleo, "Ada")
    await game.send_back(ben)
    word = await game.speak(ada)
    await friends.say(cleo, "{} {}".format(*game.said[word]))
    await friends.press(cleo, "Vote: ")
    await game.reveal()

    await friends.say(cleo, "sunflower")
    await friends.press(cleo, "Word for")
    for person in ada, ben:
        await friends.press(person, "Foul", clue_post(game, "sunflower"))

    await game.pick_all()
    for person in ada, ben:
        await game.speak(person)
        await vote_and_reveal()
    await stack.advance(DAY_MS + MINUTE_MS)

    assert game.result and not stack.telegram.refused
    chats = [friends.group, *(person.chat for person in friends)]
    assert_transcript("yesss", transcript(stack.telegram, chats))
