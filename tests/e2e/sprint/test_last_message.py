"""Whatever happens, a sprinter need not scroll: the chat's last message has it all."""

import re
from random import Random

import pytest

from tests.support.friends import Friends
from tests.support.sprint import PAIRS, WORDS, Sprint, ruler, word_on
from tgbot.playground.telegram import errors


def last(person):
    return person.chat.messages[-1]


def assert_it_has_all(person, score, pairs_gone=(), outcome=None):
    message, left = last(person), [pair for pair in PAIRS if pair not in pairs_gone]
    assert message.sender.is_bot and message.photo
    assert re.search(rf"\d:\d\d .*Score: {score}\b".replace("-", "−"), message.text)
    assert f"left: {' '.join(left)}\n" in message.text + "\n"
    assert outcome is None or f"{outcome} = " in message.text


def live(person, label):
    return [m for m in person.chat.messages if any(label in b.text for b in m.buttons)]


@pytest.mark.parametrize(("players", "seed"), [(2, 1), (4, 2)])
async def test_after_anything_the_last_message_has_it_all(stack, players, seed):
    friends, dice = await Friends.gather(stack, players), Random(seed)
    sprint, words = await Sprint.start(friends), iter(WORDS * 3)
    for _ in range(45):
        person, pair = dice.choice(friends.people), dice.choice(PAIRS)
        prompts = [message for message in person.chat.messages if message.buttons]
        prompt = dice.choice([message for message in prompts if message.photo] or [None])
        if prompt and dice.random() < 0.5:
            for _ in range(2):
                if prompt.buttons and prompt in person.chat.messages:
                    await friends.press(person, dice.choice(prompt.buttons), prompt)
        else:
            word = next(words)
            await friends.say(person, dice.choice([f"{pair} {word}"] * 2 + [word, pair, "so what"]))

        [match] = await stack.documents("match")
        clues = match["state"]["clues"]
        played = [clues[index] for index in match["state"]["played"]]
        gone = ["{}{}".format(*clue["pair"]) for clue in played]
        for player, each in enumerate(friends, 1):
            assert_it_has_all(each, sprint.score, gone, played[-1]["word"] if played else None)
            own = [clue for clue in clues if clue["speaker"] == player and "fate" not in clue]
            to_answer = sum("fate" not in clue for clue in clues) > len(own)
            assert (len(live(each, "Next")), len(live(each, "Take back"))) == (to_answer, len(own))
            assert ruler(each) in (None, last(each)) or live(each, "Cancel") == [last(each)]
    assert played


async def test_a_hint_comes_with_the_ruler_and_outlasts_what_others_do(friends, sprint):
    ada, ben, cleo = friends
    await sprint.clue(ada, "24", "music")
    await sprint.tap(ben, "2", old := ruler(ben))
    (hinted,) = await friends.say(ben, "13 red")
    assert (live(ben, "Next"), old in ben.chat.messages) == ([hinted], False)

    await sprint.clue(cleo, "13", "river")
    assert "Also open: river" in hinted.text and "Colours are not allowed" in hinted.text
    assert "+1" in await sprint.tap(ben, "4", hinted)
    assert "Colours" not in hinted.text


async def test_a_ruler_that_cannot_be_deleted_loses_its_buttons(stack, friends, sprint):
    ada, ben, _ = friends
    await sprint.clue(ada, "24", "music")
    refusal = errors.bad_request("message can't be deleted")
    stack.telegram.faults.on_call = lambda call: call.method == "deleteMessage" and refusal
    (hinted,) = await friends.say(ben, "13 red")
    assert live(ben, "Next") == [hinted]


async def test_a_refusal_brings_down_the_button_that_it_speaks_of(stack):
    friends = await Friends.gather(stack, 4)
    sprint, ada = await Sprint.start(friends), friends.people[0]
    await sprint.clue(ada, "24", "music")
    (refused,) = await sprint.clue(ada, "13", "river")
    assert "take it back" in refused.text
    assert live(ada, "Take back") == [refused]


async def test_an_older_message_settles_and_the_buttons_below_stay_as_they_are(friends, sprint):
    ada, ben, cleo = friends
    (own,) = await sprint.clue(ada, "24", "music")
    await sprint.clue(ben, "13", "river")
    held, keyboard = last(ada), last(ada).keyboard
    await sprint.answer(cleo, "25", "music")
    assert_it_has_all(ada, -1, ["24"], "❌ music")
    assert (last(ada), held.keyboard, own.buttons) == (held, keyboard, [])


async def test_when_a_ruler_closes_no_other_buttons_take_its_place(friends, sprint):
    ada, ben, cleo = friends
    await sprint.clue(ada, "67", "winter")
    await friends.say(ada, "thanks")
    await sprint.clue(ben, "13", "river")
    held = last(ada)
    await sprint.answer(cleo, "13", "river")
    assert (last(ada), held.buttons) == (held, [])
    assert "thanks still needs its pair" in held.text and "Your clue: winter" in held.text


