import pytest

from engine.yesss.sprint.state import Fate
from tests.support.rules.sprint import GAME, Team


def two_clues(first, second):
    team = Team(4)
    assert (team.say(1, "moon", first), team.say(2, "sun", second)) == (None, None)
    return team


def test_a_speaker_cannot_tell_that_another_has_the_same_pair():
    same, different = two_clues(24, 24), two_clues(35, 24)
    assert GAME.private_view(same.state, 2) == GAME.private_view(different.state, 2)


@pytest.mark.parametrize(("named", "fate", "score"), [(24, Fate.RIGHT, 1), (35, Fate.WRONG, -1)])
def test_when_a_pair_leaves_its_other_clues_are_withdrawn_at_no_cost(named, fate, score):
    team = two_clues(24, 24)
    team.answer(3, named)
    assert (team.fates, team.state.score) == ([fate, Fate.PAIR_GONE], score)


def test_naming_another_clues_pair_by_mistake_leaves_that_clue_open():
    team = two_clues(24, 35)
    team.answer(3, 35)
    assert team.fates == [Fate.WRONG, None]
