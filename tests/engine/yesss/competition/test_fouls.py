import pytest

from engine.table import Presence
from engine.yesss.competition.actions import (
    BrainsTakenBack,
    ChangeSeat,
    Foul,
    Refused,
    WithdrawCall,
)
from engine.yesss.competition.state import Ending
from tests.support.rules.competition import ADA, BEN, CLEO, DEV, EVE, Position


def scored(players=5):
    return Position(players).speak(ADA).votes(ADA, right=range(CLEO, players + 1))


def test_half_of_the_others_are_not_enough():
    game = scored()
    game.foul(ADA, ADA, CLEO)
    assert game.scores == {BEN: 3, CLEO: 1, DEV: 1, EVE: 1}


def test_more_than_half_take_the_brains_back():
    game = scored()
    game.foul(ADA, ADA, CLEO, DEV)
    assert game.scores == {}
    assert game.events == [BrainsTakenBack(to=None, word="orchestra", speaker=BEN)]


def test_a_foul_before_the_reveal_ends_the_vote():
    game = Position().speak(ADA)
    game.vote(ADA, CLEO, game.of(ADA).pair)
    game.foul(ADA, ADA, CLEO)
    assert (game.of(ADA).reveal.ending, game.owes(DEV), game.scores) == (Ending.FOUL, ["pick"], {})


def test_the_speaker_has_no_say():
    assert scored().foul(ADA, BEN) is Refused.OWN_WORD


def test_each_player_calls_once():
    assert scored().foul(ADA, CLEO, CLEO) is Refused.ALREADY_CALLED


def test_brains_are_taken_back_once():
    assert scored().foul(ADA, ADA, CLEO, DEV, EVE) is Refused.ALREADY_FOUL


def test_there_is_no_foul_without_a_word():
    assert Position().foul(ADA, CLEO) is Refused.NO_WORD_TO_CALL


def test_nobody_waits_for_the_call_of_somebody_who_is_away():
    game = scored().goes(EVE, Presence.AWAY)
    game.foul(ADA, ADA, CLEO)
    assert game.scores == {}


def test_a_brain_already_spent_is_taken_back_down_to_none():
    game = scored(4)
    game.act(CLEO, ChangeSeat(1, ADA))
    game.finish_turn().foul(ADA, ADA, DEV, turn=1)
    assert game.state.table.scores == {ADA: 0, BEN: 0, CLEO: 0, DEV: 0}
    assert game.of(ADA, turn=1).reveal.taken_back == {BEN: 2, DEV: 1}


def test_a_word_cannot_be_called_once_the_next_turn_is_over():
    assert scored().finish_turn().finish_turn().act(CLEO, Foul(1, 0)) is Refused.TURN_OVER


def test_that_holds_too_when_no_further_turn_can_start():
    game = scored(3).finish_turn().goes(BEN).finish_turn()
    assert game.foul(ADA, CLEO, turn=1) is Refused.TURN_OVER


def test_a_word_cannot_be_called_once_the_game_is_over():
    assert scored().stop().foul(ADA, CLEO) is Refused.GAME_OVER


@pytest.mark.parametrize("presence", [Presence.GONE, Presence.AWAY])
def test_case_36_one_call_is_no_foul_when_the_third_player_goes(presence):
    game = scored(3)
    game.foul(ADA, ADA)
    assert game.goes(CLEO, presence).scores == {BEN: 1, CLEO: 1}


@pytest.mark.parametrize("presence", [Presence.GONE, Presence.AWAY])
def test_the_only_judge_left_cannot_make_a_foul_alone(presence):
    game = scored(3).goes(CLEO, presence)
    game.foul(ADA, ADA)
    assert game.scores == {BEN: 1, CLEO: 1}


def test_only_a_call_makes_a_foul_and_never_a_leaving_or_a_later_move():
    game = scored()
    game.foul(ADA, ADA, CLEO)
    game.goes(EVE).speak(BEN, "picnic").foul(BEN, ADA)
    assert game.scores == {BEN: 3, CLEO: 1, DEV: 1, EVE: 1}
    game.foul(ADA, DEV)
    assert game.scores == {}


def test_a_leaving_does_not_end_a_vote_by_a_foul():
    game = Position(5).speak(ADA)
    game.foul(ADA, ADA, CLEO)
    assert game.goes(EVE).of(ADA).reveal is None


def test_a_withdrawn_call_does_not_count_and_can_be_made_again():
    game = scored(3)
    game.foul(ADA, ADA)
    game.on(ADA, ADA, WithdrawCall)
    game.foul(ADA, CLEO)
    assert game.scores == {BEN: 1, CLEO: 1}
    game.foul(ADA, ADA)
    assert game.scores == {}


def test_only_ones_own_call_is_withdrawn_and_only_before_the_ruling():
    game = scored(3)
    game.foul(ADA, ADA)
    assert game.on(ADA, CLEO, WithdrawCall) is Refused.NOT_CALLED
    game.foul(ADA, CLEO)
    assert game.on(ADA, CLEO, WithdrawCall) is Refused.ALREADY_FOUL
