import pytest

from engine.yesss.competition.actions import (
    Pick,
    Refused,
)
from tests.support.rules.competition import ADA, BEN, CLEO, DEV, GAME, Position


def test_the_neighbour_owes_a_word_as_soon_as_the_pair_is_picked():
    game = Position()
    pair = game.of(ADA).tokens[2]
    game.pick(ADA, 2)
    assert (game.of(ADA).pair, game.owes(ADA), game.owes(BEN)) == (pair, [], ["word", "pick"])


def test_a_pick_is_final():
    game = Position()
    game.pick(ADA)
    assert game.pick(ADA, 1) is Refused.ALREADY_PICKED


def test_nobody_picks_from_the_tokens_of_another():
    assert Position().on(ADA, BEN, Pick, 0) is Refused.NOT_YOURS


@pytest.mark.parametrize("token", [-1, 3])
def test_there_are_three_tokens(token):
    assert Position().pick(ADA, token) is Refused.NO_SUCH_CHOICE


def test_a_missed_pick_is_one_of_the_three():
    game = Position()
    tokens = game.of(ADA).tokens
    assert game.miss(ADA, "pick").of(ADA).pair in tokens


def test_a_missed_pick_earns_its_selector_nothing():
    game = Position().miss(ADA, "pick")
    game.say(ADA)
    assert game.votes(ADA, right=[CLEO], wrong=[DEV]).scores == {BEN: 1, CLEO: 1}


def test_missing_a_move_that_is_no_longer_owed_changes_nothing():
    game = Position()
    move = GAME.owed(game.state)[0]
    game.pick(move.player)
    assert GAME.miss(game.state, move, game.now_ms).state == game.state
