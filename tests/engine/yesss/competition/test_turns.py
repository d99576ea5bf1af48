import pytest

from engine.yesss.competition.actions import (
    Foul,
    Pick,
    Refused,
)
from engine.yesss.objects import object_ids
from tests.support.rules.competition import ADA, BEN, CLEO, DEV, GAME, Position, start


@pytest.mark.parametrize(("players", "turns"), [(3, 7), (4, 6), (5, 5), (6, 4), (7, 3)])
def test_the_more_players_the_fewer_turns(players, turns):
    game, played = Position(players), 0
    while not GAME.outcome(game.state):
        game.finish_turn()
        played += 1
    assert played == turns


def test_a_short_game_has_two_turns_and_sets_aside_fourteen_objects():
    assert GAME.drawn(start(5, length="short")) == object_ids()[:14]


def test_each_turn_has_new_objects():
    game = Position().finish_turn()
    assert GAME.public_view(game.state).turn.objects == object_ids()[7:14]


def test_the_first_direction_is_random():
    assert {start(3, seed).turn.leftwards for seed in range(10)} == {True, False}


def test_the_direction_flips_each_turn():
    game = Position()
    assert [game.of(ADA).speaker, *(game.finish_turn().of(ADA).speaker for _ in "ab")] == [
        BEN,
        DEV,
        BEN,
    ]


def test_seven_players_hold_all_21_tokens_between_them():
    hands = [proposition.tokens for proposition in start(7).turn.propositions]
    assert {len(hand) for hand in hands} == {3}
    assert len({pair for hand in hands for pair in hand}) == 21


def test_a_pair_may_be_revealed_while_another_is_not_yet_picked():
    game = Position().speak(ADA).votes(ADA, right=[CLEO, DEV])
    assert game.of(ADA).reveal and game.owes(BEN) == ["pick"]


def test_a_button_of_the_last_turn_is_refused():
    assert Position().finish_turn().act(ADA, Pick(1, 0, 0)) is Refused.TURN_OVER


@pytest.mark.parametrize("action", [Pick(1, -1, 0), Pick(1, 9, 0), Foul(0, 0), Foul(9, 0)])
def test_a_forged_proposition_is_refused(action):
    assert Position().act(ADA, action) is Refused.TURN_OVER
