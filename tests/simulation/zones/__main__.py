"""Prints how long games last across time zones, how often they ring, and what they cost."""

import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import mean

import click
import redis
import uvloop

from engine.pacing import Pace
from tests.support.processes import OFFLINE
from tests.support.stack import running_stack
from tests.support.zones.simulation import LOOKS, Scenario, simulate
from tgbot.launcher.child import Child, environment_without_settings
from tgbot.launcher.private_redis import PrivateRedis

YESSS = Scenario("yesss", ("Full game",), 3, Pace.RELAXED)
YEAHNOPE = Scenario("yeahnope", ("2 rounds",), 3, Pace.RELAXED)
ONE_AT_A_TIME = replace(YEAHNOPE, length=("1 round", "One at a time"))
# The second has too few looks for its pace.
OTHER_PACES = ((Pace.BRISK, LOOKS[Pace.BRISK]), (Pace.BRISK, 3), (Pace.SLOW, LOOKS[Pace.SLOW]))
SCENARIOS = (
    *(replace(YESSS, players=players) for players in (3, 5, 7)),
    replace(YESSS, length=("Short",)),
    *(replace(YESSS, players=5, pace=pace, looks=(looks,)) for pace, looks in OTHER_PACES),
    *(replace(YEAHNOPE, players=players) for players in (3, 5)),
    replace(YEAHNOPE, length=("1 round",), players=8),
    *(replace(ONE_AT_A_TIME, players=players) for players in (3, 5)),
    *(replace(YEAHNOPE, players=5, pace=pace, looks=(looks,)) for pace, looks in OTHER_PACES),
)
COLUMNS = (
    *("Game", "Length", "Players", "Pace", "Looks a day", "Days (range)", "Lobby's days"),
    *("Rings a day", "Messages a day", "Group posts a day", "Moves missed", "Rings at night"),
    *("Reveals unseen", "Calls a move"),
)


@click.command()
@click.option("--seeds", type=click.IntRange(1), default=5, help="Games for each row.")
@click.option("--jobs", type=click.IntRange(1), help="Rows at once. Default: one for each core.")
def main(seeds, jobs):
    """Play long games in Los Angeles, London and Tokyo, and print the means as Markdown."""
    print(_line(COLUMNS), _line(["---"] * len(COLUMNS)), sep="\n", flush=True)
    with ProcessPoolExecutor(jobs) as pool:
        for row in pool.map(partial(_measure, seeds=seeds), SCENARIOS):
            print(_line(row), flush=True)


def _measure(scenario, seeds):
    with ExitStack() as exits:
        private = PrivateRedis(Path(exits.enter_context(tempfile.TemporaryDirectory())))
        exits.enter_context(private.running())
        client = exits.enter_context(redis.Redis.from_url(private.url))
        client.config_set("appendonly", "no")  # No figure here depends on the disk.
        environment = environment_without_settings() | OFFLINE | {"REDIS_URL": private.url}
        worker = Child("worker", [sys.executable, "-m", "workers"], environment)
        worker.start()
        exits.callback(worker.stop)
        outcomes = []
        for seed in range(1, seeds + 1):
            client.flushall()
            outcomes.append(uvloop.run(_play(private.url, replace(scenario, seed=seed))))
    return _row(scenario, outcomes)


async def _play(redis_url, scenario):
    async with running_stack(redis_url, has_worker=True, start_ms=scenario.start_ms) as stack:
        return await simulate(stack, scenario)


def _row(scenario, outcomes):
    days = [outcome.days for outcome in outcomes]
    friends = [friend for outcome in outcomes for friend in outcome.friends]
    player_days = sum(days) * scenario.players
    missed = sum(len(friend.missed) for friend in friends)
    return (
        {"yesss": "Yesss!", "yeahnope": "YeahNOPE"}[scenario.game],
        ", ".join(scenario.length).lower(),
        scenario.players,
        scenario.pace.title(),
        scenario.looks[0],
        f"{mean(days):.1f} ({min(days):.1f}–{max(days):.1f})",
        f"{scenario.lobby_days:.1f}",
        f"{sum(friend.rings for friend in friends) / player_days:.1f}",
        f"{sum(friend.messages for friend in friends) / player_days:.1f}",
        f"{sum(outcome.group_posts for outcome in outcomes) / sum(days):.1f}",
        f"{missed / (missed + sum(friend.moves for friend in friends)):.0%}",
        sum(len(friend.woken_by) for friend in friends),
        sum(len(friend.unseen) for friend in friends),
        f"{sum(each.calls.total() for each in outcomes) / sum(f.moves for f in friends):.1f}",
    )


def _line(cells):
    return f"| {' | '.join(map(str, cells))} |"


if __name__ == "__main__":
    main()
