from engine.table import Presence
from engine.yesss.sprint.actions import Refused
from engine.yesss.sprint.state import Fate, Phase
from tests.support.rules.sprint import GAME, Team


def test_a_newcomer_gets_a_ruler_at_once_and_the_clock_runs_on():
    team = Team(2)
    team.say(1, "moon", 24)
    team.now_ms = 30_000
    team.set_presence(3, Presence.HERE)
    assert (team.ruler(3), team.state.hands[3].joined.left_ms) == ("moon", 150_000)


def test_a_newcomer_before_the_start_is_waited_for():
    team = Team(3, ready=[1, 2])
    team.set_presence(4, Presence.HERE)
    team.set_presence(3, Presence.GONE)
    assert team.state.phase is Phase.READY


def test_a_fourth_player_lowers_the_limit_and_open_clues_stay():
    team = Team(3)
    team.say(1, "moon", 24)
    team.say(1, "sun", 25)
    team.set_presence(4, Presence.HERE)
    assert (team.say(1, "star", 26), team.fates) == (Refused.ONE_CLUE_OPEN, [None, None])


def test_a_leavers_clue_is_withdrawn_at_no_cost():
    team = Team(3)
    team.say(1, "moon", 24)
    team.set_presence(1, Presence.GONE)
    assert (team.fates, team.state.score, len(team.state.pairs)) == ([Fate.TAKEN_BACK], 0, 21)


def test_a_leaver_holds_no_ruler_until_they_return():
    team = Team(3)
    team.say(1, "moon", 24)
    team.set_presence(2, Presence.GONE)
    assert team.ruler(2) is None
    team.set_presence(2, Presence.HERE)
    assert team.ruler(2) == "moon"


def test_a_leaver_is_not_warned():
    team = Team(3)
    team.set_presence(2, Presence.GONE)
    team.wake_at(120_000)
    assert [event.to for event in team.events] == [1, 3]


def test_the_clock_ends_a_sprint_that_everybody_left():
    team = Team(2)
    for player in (1, 2):
        team.set_presence(player, Presence.GONE)
    assert not GAME.stalled(team.state)
    team.wake_at(180_000)
    assert team.state.phase is Phase.TIME_UP


def test_a_leaver_who_returns_is_told_the_time_that_is_left_and_nothing_old():
    team = Team(3)
    team.say(1, "moon", 24)
    team.set_presence(1, Presence.GONE)
    team.now_ms = 100_000
    team.set_presence(1, Presence.HERE)
    view = GAME.private_view(team.state, 1)
    assert (view.joined.left_ms, view.prompts) == (80_000, ())


def test_somebody_who_was_never_ready_is_not_made_ready_by_leaving_and_returning():
    team = Team(3, ready=[1, 2])
    team.wake_at(60_000)
    team.set_presence(3, Presence.GONE)
    team.set_presence(3, Presence.HERE)
    assert team.state.team == (1, 2)
