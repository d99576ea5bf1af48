"""Friends in Los Angeles, London and Tokyo play long games. A test's id names its seed."""

from dataclasses import replace
from statistics import mean

import pytest

from engine.pacing import Pace, move_ms
from tests.support.zones.simulation import LOOKS, Scenario, simulate

YESSS = Scenario("yesss", ("Short",), 3, Pace.RELAXED)
YEAHNOPE = Scenario("yeahnope", ("1 round",), 3, Pace.RELAXED)
WHOLE_GAMES = (
    replace(YESSS, length=("Full game",), players=4),
    replace(YEAHNOPE, length=("2 rounds",), players=4),
)

# How many times longer or shorter than the lobby's figure a game may be, and the mean of five.
ONE_GAME_TOLERANCE = 2
MEAN_TOLERANCE = 1.35
# The clock runs on while calls are made. News that was held back would come a minute or hours late.
MOST_NEWS_DELAY_MS = 30_000


def slow(*scenarios):
    return [pytest.param(scenario, marks=pytest.mark.slow) for scenario in scenarios]


@pytest.fixture
def play(make_stack):
    """Every game must end, wake nobody, show each reveal to all, and time out nobody who looks
    often enough."""

    async def play(scenario):
        stack = await make_stack(start_ms=scenario.start_ms)
        outcome = await simulate(stack, scenario)
        await stack.stop_bot()
        await stack.redis.flushdb()
        assert [text for friend in outcome.friends for text in friend.woken_by] == []
        assert outcome.reveals
        for friend in outcome.friends:
            assert friend.rings > 0
            assert friend.unseen == friend.left_owing == set()
            assert friend.news_delay_ms < MOST_NEWS_DELAY_MS
            assert not [m.text for m in friend.player.person.chat.messages if "⏳ Until" in m.text]
            if keeps_pace(friend, scenario.pace):
                assert friend.missed == set(), friend.routine.city
        return outcome

    return play


def keeps_pace(friend, pace):
    return not friend.silent and friend.routine.longest_gap_ms < move_ms(pace)


@pytest.mark.parametrize(
    "scenario",
    [
        YESSS,
        YEAHNOPE,
        *slow(
            replace(YESSS, players=7, seed=3),
            replace(YEAHNOPE, players=8, seed=4),
            replace(YEAHNOPE, length=("1 round", "One at a time"), seed=5),
        ),
    ],
    ids=str,
)
async def test_three_looks_a_day_finish_a_game_in_about_the_lobbys_time(play, scenario):
    outcome = await play(scenario)
    assert all(keeps_pace(friend, scenario.pace) for friend in outcome.friends)
    assert 1 / ONE_GAME_TOLERANCE < outcome.days / scenario.lobby_days < ONE_GAME_TOLERANCE


@pytest.mark.parametrize(
    "scenario",
    [
        replace(YESSS, seed=5),
        replace(YEAHNOPE, players=4, length=("2 rounds",), seed=3),
        *slow(
            *(
                replace(game, players=players, pace=pace, looks=(LOOKS[pace],), seed=players)
                for game in WHOLE_GAMES
                for players in (3, 4)
                for pace in LOOKS
            )
        ),
    ],
    ids=str,
)
async def test_a_game_ends_though_one_player_is_silent_from_the_start(play, scenario):
    *others, silent = (await play(replace(scenario, silent=True))).friends
    assert silent.missed and not silent.moves
    assert all(friend.moves and keeps_pace(friend, scenario.pace) for friend in others)


@pytest.mark.parametrize(
    "scenario",
    [replace(YESSS, players=4, seed=4), *slow(*WHOLE_GAMES)],
    ids=str,
)
async def test_a_brisk_game_times_out_only_the_player_who_looks_too_seldom(play, scenario):
    *others, seldom = (await play(replace(scenario, pace=Pace.BRISK, looks=(6, 6, 6, 1)))).friends
    assert seldom.missed and seldom.moves
    assert all(keeps_pace(friend, Pace.BRISK) for friend in others)


@pytest.mark.slow
@pytest.mark.parametrize("pace", LOOKS)
@pytest.mark.parametrize("game", WHOLE_GAMES, ids=lambda scenario: scenario.game)
async def test_the_lobbys_figure_is_close_to_the_mean_of_five_games(play, game, pace):
    """At a table size and with seeds that the report, and so the figure, does not rest on."""
    scenario = replace(game, pace=pace, looks=(LOOKS[pace],))
    days = mean([(await play(replace(scenario, seed=seed))).days for seed in range(11, 16)])
    assert 1 / MEAN_TOLERANCE < days / scenario.lobby_days < MEAN_TOLERANCE


@pytest.mark.slow
@pytest.mark.parametrize(("game", "most"), [(YESSS, 4.6), (YEAHNOPE, 5.3)], ids=str)
async def test_a_move_at_a_table_of_five_costs_no_more_calls_than_it_did(play, game, most):
    """The aim is 3.5, and docs/time-zones.md tells what stands in its way."""
    outcome = await play(replace(game, players=5))
    assert outcome.calls.total() / outcome.moves < most
