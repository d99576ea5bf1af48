from collections import Counter

import pytest

from engine.table import Presence
from engine.yesss.pairs import ALL_PAIRS
from engine.yesss.sprint.actions import Refused
from tests.support.rules.random_play import check_text
from tests.support.screens.sprint import Chats
from tgbot.screens.language import LANGUAGES
from tgbot.screens.yesss.sprint.replies import refusal


def test_getting_ready_costs_one_edit_however_many_are_waited_for():
    assert [(verb, key) for verb, key, _ in Chats(7).log[1]] == [
        ("send", "ready"),
        ("edit", "ready"),
        ("send", "go"),
    ]


def test_only_ready_and_the_start_ring():
    chats = Chats(2, ready=False)
    assert [slot.key for slot in chats.slots(1) if slot.ring] == ["ready"]
    chats = Chats(2)
    chats.type(2, "24 moon")
    assert [slot.key for slot in chats.slots(1) if slot.ring] == ["go"]


def test_a_ruler_shows_the_time_the_score_and_the_pairs_on_the_table():
    chats = Chats(2)
    chats.type(1, "12 sun")
    chats.type(2, "13")
    chats.wait(29_000)
    chats.type(1, "24 moon")
    assert "2:31 left · Score: −1 · Friends\n20 pairs left: 13 14 15" in chats.last(2)


def test_a_ruler_lists_a_new_clue_and_keeps_its_two_rows_of_buttons():
    chats = Chats(3)
    chats.type(1, "24 moon")
    buttons = chats.newest(3).message.buttons
    chats.type(2, "35 sun")
    assert "Also open: sun (Ben)" in chats.last(3)
    assert chats.newest(3).message.buttons == buttons
    assert [len(row) for row in buttons] == [4, 4]


def test_every_prompt_ends_without_buttons_and_then_never_changes():
    chats = Chats(3)
    for player, text in [(1, "24 moon"), (2, "24 sun"), (3, "star"), (1, "35 sea"), (2, "67 sky")]:
        chats.type(player, text)
        chats.wait(2_000)
    chats.tap(1, "Take back")
    chats.tap(1, "Next")
    chats.type(2, "24")
    chats.set_presence(3, Presence.GONE)
    chats.wait(180_000)
    for player in (1, 2, 3):
        assert not any(message.buttons for message in chats.shown[player].values())
        final = Counter(key for _, key, message in chats.log[player] if key and not message.buttons)
        assert set(final.values()) == {1}


def test_each_tap_is_told_what_it_did():
    chats = Chats(2)
    chats.type(1, "24 moon")
    chats.type(1, "35 sun")
    toasts = [chats.tap(2, label) for label in "772424" + "36"]
    expected = ["7 ", "Tap undone", "2 ", "✅", "2 ", "That pair has left", "3 ", "❌ It was 3 "]
    assert [toast[: len(start)] for toast, start in zip(toasts, expected, strict=True)] == expected


def test_a_word_stays_text():
    chats = Chats(2)
    chats.type(1, "24 AT&T")
    assert "<b>AT&amp;T</b>" in chats.newest(2).message.text


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_longest_words_and_names_leave_a_caption_room_for_any_hint(language):
    chats = Chats(3)
    word = "कि\u0902" * 32
    for speaker, (a, b) in zip([1, 1, 1, 2, 2, 2, 3, 3, 3], ALL_PAIRS, strict=False):
        assert chats.type(speaker, f"{a}{b} {word}") is None
    chats.type(2, "67")
    chats.type(1, word)
    chats.type(1, "57")
    chats.wait(170_000)
    chats.names, chats.language = dict.fromkeys(chats.names, "𝔄" * 24), language
    hint = max((refusal(reason, chats.scene(1).t) for reason in Refused), key=len)
    for slot in (slot for player in (1, 2, 3) for slot in chats.slots(player) if slot.as_last):
        check_text(f"{slot.as_last.clock}{'𝔄' * 24}\n{slot.as_last.text}\n\n⚠️ {hint}", 1024)


def test_the_scoreboard_links_to_the_private_chat_and_names_who_is_not_ready():
    chats = Chats(3, ready=False)
    chats.tap(2, "Ready")
    assert "Waiting for Ada and Cleo" in chats.last(None)
    assert chats.shown[None]["scoreboard"].buttons[0][0].url == "https://t.me/yesnope_bot"


@pytest.mark.parametrize(
    ("record", "said"),
    [(None, "first score"), (0, "new group record"), (1, "equals"), (5, "record is 5")],
)
def test_the_result_sets_the_score_against_the_record(record, said):
    chats = Chats(2)
    chats.type(1, "24 moon")
    chats.type(2, "24")
    chats.wait(180_000)
    assert said in chats.result(record)


def test_the_result_of_the_longest_words_and_names_fits_a_message():
    chats = Chats(7)
    chats.names = dict.fromkeys(chats.names, "𝔄" * 24)
    for a, b in ALL_PAIRS:
        for speaker in range(1, 7):
            chats.type(speaker, f"{a}{b} {'w' * 32}")
        chats.type(7, f"{a}{b}")
    check_text(chats.screens.result(chats.view(None), chats.scene(None)))
    assert chats.result().endswith("more clues")
