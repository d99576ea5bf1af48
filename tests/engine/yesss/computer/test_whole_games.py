"""Computers play one another, and none may move on what it cannot see."""

from random import Random

import pytest

from engine.game import Refusal, Setup
from engine.pacing import Pace
from engine.yesss.competition import Competition
from engine.yesss.computer import competition, sprint
from engine.yesss.objects import object_ids
from engine.yesss.sprint import Sprint
from tests.engine import test_random_competition, test_random_sprint

TABLES = [("en", 3), ("fr", 4), ("de", 7), ("es", 5), ("ru", 3)]


def play(game, choose, language, players, watch=lambda state, player: None):
    """Seats move in any order. When none will, time runs on to the next alarm."""
    dice, seats = Random(language), tuple(range(1, players + 1))
    deck = tuple(dice.sample(object_ids(), 49))
    setup = Setup(
        players=seats, pace=Pace.LIVE, choices={"length": "short"}, first=None, deck=deck, seed=1
    )
    state, now_ms = game.start(setup, 0).state, 0
    while not game.outcome(state):
        for player in dice.sample(seats, players):
            watch(state, player)
            if move := choose(game.private_view(state, player), language, dice):
                now_ms += 1000
                step = game.apply(state, player, move, now_ms)
                assert not isinstance(step, Refusal), f"{move} was refused: {step}"
                break
        else:
            assert not game.owed(state)
            alarm = min(game.alarms(state), key=lambda alarm: alarm.at_ms)
            now_ms = max(now_ms, alarm.at_ms)
            step = game.ring(state, alarm, now_ms)
        state = step.state
    return state


@pytest.mark.parametrize(("language", "players"), TABLES)
def test_computers_finish_a_competition_and_find_most_pairs(language, players):
    state = play(Competition(), competition.choose, language, players)
    reveals = [proposition.reveal for proposition in state.propositions]
    votes = sum(len(reveal.votes) for reveal in reveals)
    assert votes == 2 * players * (players - 2)
    assert sum(len(reveal.right) for reveal in reveals) > 2 / 3 * votes


@pytest.mark.parametrize(("language", "players"), [("de", 2), *TABLES])
def test_computers_clear_most_of_the_table_in_a_sprint(language, players):
    assert play(Sprint(), sprint.choose, language, players).score >= 15


@pytest.mark.parametrize(
    ("game", "choose", "redraw"),
    [
        (Competition(), competition.choose, test_random_competition.TestCompetition().redraw),
        (Sprint(), sprint.choose, test_random_sprint.TestSprint().redraw),
    ],
    ids=["competition", "sprint"],
)
def test_changing_all_that_a_computer_may_not_know_changes_no_move(game, choose, redraw):
    dice, moves_despite_a_change = Random(1), []

    def watch(state, player):
        other = redraw(state, player, dice)
        move, twin = (choose(game.private_view(s, player), "en", Random(1)) for s in (state, other))
        assert move == twin
        if move and other != state:
            moves_despite_a_change.append(move)

    play(game, choose, "en", 4, watch)
    assert len(moves_despite_a_change) > 20
