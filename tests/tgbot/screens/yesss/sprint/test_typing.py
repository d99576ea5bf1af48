from dataclasses import replace

import pytest

from engine.yesss.sprint.state import Clue
from tests.support.screens.sprint import Chats
from tgbot.screens.game import Typed
from tgbot.screens.language import translator


@pytest.mark.parametrize(
    "text", ["24 orchestra", "2 4 orchestra", "orchestra 2+4", "42 orchestra!", "2, 4: orchestra"]
)
def test_a_clue_is_taken_in_every_typed_form(text):
    chats = Chats(2)
    chats.type(1, text)
    assert chats.state.clues == (Clue(1, "orchestra", (2, 4)),)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("22 moon", "two different"),
        ("28 moon", "1 to 7"),
        ("245 moon", "exactly two"),
        ("24", "add a word"),
        ("24 red", "Colours"),
        ("24 two words", "more than one word"),
        ("24 twelve", "number"),
        ("24 🌙", "Emoji"),
        ("12 moon", "left the table"),
        (None, "typed word"),
    ],
)
def test_bad_input_gets_a_one_line_reason_and_costs_nothing(text, reason):
    chats = Chats(3)
    chats.type(2, "12 sun")
    chats.type(1, "12")
    chats.wait(10_000)
    before = chats.state
    hint = chats.type(1, text)
    assert reason in hint and "\n" not in hint
    assert chats.state == before


@pytest.mark.parametrize("text", ["22", "28", "2", "245", None])
def test_a_bad_answer_leaves_the_clue_open(text):
    chats = Chats(2)
    chats.type(1, "24 moon")
    before = chats.state
    assert chats.type(2, text) and chats.state == before


@pytest.mark.parametrize(("word", "taken"), [("rouge", False), ("rot", False), ("rojo", True)])
def test_colours_count_in_the_groups_language_and_the_speakers(word, taken):
    chats = Chats(2)
    scene = replace(chats.scene(1), group_language="fr", t=translator("de"))
    reading = chats.screens.read(chats.view(1), None, Typed(f"24 {word}"), scene)
    assert isinstance(reading, str) is not taken


def test_text_before_the_start_is_told_what_to_do():
    chats = Chats(2, ready=False)
    chats.tap(1, "Ready")
    assert "not started" in chats.type(1, "24 moon")
    assert "Tap Ready" in chats.type(2, "hello there")


def test_a_reply_in_the_group_is_no_clue():
    chats = Chats(2)
    typed = Typed("24 moon", in_group=True)
    assert chats.screens.read(chats.view(1), "scoreboard", typed, chats.scene(1)) is None


def test_digits_complete_a_draft_when_there_is_no_ruler():
    chats = Chats(2)
    chats.type(1, "moon")
    chats.type(1, "2 4")
    assert chats.state.clues == (Clue(1, "moon", (2, 4)),)


def test_a_late_answer_does_not_send_a_forgotten_draft():
    chats = Chats(3)
    chats.type(1, "thanks")
    chats.type(2, "35 sun")
    chats.type(3, "35")
    assert "Too late" in chats.type(1, "35")
    assert [clue.word for clue in chats.state.clues] == ["sun"]


def test_digits_in_reply_to_a_draft_go_to_the_draft():
    chats = Chats(2)
    chats.type(1, "moon")
    chats.type(2, "35 sun")
    chats.type(1, "24", reply_to="word0")
    assert chats.state.clues == (Clue(2, "sun", (3, 5)), Clue(1, "moon", (2, 4)))


def test_digits_in_reply_to_an_old_ruler_do_not_answer_the_new_one():
    chats = Chats(3)
    chats.type(1, "24 moon")
    old = list(chats.shown[3])[-1]
    chats.type(2, "24")
    chats.wait(5_000)
    chats.type(1, "35 sun")
    assert "Too late" in chats.type(3, "67", reply_to=old)
    assert chats.state.score == 1
