import pytest

from engine.yesss.sprint.actions import Next, Point, Refused
from engine.yesss.sprint.state import Fate
from tests.support.rules.sprint import Team


@pytest.fixture
def team():
    team = Team(5)
    team.say(1, "moon", 12)
    team.say(2, "sun", 13)
    team.say(3, "star", 14)
    return team


def test_each_holds_the_oldest_open_clue_that_is_not_theirs(team):
    assert [team.ruler(player) for player in (1, 2, 3, 4)] == ["sun", "moon", "moon", "moon"]


def test_a_ruler_lists_the_other_clues_that_its_holder_could_answer(team):
    assert (team.state.hands[2].ruler.waiting, team.state.hands[4].ruler.waiting) == ((2,), (1, 2))


def test_the_next_ruler_comes_as_soon_as_a_clue_is_settled(team):
    team.answer(5, 12)
    assert team.ruler(4) == "sun"


def test_next_goes_round_the_open_clues(team):
    seen = []
    for clue in (0, 1, 2, 0):
        team.act(4, Next(clue))
        seen.append(team.ruler(4))
    assert seen == ["sun", "star", "moon", "sun"]


def test_a_skipped_clue_waits_behind_those_not_yet_seen(team):
    team.act(4, Next(0))
    team.answer(4, 13)
    assert team.ruler(4) == "star"


def test_next_with_no_other_clue_keeps_the_ruler():
    team = Team(2)
    team.say(1, "moon", 12)
    before = team.state
    assert (team.act(2, Next(0)), team.state) == (None, before)


def test_the_buttons_of_a_skipped_ruler_do_nothing(team):
    team.act(4, Next(0))
    assert team.act(4, Point(0, 1)) is team.act(4, Next(0)) is Refused.OLD_RULER


def test_a_first_tap_does_not_carry_over_to_the_next_ruler(team):
    team.act(4, Point(0, 7))
    team.answer(5, 12)
    team.act(4, Point(1, 1))
    assert team.fates == [Fate.RIGHT, None, None]


def test_typed_digits_answer_the_held_ruler_only(team):
    team.answer(4, 13)
    assert team.fates == [Fate.WRONG, None, None]


def test_digits_typed_as_the_ruler_is_swapped_are_late_and_spare_the_next_clue(team):
    team.answer(5, 12)
    team.now_ms = 1_499
    assert team.answer(4, 67) is Refused.LATE
    team.now_ms = 1_500
    assert team.answer(4, 13) is None


def test_whoever_answered_may_answer_the_next_clue_at_once(team):
    team.answer(4, 12)
    team.answer(4, 13)
    assert team.state.score == 2


def test_digits_are_not_risked_on_a_ruler_that_came_after_a_draft():
    team = Team(2)
    team.say(1, "comet")
    team.say(2, "moon", 24)
    assert team.answer(1, 67) is Refused.DRAFT_OR_RULER


def test_digits_typed_under_a_newer_draft_are_not_risked_on_the_ruler(team):
    team.say(4, "comet")
    assert team.answer(4, 67) is Refused.DRAFT_OR_RULER