async def test_a_clue_typed_over_a_ruler_costs_its_speaker_two_calls(stack, friends, sprint):
    ada, ben, _ = friends
    await sprint.clue(ada, "24", "music")
    before = len(stack.telegram.calls)
    (moved,) = await sprint.clue(ben, "13", "river")
    assert (word_on(moved), len(live(ben, "Take back"))) == ("music", 1)
    assert sum(call.chat_id == ben.id for call in stack.telegram.calls[before:]) == 2


async def test_a_clue_costs_each_player_one_message_and_one_edit(stack, friends, sprint):
    before = len(stack.telegram.calls)
    await sprint.play("24")
    for person in friends:
        calls = [call.method for call in stack.telegram.calls[before:] if call.chat_id == person.id]
        assert calls == ["sendPhoto", "editMessageCaption"]


async def test_warnings_move_no_button_and_show_the_time_as_it_is(stack, friends, sprint):
    ada, ben, _ = friends
    await sprint.clue(ada, "24", "music")
    held, keyboard, deadline_ms = ruler(ben), ruler(ben).keyboard, await sprint.deadline_ms()
    for seconds, clock in ((60, "1:00|0:5"), (10, "0:10|0:0")):
        await stack.advance_to(deadline_ms - seconds * 1000)
        for person in friends:
            assert_it_has_all(person, 0)
            assert re.match(rf"⏱ ({clock}).*\n⏰ Under {seconds} seconds", last(person).text)
        assert (last(ben), held.keyboard) == (held, keyboard)


async def test_status_brings_it_all_back_below_a_command(friends, sprint):
    ada, ben, _ = friends
    await sprint.play("24")
    await friends.say(ben, "/status")
    assert_it_has_all(ben, 1, ["24"], "castle")
    await friends.say(ada, "/help")
    await sprint.clue(ben, "13", "river")
    assert_it_has_all(ada, 1, ["24"], "castle")


@pytest.mark.parametrize("command", ["/help", "/rules", "/timezone", "/nonsense", "/deck"])
async def test_the_board_and_the_ruler_come_back_below_any_reply(friends, sprint, command):
    ada, ben, _ = friends
    await sprint.play("24")
    await sprint.clue(ben, "13", "river")
    reply, board = await friends.say(ada, command)
    assert not reply.photo and live(ada, "Next") == [board]
    assert_it_has_all(ada, 1, ["24"], "castle")


async def test_each_player_has_the_board_in_their_own_language(stack):
    friends = await Friends.gather(
        stack, ["Ada", "Ben", stack.telegram.user("Uwe", language_code="de")]
    )
    await Sprint.start(friends, ready=False)
    ada, ben, uwe = (last(person).file.content for person in friends)
    assert ada == ben != uwe


@pytest.mark.parametrize(("meant", "score", "given"), [("My word", 0, 1), ("My answer", 1, 0)])
@pytest.mark.parametrize("word_first", [True, False])
async def test_case_49_digits_that_fit_a_word_and_a_clue_are_asked_about(
    friends, sprint, word_first, meant, score, given
):
    ada, ben, _ = friends
    for person, text in [(ben, "13 river"), (ada, "music")][:: -1 if word_first else 1]:
        await friends.say(person, text)
    (question,) = await friends.say(ada, "13")
    assert "your word music, or your answer to river?" in question.text
    assert sprint.score == 0
    assert_it_has_all(ada, 0)

    await friends.press(ada, meant, question)
    assert (sprint.score, len(live(ada, "Take back")), live(ada, meant)) == (score, given, [])


async def test_an_answer_that_was_asked_about_too_long_costs_nothing(friends, sprint):
    ada, ben, cleo = friends
    await friends.say(ada, "music")
    await sprint.clue(ben, "13", "river")
    (question,) = await friends.say(ada, "24")
    await sprint.answer(cleo, "13")
    assert "Too late" in (await friends.press(ada, "My answer", question)).toast
    await sprint.tap(ada, "24", question)
    assert (sprint.score, word_on(ruler(ben))) == (1, "music")


async def test_a_third_sprint_comes_without_its_explanations(friends):
    ada, ben, _ = friends
    explained = []
    for _ in range(3):
        before = len(ben.chat.messages)
        sprint = await Sprint.start(friends)
        await sprint.clue(ada, "24", "music")
        texts = "".join(message.text for message in ben.chat.messages[before:])
        explained.append(("Give clues" in texts, "Tap its two objects, or" in texts))
        await sprint.run_out()
    assert explained == [(True, True), (True, True), (False, False)]
