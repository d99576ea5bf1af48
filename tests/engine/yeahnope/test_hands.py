import msgspec

from engine.game import OWN_CARD, Setup
from engine.pacing import Pace
from engine.yeahnope.actions import DrawAgain, PlayCard, Refused
from engine.yeahnope.game import YeahNope
from tests.support.rules.yeahnope import ADA, BEN, Evening


def with_deck(deck, players=3):
    evening = Evening(players)
    seats = tuple(range(1, players + 1))
    setup = Setup(players=seats, pace=Pace.RELAXED, choices={}, first=ADA, deck=deck, seed=1)
    evening.take(YeahNope().start(setup, 0))
    return evening


def hand(evening, player=ADA):
    return evening.view(player).hands[-1].cards


def test_the_storyteller_holds_the_first_ten_cards():
    evening = Evening()
    assert hand(evening) == evening.state.deck[:10] == evening.game.drawn(evening.state)


def test_drawing_again_brings_the_next_ten_and_no_more_time():
    evening = Evening()
    move = evening.move_of(ADA)
    evening.act(ADA, DrawAgain(0, 1))
    assert (hand(evening), evening.move_of(ADA)) == (evening.state.deck[10:20], move)


def test_a_button_of_an_old_hand_plays_no_card():
    evening = Evening()
    evening.act(ADA, DrawAgain(0, 1))
    assert evening.act(ADA, PlayCard(0, 1, 3)) is Refused.OLD_HAND


def test_only_one_card_is_played():
    assert Evening.after_yeahs(0).play_card(1) is Refused.CARD_PLAYED


def test_unplayed_cards_come_round_again_but_held_and_played_ones_do_not():
    deck = tuple(f"c{number:03}" for number in range(1, 32))
    evening = with_deck(deck)
    evening.play_card(0)
    evening.act(BEN, DrawAgain(1, 1))
    assert hand(evening, BEN) == (deck[30], *deck[1:10])


def test_a_deck_too_small_for_everybody_still_fills_each_hand():
    evening = with_deck(tuple(f"c{number:03}" for number in range(1, 13)))
    assert [len(set(hand(evening, player))) for player in (1, 2, 3)] == [10, 10, 10]


def test_a_long_deck_of_own_cards_is_not_stored_whole():
    deck = tuple(
        f"{OWN_CARD}I did something worth telling, for time number {n}" for n in range(999)
    )
    evening = with_deck(deck, players=8)
    assert len(msgspec.json.encode(evening.state)) < 8_000
    assert len({card for player in range(1, 9) for card in hand(evening, player)}) == 80
