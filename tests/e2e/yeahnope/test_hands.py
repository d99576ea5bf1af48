"""What stands at the bottom of a player's chat."""

from tests.support.friends import Friends
from tests.support.yeahnope import YeahNope
from tgbot.service.people.profile import LESSONS

DAY_MS = 24 * 3_600_000


def last(person):
    return person.chat.messages[-1].text


async def test_menu_and_lobby_say_that_it_is_for_16_and_up(friends):
    (menu,) = await friends.command(friends.people[0], "/play")
    lobby = await friends.lobby("yeahnope")
    assert "16 and up" in menu.text and "16 and up" in lobby.text


async def test_the_first_answers_come_with_their_lesson_and_idle_talk_brings_it_back(
    friends, story
):
    ada, *_ = friends
    for tile in range(LESSONS):
        await story.choose(tile)
        assert "Answer honestly" in last(ada)
        await story.answer(yeah=True)
        await story.game.reveal()
    await story.choose(LESSONS)
    assert "Has it happened" in last(ada) and "Answer honestly" not in last(ada)
    await friends.say(ada, "what do I do?")
    assert "Answer honestly" in last(ada)


async def test_a_latecomer_sees_the_reveals_and_gets_the_lessons(stack):
    friends = await Friends.gather(stack, 4)
    ada, ben, cleo, dev = friends
    game = await YeahNope.start(friends, "Live", players=[ada, ben, cleo])
    story = await game.play_card(ada)
    await friends.command(dev, "/join")
    assert "You are in, from the next story" in last(dev)

    await story.play(0, yeah=False)
    assert f"Ada’s story: {story.tiles[0]}? NOPE!" in last(dev)
    await game.play_card(ben)
    assert "Pick a tile" in last(dev) and "The majority decides" in last(dev)


async def test_a_reminder_shows_the_move_that_was_put_behind_a_story(stack, friends, game, story):
    ada, ben, *_ = friends
    await story.play(0, yeah=False)
    await game.play_card(ben)
    await friends.press(ada, "Later", ada.chat.messages[-1])
    assert "Now tell what happened" in last(ada)
    await stack.advance(DAY_MS * 7 // 8)
    assert "Time is running out" in last(ada) and "Pick a tile" in last(ada)


async def test_whoever_misses_a_move_reads_so_at_the_bottom_of_their_chat(stack, friends, story):
    ada, ben, cleo, dev = friends
    await story.play(0, yeah=True)
    await story.pick(ben, 1)
    await story.pick(cleo, 1)
    await stack.advance(DAY_MS + 60_000)
    assert "your time ran out, so you are OUT +1" in last(dev)
    assert "Your time to answer ran out" in last(ada)
    assert "Ada’s story ends here +1" in last(cleo)
    assert dev.chat.with_button("OUT") is None
