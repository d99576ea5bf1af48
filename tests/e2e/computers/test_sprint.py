from engine.computer import PAUSE_MS
from engine.yesss.computer.speaker import ideas
from engine.yesss.pairs import ALL_PAIRS
from engine.yesss.sprint.computer_seat import HEAD_START_MS, STALE_MS
from engine.yesss.sprint.state import READY_MS, SPRINT_MS
from tests.support.computers import result_in, running_match, stranger
from tests.support.friends import Friends
from tests.support.reading import rings, saying, seats, text_of


async def state_of(stack):
    return (await running_match(stack))["state"]


async def give_an_easy_clue(friends, person):
    """Returns its word."""
    board = (await state_of(friends.stack))["board"]
    idea = max(ideas(ALL_PAIRS, board, "en"), key=lambda each: each.clarity)
    await friends.say(person, "{}{} {}".format(*idea.pair, idea.word))
    return idea.word


async def fate_of(stack, word):
    return next(c for c in (await state_of(stack))["clues"] if c["word"] == word).get("fate")


async def sprint_alone(stack):
    friends, ada = await stranger(stack)
    await friends.say(ada, "/sprint")
    await friends.press(ada, "Ready")
    return friends, ada


async def test_alone_each_answers_the_other_and_the_best_score_is_kept(stack):
    friends, ada = await sprint_alone(stack)
    word = await give_an_easy_clue(friends, ada)
    await stack.advance(PAUSE_MS)
    assert await fate_of(stack, word) == "right"

    await stack.advance(2 * PAUSE_MS)
    clue = (await state_of(stack))["clues"][-1]
    assert saying(ada.chat, clue["word"]) and clue["word"] != word
    await friends.say(ada, "{}{}".format(*clue["pair"]))
    await stack.advance(SPRINT_MS)

    assert "Team score: 2" in result_in(ada.chat).text and not rings(ada.chat)
    assert "Best score 2" in text_of(await friends.say(ada, "/stats"))
    await friends.press(ada, "Play again")
    assert (await running_match(stack))["record"] == 2


async def test_it_says_once_that_it_passes_and_goes_on_to_the_next_clue(stack):
    friends, ada = await sprint_alone(stack)
    await friends.say(ada, "12 xqzzy")
    word = await give_an_easy_clue(friends, ada)
    await stack.advance(5 * PAUSE_MS)
    assert (await fate_of(stack, "xqzzy"), await fate_of(stack, word)) == (None, "right")
    (passed,) = saying(ada.chat, "passes")
    assert "🤖 Robo" in passed.text and "xqzzy" in passed.text


async def test_it_takes_back_a_clue_that_nobody_answers_and_never_says_it_again(stack):
    await sprint_alone(stack)
    await stack.advance(5 * STALE_MS)
    clues = (await state_of(stack))["clues"]
    assert [clue.get("fate") for clue in clues] == ["taken_back"] * 4 + [None]
    assert len({clue["word"] for clue in clues}) == 5


async def test_it_leaves_people_time_to_answer_and_the_group_keeps_no_record(stack):
    friends = await Friends.gather(stack, 2)
    ada, ben = friends
    await friends.start("sprint", "Add a computer")
    for person in friends:
        await friends.press(person, "Ready")
    await stack.advance(0)
    word = await give_an_easy_clue(friends, ada)
    await stack.advance(HEAD_START_MS // 2)
    assert await fate_of(stack, word) is None
    await stack.advance(HEAD_START_MS // 2 + PAUSE_MS)
    assert await fate_of(stack, word) == "right"

    await stack.advance(SPRINT_MS)
    assert "No game has been finished" in text_of(await friends.command(ben, "/stats"))
    assert "sprint with the computer" in text_of(await friends.say(ben, "/stats"))


async def test_two_computers_do_not_start_the_clock_without_a_person(stack):
    friends = await Friends.gather(stack, 1)
    await friends.start("sprint", "Add a computer", "Add a computer")
    await stack.advance(READY_MS)
    assert seats(friends.group.with_button("Join")) == ["Ada (host)", "🤖 Robo", "🤖 Pixel"]
