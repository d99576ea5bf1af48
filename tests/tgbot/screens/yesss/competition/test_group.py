import pytest

from engine.table import Presence
from tests.support.rules.competition import ADA, BEN, CLEO, DEV, EVE
from tests.support.screens.competition import GROUP, SCREENS, Chats
from tgbot.screens.game import LobbyView
from tgbot.screens.message import plain


def test_the_reveal_says_who_chose_what_and_who_gains_how_much():
    game = Chats(5).speak(ADA, "AT&T").votes(ADA, right=[CLEO], wrong=[DEV]).miss(EVE, "vote")
    assert game.lines(GROUP, "clue.1.0") == [
        "💬 Ben says AT&T",
        f"🎯 {game.label(game.of(ADA).pair)} · Picked by Ada",
        "✅ Cleo",
        f"❌ Dev: {game.label(game.wrong())}",
        "💤 No vote: Eve",
        "🧠 Ben +1 · Cleo +1 · Ada +1",
    ]
    assert "AT&amp;T" in game.slots(GROUP)["clue.1.0"].message.text


def test_a_vote_does_not_edit_the_word():
    game = Chats().speak(ADA)
    before = game.slots(GROUP)["clue.1.0"]
    game.vote(ADA, CLEO, (2, 4))
    assert game.slots(GROUP)["clue.1.0"] == before


def test_a_pair_with_no_word_is_shown():
    game = Chats()
    game.pick(ADA)
    assert game.miss(BEN, "word").lines(GROUP, "clue.1.0") == [
        f"🎯 {game.label(game.of(ADA).pair)} · Picked by Ada",
        "No word from Ben in time. Nobody scores.",
    ]


def test_a_turn_ends_with_a_recap_picture_before_the_next_board():
    game = Chats().speak(ADA).votes(ADA, right=[CLEO, DEV]).finish_turn()
    keys = list(game.slots(GROUP))
    assert keys.index("clue.1.0") < keys.index("recap.1") < keys.index("turn.2")
    assert "🎉 Everybody found Ben’s orchestra." in game.lines(GROUP, "recap.1")
    assert SCREENS.picture(game.slots(GROUP)["recap.1"].message.picture)


def test_the_table_shows_who_is_away_or_waiting():
    table = Chats().goes(DEV, Presence.AWAY).joins(EVE).lines(GROUP, "turn.1")
    assert {"💤 Away: Dev", "👋 Not in this turn: Eve"} <= {*table}


def test_a_foul_call_is_counted_under_the_word():
    game = Chats().speak(ADA)
    game.tap(CLEO, "clue.1.0", "🚩 Foul", in_group=True)
    assert game.lines(GROUP, "clue.1.0")[-1] == "🚩 Foul calls: 1 of the 2 needed"


def test_no_button_outlives_the_game():
    game = Chats().speak(ADA).finish_turn().speak(ADA).stop()
    slots = game.slots(GROUP).values()
    assert slots and not any(slot.message.buttons for slot in slots)
    assert not any(game.hand(player).prompts for player in (ADA, BEN, CLEO))


def test_the_result_has_every_score_and_the_best_moments():
    game = Chats().speak(ADA).votes(ADA, right=[CLEO], wrong=[DEV]).goes(ADA).stop()
    pair = game.label(game.of(ADA).pair)
    assert plain(SCREENS.result(*game.seen_by(GROUP))).split("\n\n") == [
        "Yesss! · Game over\n🏆 Ben and Cleo share the win!",
        "🥇 Ben: 1 🧠\n🥇 Cleo: 1 🧠\n▫️ Dev: 0 🧠\n👋 Ada: 1 🧠 (no longer playing)",
        f"💡 Clearest word, by Ben\n{pair} orchestra\nRight votes: 1 of 2",
        f"😈 Hardest pair, picked by Ada\n{pair} orchestra\nWrong votes: 1 of 2",
    ]


@pytest.mark.parametrize(
    ("players", "choices", "turns", "labels"),
    [(1, {}, 7, ["✓ Full game", "Short"]), (5, {"length": "short"}, 2, ["Full game", "✓ Short"])],
)
def test_the_lobby_offers_a_short_game(players, choices, turns, labels):
    text, (row,) = SCREENS.lobby(LobbyView(players, choices, None), Chats().seen_by(GROUP)[1])
    assert (text, [button.label for button in row]) == (f"Length: {turns} turns", labels)
