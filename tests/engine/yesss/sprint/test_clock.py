from engine.yesss.pairs import ALL_PAIRS
from engine.yesss.sprint.actions import Refused, Warned
from engine.yesss.sprint.state import Fate, Phase
from tests.support.rules.sprint import GAME, Team


def test_the_alarms_are_two_warnings_and_the_end():
    assert [alarm.at_ms for alarm in GAME.alarms(Team(2).state)] == [120_000, 170_000, 180_000]


def test_each_player_is_warned_at_sixty_and_at_ten_seconds():
    team = Team(2)
    team.wake_at(120_000)
    team.wake_at(170_000)
    assert team.events == [
        Warned(to=player, left_ms=ms, score=0) for ms in (60_000, 10_000) for player in (1, 2)
    ]


def test_a_late_warning_tells_the_time_that_is_left():
    team = Team(2)
    team.wake_at(125_000)
    assert team.events[0].left_ms == 55_000


def test_two_warnings_that_are_both_due_make_one():
    team = Team(2)
    team.wake_at(172_000)
    assert [(event.to, event.left_ms) for event in team.events] == [(1, 8_000), (2, 8_000)]


def test_nobody_is_warned_once_time_is_up():
    team = Team(2)
    team.wake_at(180_000)
    assert (team.events, team.state.phase) == ([], Phase.TIME_UP)


def test_an_answer_just_before_the_deadline_counts():
    team = Team(2)
    team.say(1, "moon", 24)
    team.now_ms = 179_999
    team.answer(2, 24)
    team.wake_at(180_000)
    assert team.outcome.team_score == 1


def test_an_answer_at_the_deadline_is_refused_though_no_alarm_has_rung():
    team = Team(2)
    team.say(1, "moon", 24)
    team.now_ms = 180_000
    assert team.answer(2, 24) is Refused.OVER


def test_open_clues_score_nothing():
    team = Team(2)
    team.say(1, "moon", 24)
    team.wake_at(180_000)
    assert (team.fates, team.outcome.team_score) == ([Fate.UNANSWERED], 0)


def test_the_score_may_be_negative():
    team = Team(2)
    team.say(1, "moon", 24)
    team.answer(2, 35)
    team.wake_at(180_000)
    assert (team.outcome.team_score, team.outcome.scores) == (-1, {1: -1, 2: -1})


def test_it_ends_early_when_all_21_pairs_are_gone():
    team = Team(2)
    for a, b in ALL_PAIRS:
        team.now_ms += 1_000
        team.say(1, "moon", 10 * a + b)
        team.answer(2, 10 * a + b)
    assert (team.outcome.team_score, team.state.spare_ms) == (21, 159_000)
    assert GAME.alarms(team.state) == ()


def test_a_stopped_sprint_keeps_its_score():
    team = Team(2)
    team.say(1, "moon", 24)
    team.answer(2, 24)
    team.take(GAME.stop(team.state, 5_000))
    assert team.outcome.team_score == 1


def test_a_sprint_stopped_before_its_start_sets_no_score_and_brings_no_lobby():
    team = Team(2, ready=[1])
    team.take(GAME.stop(team.state, 5_000))
    assert (team.outcome.team_score, team.outcome.called_off) == (None, False)
