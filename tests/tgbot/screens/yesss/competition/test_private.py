import pytest

from engine.yesss.competition.actions import Refused
from tests.support.rules.competition import ADA, BEN, CLEO, DEV, EVE
from tests.support.rules.random_play import check_text
from tests.support.screens.competition import GROUP, SCREENS, Chats


def test_a_turn_opens_with_the_board_the_table_and_three_tokens():
    game = Chats()
    assert list(game.slots(ADA)) == ["board.1", "desk.1", "pick.1.0"]
    assert game.labels(ADA, "pick.1.0") == [game.label(pair) for pair in game.of(ADA).tokens]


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
    assert game.labels(BEN, "word.1.0") == ["↩️ Return to sender"]
    assert game.labels(CLEO, "word.1.1") == []
    game.tap(BEN, "word.1.0", "↩️")
    assert game.labels(ADA, "word.1.0") == game.labels(BEN, "word.1.0") == []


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


def test_a_reveal_edits_one_message_in_each_private_chat_and_takes_its_buttons():
    game = Chats().speak(ADA).speak(BEN)
    game.vote(ADA, CLEO, game.of(ADA).pair)
    game.vote(ADA, DEV, game.wrong())
    before = {player: game.slots(player) for player in (ADA, BEN, CLEO, DEV)}
    game.wait(5000)
    for player, old in before.items():
        (key,) = (key for key, slot in game.slots(player).items() if slot != old[key])
        assert game.lines(player, key)[1:] == game.lines(GROUP, "clue.1.0")
        assert game.labels(player, key) == []


def test_the_last_reveal_of_a_turn_comes_before_the_next_board():
    keys = list(Chats().speak(ADA).finish_turn().slots(CLEO))
    assert keys.index("vote.1.0") < keys.index("board.2")


def test_a_newcomer_is_sent_nothing_of_the_running_turn():
    assert Chats().speak(ADA).joins(EVE).slots(EVE) == {}


@pytest.mark.parametrize(("key", "in_group"), [("desk.1", False), ("table.1", True)])
def test_change_seat_asks_in_private_to_the_left_of_whom(key, in_group):
    game = Chats()
    for _ in range(3):
        game.tap(ADA, key, "🪑 Change seat", in_group=in_group)
    assert game.labels(ADA, "menu.1.1") == ["Ben", "Cleo", "Dev", "Keep my seat"]
    assert "to the left of Cleo for 1 🧠" in game.tap(ADA, "menu.1.1", "Cleo")
    assert game.labels(ADA, "menu.1.1") == []


def test_a_seat_change_that_fails_is_explained_to_its_player_only():
    game = Chats()
    game.tap(ADA, "desk.1", "🪑")
    game.tap(ADA, "menu.1.1", "Cleo")
    game.finish_turn()
    assert "you had none" in game.lines(ADA, "desk.2")[-1]
    assert "🪑" not in " ".join(game.lines(BEN, "desk.2") + game.lines(GROUP, "table.2"))


def test_a_word_of_the_last_turn_can_be_called_from_the_private_chat():
    game = Chats(3).speak(ADA).votes(ADA, right=[CLEO]).finish_turn()
    toasts = []
    for player in (ADA, CLEO):
        game.tap(player, "desk.2", "🚩 Foul")
        toasts.append(game.tap(player, "menu.2.1", "orchestra"))
    assert "1 of the 2" in toasts[0] and "Ruled a foul" in toasts[1]
    assert game.lines(BEN, "word.1.0")[-1] == "🧠 Ben −1 · Cleo −1"


@pytest.mark.parametrize("refused", Refused)
def test_every_refusal_fits_a_toast(refused):
    check_text(SCREENS.refusal(refused, Chats().seen_by(ADA)[1]), 200)


@pytest.mark.parametrize("in_group", [True, False])
def test_a_call_is_withdrawn_under_the_word_or_in_the_private_chat(in_group):
    game = Chats(3).speak(ADA).votes(ADA, right=[CLEO]).finish_turn()
    game.foul(ADA, ADA, turn=1)
    game.tap(ADA, "desk.2", "🚩 Foul")
    key = "clue.1.0" if in_group else "menu.2.1"
    assert "withdrawn" in game.tap(ADA, key, "↩️ Withdraw", in_group=in_group)
    assert game.labels(GROUP, "clue.1.0") == ["🚩 Foul"]


def test_the_tally_of_a_word_that_stands_always_asks_for_another_call():
    game = Chats(5).speak(ADA)
    game.foul(ADA, ADA, CLEO)
    assert game.goes(5).lines(GROUP, "clue.1.0")[-1] == "🚩 Foul calls: 2 of the 3 needed"
