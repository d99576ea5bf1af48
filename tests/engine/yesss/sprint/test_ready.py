from engine.table import Presence
from engine.yesss.sprint.actions import Ready, Refused
from engine.yesss.sprint.state import Phase
from tests.support.rules.sprint import GAME, Team


def test_the_board_is_the_first_seven_of_the_deck():
    assert GAME.drawn(Team(2).state) == GAME.deck(False)[:7]


def test_the_clock_starts_when_the_last_player_is_ready():
    team = Team(3, ready=[1, 2])
    team.now_ms = 9_000
    team.act(3, Ready())
    assert (team.state.phase, team.state.deadline_ms) == (Phase.RUNNING, 189_000)


def test_no_clue_is_taken_before_the_clock_starts():
    team = Team(3, ready=[1, 2])
    assert team.say(1, "moon", 24) is Refused.NOT_STARTED


def test_being_ready_twice_does_not_count_twice():
    team = Team(2, ready=[1])
    assert team.act(1, Ready()) is Refused.ALREADY_READY


def test_after_a_minute_it_starts_with_two_who_are_ready():
    team = Team(4, ready=[1, 3])
    team.wake_at(59_999)
    assert team.state.phase is Phase.READY
    team.wake_at(60_000)
    assert (team.state.phase, team.state.team) == (Phase.RUNNING, (1, 3))


def test_a_late_start_still_has_three_whole_minutes():
    team = Team(3, ready=[1, 2])
    team.wake_at(70_000)
    assert team.state.deadline_ms == 250_000


def test_after_a_minute_with_one_ready_the_lobby_returns():
    team = Team(3, ready=[2])
    team.wake_at(60_000)
    assert (team.outcome.called_off, team.outcome.team_score) == (True, None)


def test_whoever_missed_the_start_joins_in_with_ready():
    team = Team(3, ready=[1, 2])
    team.wake_at(60_000)
    team.say(1, "moon", 24)
    assert team.answer(3, 24) is Refused.NOT_READY
    team.act(3, Ready())
    assert team.ruler(3) == "moon"


def test_whoever_never_got_ready_has_no_share_in_the_score():
    team = Team(3, ready=[1, 2])
    team.wake_at(60_000)
    team.wake_at(240_000)
    assert team.outcome.scores == {1: 0, 2: 0}


def test_it_starts_when_the_only_one_not_ready_leaves():
    team = Team(3, ready=[1, 2])
    team.set_presence(3, Presence.GONE)
    assert team.state.phase is Phase.RUNNING


def test_the_lobby_returns_at_once_when_one_player_is_left():
    team = Team(2, ready=[1])
    team.set_presence(2, Presence.GONE)
    assert team.outcome.called_off
