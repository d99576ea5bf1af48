from engine.yesss.competition.state import Ending
from tests.support.rules.competition import ADA, BEN, CLEO, DEV, EVE, GAME, Position


def test_right_votes_pay_voter_and_speaker_and_wrong_ones_pay_the_selector():
    game = Position(5).speak(ADA).votes(ADA, right=[CLEO, DEV], wrong=[EVE])
    assert game.scores == {ADA: 1, BEN: 2, CLEO: 1, DEV: 1}


def test_an_abstention_is_neither_right_nor_wrong():
    game = Position().speak(ADA).votes(ADA, wrong=[CLEO]).miss(DEV, "vote")
    assert (game.scores, game.of(ADA).reveal.abstained) == ({ADA: 1}, (DEV,))


def test_a_pair_on_which_nobody_votes_is_shown_at_once_and_scores_nothing():
    game = Position(3).speak(ADA).miss(CLEO, "vote")
    assert (game.of(ADA).reveal.ending, game.scores) == (Ending.NO_VOTER, {})


def test_a_missed_deadline_does_not_cut_short_anothers_time_to_undo():
    game = Position().speak(ADA)
    game.vote(ADA, CLEO, (2, 4))
    assert not game.miss(DEV, "vote").of(ADA).reveal


def test_an_alarm_that_rings_twice_pays_once():
    game = Position(3).speak(ADA)
    game.vote(ADA, CLEO, game.wrong())
    (alarm,) = GAME.alarms(game.state)
    game.wait(5000).take(GAME.ring(game.state, alarm, game.now_ms))
    assert game.scores == {ADA: 1}
