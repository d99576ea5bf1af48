import pytest

from engine.yesss.sprint.actions import Point, Refused, TakeBack
from engine.yesss.sprint.state import Fate
from tests.support.rules.sprint import GAME, Team


@pytest.fixture
def team():
    team = Team(3)
    team.say(1, "moon", 24)
    return team


def test_a_right_answer_wins_a_point_and_the_pair_leaves(team):
    team.answer(2, 24)
    assert (team.state.score, (2, 4) in team.state.pairs) == (1, False)


def test_a_wrong_answer_loses_a_point_and_the_speakers_pair_leaves(team):
    team.answer(2, 35)
    pairs = team.state.pairs
    assert (team.state.score, (2, 4) in pairs, (3, 5) in pairs) == (-1, False, True)


def test_of_two_answers_at_once_the_first_counts(team):
    assert (team.answer(2, 35), team.answer(3, 24), team.state.score) == (None, Refused.LATE, -1)


def test_a_tap_after_the_answer_is_late(team):
    team.act(3, Point(0, 2))
    team.answer(2, 24)
    assert team.act(3, Point(0, 4)) is Refused.LATE


def test_an_answer_to_a_clue_that_was_taken_back_is_told_so(team):
    team.act(1, TakeBack(0))
    assert team.answer(2, 24) is Refused.WITHDRAWN


def test_digits_long_after_the_last_clue_answer_nothing(team):
    team.answer(2, 24)
    team.now_ms = 10_000
    assert team.answer(3, 35) is Refused.NO_RULER


def test_naming_a_pair_that_is_gone_costs_nothing_and_leaves_the_clue_open(team):
    team.answer(2, 24)
    team.say(1, "sun", 35)
    assert (team.answer(2, 24), team.state.score, team.ruler(2)) == (Refused.PAIR_GONE, 1, "sun")


def test_a_speaker_cannot_answer_their_own_clue(team):
    assert team.answer(1, 24, clue=0) is team.act(1, Point(0, 2)) is Refused.OWN_CLUE


def test_two_taps_in_either_order_make_an_answer(team):
    team.act(2, Point(0, 4))
    team.act(2, Point(0, 2))
    assert team.fates == [Fate.RIGHT]


def test_a_first_tap_changes_no_view(team):
    def views():
        return GAME.public_view(team.state), [GAME.private_view(team.state, p) for p in (1, 2, 3)]

    before = views()
    team.now_ms = 5_000
    assert team.act(2, Point(0, 4)) is None
    assert views() == before


def test_taps_of_two_players_do_not_make_a_pair(team):
    team.act(2, Point(0, 2))
    team.act(3, Point(0, 4))
    assert team.fates == [None]


def test_tapping_an_object_again_undoes_it(team):
    for number in (7, 7, 2, 4):
        team.act(2, Point(0, number))
    assert team.fates == [Fate.RIGHT]


def test_after_tapping_a_pair_that_is_gone_the_next_two_taps_start_afresh(team):
    team.answer(2, 24)
    team.say(1, "sun", 35)
    for number in (2, 4, 3, 5):
        team.act(2, Point(1, number))
    assert team.fates == [Fate.RIGHT, Fate.RIGHT]


@pytest.mark.parametrize("action", [Point(0, 0), Point(0, 8), Point(1, 2), Point(-1, 2)])
def test_a_tap_on_no_real_button_is_refused(team, action):
    assert team.act(2, action) in (Refused.NOT_A_PAIR, Refused.NO_RULER)


@pytest.mark.parametrize(("later_ms", "score"), [(7000, -1), (9000, 1)])
def test_a_first_tap_that_is_not_followed_up_is_forgotten(team, later_ms, score):
    team.act(2, Point(0, 7))
    team.now_ms += later_ms
    for number in (2, 4):
        team.act(2, Point(0, number))
    assert team.state.score == score
