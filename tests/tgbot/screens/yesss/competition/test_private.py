import pytest

from engine.yesss.competition.actions import Refused
from tests.support.rules.competition import ADA, BEN, CLEO, DEV, EVE
from tests.support.rules.random_play import check_text
from tests.support.screens.competition import GROUP, SCREENS, Chats


def test_a_turn_opens_with_the_board_and_three_tokens():
    game = Chats()
    assert game.hand(ADA).picture
    assert game.labels(ADA, "pick.1.0")[:-2] == [game.label(pair) for pair in game.of(ADA).tokens]


def test_the_pick_comes_first_and_then_the_word_and_the_votes_from_the_oldest():
    game = Chats(5).speak(CLEO).wait(1000).speak(ADA)
    game.pick(DEV)
    keys = [prompt.key for prompt in game.hand(EVE).prompts]
    assert keys == ["pick.1.4", "word.1.3", "vote.1.2", "vote.1.0"]


@pytest.mark.parametrize(
    ("player", "key"), [(DEV, "pick.1.3"), (CLEO, "word.1.1"), (DEV, "vote.1.0")]
)
def test_a_prompt_names_game_and_group_the_stakes_and_the_deadline(player, key):
    game = Chats().speak(ADA)
    game.pick(BEN)
    first, *middle, last = game.lines(player, key)
    assert first == "Yesss! · Friends · Turn 1 of 6"
    assert "1 🧠" in " ".join(middle) and last.startswith("⏳ Until")


def test_return_to_sender_is_offered_only_where_it_is_allowed():
    game = Chats().miss(BEN, "pick")
    game.pick(ADA)
    assert game.labels(BEN, "word.1.0") == ["↩️ Return to sender", "Later", "More…"]
    assert game.labels(CLEO, "word.1.1") == ["Later", "More…"]
    game.tap(BEN, "word.1.0", "↩️")
    assert game.labels(ADA, "word.1.0") == ["Later", "More…"]
    assert "word.1.0" not in game.slots(BEN)


def test_each_tap_on_a_ruler_is_told_what_it_did():
    game = Chats().speak(ADA)
    toasts = [game.tap(CLEO, "vote.1.0", number) for number in "332425"]
    assert ["second object" in toast for toast in toasts] == [True, False, True, False, True, False]
    assert "taken back" in toasts[1]
    assert toasts[3] == f"Your vote on orchestra: {game.label((2, 4))}"
    assert toasts[5] == f"Your vote on orchestra: {game.label((2, 5))}"


def test_no_first_tap_edits_a_message():
    game = Chats().speak(ADA)
    game.vote(ADA, CLEO, (2, 4))
    before = game.slots(CLEO)
    game.point(ADA, CLEO, 2)
    assert game.slots(CLEO) == before


def test_a_newcomer_is_asked_nothing_in_the_running_turn():
    assert not Chats().speak(ADA).joins(EVE).hand(EVE).prompts


def test_change_seat_asks_to_the_left_of_whom():
    game = Chats()
    assert game.labels(ADA, "seat") == ["Ben", "Cleo", "Dev", "Keep my seat", "« Back"]
    assert "to the left of Cleo for 1 🧠" in game.tap(ADA, "seat", "Cleo")
    assert "to the left of Cleo" in game.hand(ADA).idle


def test_the_foul_page_names_only_the_next_of_the_words_still_to_be_voted_on():
    game = Chats(5).speak(ADA, "first").wait(1000).speak(BEN, "second")
    assert game.labels(EVE, "foul") == ["first", "« Back"]


def test_a_word_of_the_last_turn_can_be_called_from_the_private_chat():
    game = Chats(3).speak(ADA).votes(ADA, right=[CLEO]).finish_turn()
    toasts = [game.tap(player, "foul", "orchestra") for player in (ADA, CLEO)]
    assert "1 of the 2" in toasts[0] and "Ruled a foul" in toasts[1]
    assert game.lines(GROUP, "clue.1.0")[-1] == "🧠 Ben −1 · Cleo −1"


@pytest.mark.parametrize("refused", Refused)
def test_every_refusal_fits_a_toast(refused):
    check_text(SCREENS.refusal(refused, Chats().seen_by(ADA)[1]), 200)


@pytest.mark.parametrize("in_group", [True, False])
def test_a_call_is_withdrawn_under_the_word_or_in_the_private_chat(in_group):
    game = Chats(3).speak(ADA).votes(ADA, right=[CLEO]).finish_turn()
    game.foul(ADA, ADA, turn=1)
    key = "clue.1.0" if in_group else "foul"
    assert "withdrawn" in game.tap(ADA, key, "↩️ Withdraw", in_group=in_group)
    assert game.labels(GROUP, "clue.1.0") == ["🚩 Foul"]


def test_the_tally_of_a_word_that_stands_always_asks_for_another_call():
    game = Chats(5).speak(ADA)
    game.foul(ADA, ADA, CLEO)
    assert game.goes(5).lines(GROUP, "clue.1.0")[-1] == "🚩 Foul calls: 2 of the 3 needed"
