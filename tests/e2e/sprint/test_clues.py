import asyncio

from tests.support.friends import Friends
from tests.support.sprint import Sprint, ruler, word_on


async def test_a_clue_can_be_typed_in_every_form(friends, sprint):
    ada, ben, _ = friends
    forms = {"24": "24 music", "35": "3 5 music", "16": "music 1+6", "27": "72 music"}
    for pair, text in forms.items():
        await friends.say(ada, text)
        assert await sprint.answer(ben, pair, "music") == "✅ Yesss! +1"

    (draft,) = await friends.say(ada, "river")
    assert ruler(ben) is None
    await sprint.tap(ada, "67", draft)
    await friends.say(ben, "6 7")
    assert sprint.score == 5


async def test_case_55_a_clue_is_taken_however_its_pair_is_joined_on(friends, sprint):
    ada, ben, _ = friends
    forms = {"25": "25india", "26": "26:india", "27": "27-india", "35": "3 and 5 india"}
    for pair, text in forms.items():
        await friends.say(ada, text)
        assert await sprint.answer(ben, pair, "india") == "✅ Yesss! +1"
    for text in ("india36", "india-36", "india 3 or 6", "3 or 6 india"):
        (hint,) = await friends.say(ada, text)
        assert "like 24 orchestra" in hint.text.splitlines()[-1]
    assert ruler(ben) is None


async def test_a_player_holds_one_ruler_at_a_time_and_next_moves_on(friends, sprint):
    ada, ben, cleo = friends
    await sprint.clue(ada, "24", "music")
    await sprint.clue(ben, "13", "river")
    first = ruler(cleo)
    assert word_on(first) == "music"
    assert "Also open: river (Ben)" in first.text

    await friends.press(cleo, "Next")
    assert [word_on(message) for message in cleo.chat.messages if message.buttons[7:]] == ["river"]
    await friends.say(cleo, "13")
    assert (sprint.score, word_on(ruler(cleo))) == (1, "music")


async def test_the_first_tap_on_a_ruler_gets_only_a_toast(stack, friends, sprint):
    ada, ben, _ = friends
    await sprint.clue(ada, "24", "music")
    before = len(stack.telegram.calls)
    assert "Tap the second object" in await sprint.tap(ben, "2", ruler(ben))
    assert [call.method for call in stack.telegram.calls[before:]] == ["answerCallbackQuery"]


async def test_a_clue_taken_back_costs_nothing_and_its_pair_stays_in_play(friends, sprint):
    ada, ben, _ = friends
    await sprint.clue(ada, "24", "music")
    held = ruler(ben)
    await friends.press(ada, "Take back")
    assert "↩️ music\nThis clue was taken back." in held.text
    assert (sprint.score, held.buttons) == (0, [])
    await sprint.play("24")
    assert sprint.score == 1


async def test_a_second_clue_for_a_pair_is_withdrawn_when_the_pair_leaves(friends, sprint):
    ada, ben, cleo = friends
    await sprint.clue(ada, "24", "music")
    await sprint.clue(ben, "24", "river")
    bens = ben.chat.with_button("Take back")
    await sprint.answer(cleo, "24", "music")
    assert "Another clue took this pair off the table" in bens.text
    assert (sprint.score, ruler(ada), ruler(cleo)) == (1, None, None)


async def test_of_two_answers_at_once_one_counts_and_the_other_is_told_it_was_late(
    stack, friends, sprint
):
    ada, ben, cleo = friends
    await sprint.clue(ada, "24", "music")
    for person in (ben, cleo):
        await sprint.tap(person, "2", ruler(person))
    right, wrong = await asyncio.gather(
        ben.press(ruler(ben), ruler(ben).buttons[3]),
        cleo.press(ruler(cleo), ruler(cleo).buttons[4]),
    )
    await stack.settle()
    assert [press.toast.startswith("Too late") for press in (right, wrong)].count(True) == 1
    assert sprint.score == (-1 if right.toast.startswith("Too late") else 1)
    assert "20 pairs left" in sprint.scoreboard.text


async def test_bad_input_gets_a_one_line_reason_and_costs_nothing(stack, friends, sprint):
    ada, ben, _ = friends
    reasons = {
        "22 moon": "two different",
        "28 moon": "1 to 7",
        "24": "no clue to answer",
        "24 red": "colour",
        "24 two words": "one word",
        "12 moon": "has left the table",
        "a sticker": "type",
    }
    await sprint.play("12")
    elsewhere = [(m.id, m.text) for m in (*friends.group.messages, *ben.chat.messages)]

    for text, reason in reasons.items():
        sent = await (ada.send_sticker() if text == "a sticker" else ada.say(text))
        await stack.settle()
        (hint,) = [message.text for message in ada.chat.messages if message.id > sent.id]
        assert reason in hint.splitlines()[-1].lower()
        assert "Score: 1" in hint
    assert [(m.id, m.text) for m in (*friends.group.messages, *ben.chat.messages)] == elsewhere
    await sprint.play("24")
    assert sprint.score == 2


async def test_naming_a_pair_that_is_gone_leaves_the_clue_open_at_no_cost(friends, sprint):
    ada, ben, _ = friends
    await sprint.play("12")
    await sprint.clue(ada, "24", "music")
    assert "has left the table" in await sprint.answer(ben, "12")
    await sprint.answer(ben, "24")
    assert sprint.score == 2


async def test_somebody_who_floods_their_chat_slows_nobody_else(make_stack):
    stack = await make_stack(flood_limits=True)
    friends = await Friends.gather(stack, 3)
    ada, ben, cleo = friends
    await Sprint.start(friends)
    await stack.advance(10_000)

    for _ in range(60):
        await cleo.say("24 two words")
    # Not `settle`, which would jump over any wait for a budget.
    await ada.say("24 music")
    held = await stack.telegram.until(lambda: ruler(ben), 30)
    await ben.say("24", reply_to=held)
    await stack.telegram.until(lambda: "Your answer is right" in held.text, 30)
    hints = [message for message in cleo.chat.messages if "one word" in message.text]
    assert len(hints) < 40, "her own budget still holds her hints back"
    await stack.settle()
    assert not stack.telegram.refused
