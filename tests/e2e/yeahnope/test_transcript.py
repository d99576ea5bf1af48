from tests.support.friends import Friends
from tests.support.transcript import assert_transcript, transcript
from tests.support.yeahnope import YeahNope, ballot


async def test_a_whole_game_reads_as_recorded(stack):
    friends = await Friends.gather(stack, 3)
    ada, ben, cleo = friends
    game = await YeahNope.start(friends, "1 round")

    await friends.press(ada, "Draw again")
    adas = await game.play_card(ada, 3)
    bens = await game.play_card(ben)
    await bens.answer_ahead([0, 7])

    await adas.play(4, yeah=True)
    await adas.pick(ben, 2)
    await adas.pick(cleo, 9)
    await adas.go_out(cleo)
    await adas.answer(yeah=False)
    await game.reveal()
    await adas.press(ada, "Skip")

    await bens.choose(7)
    await game.reveal()
    await bens.go_out(ada)
    await bens.choose(0)
    await game.reveal()
    await bens.go_out(cleo)
    await friends.say(ben, "It was the night before my first exam.")
    await friends.press(ben, "🎤")
    await friends.press(cleo, "😂")

    cleos = await game.play_card(cleo)
    await cleos.choose(1)
    await cleos.press(cleo, "Pass")

    await ada.send_voice(reply_to=ada.chat.with_button("Skip"))
    await stack.settle()
    await friends.press(ben, "Ada", ballot(ben))

    chats = [friends.group, *(person.chat for person in friends)]
    assert_transcript("yeahnope", transcript(stack.telegram, chats))
