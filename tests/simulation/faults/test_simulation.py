"""`SEED=7 pytest -s -m slow tests/simulation/faults -k many_groups` runs any seed."""

import os

import pytest

from tests.support.faults import replica
from tests.support.faults.evening import evening_of
from tests.support.faults.referee import CountedTwice, MessageLost, MoveLost, SecretLeaked
from tests.support.faults.storm import KINDS, Storm


def seeds(*usual):
    return [int(os.environ["SEED"])] if os.environ.get("SEED") else usual


async def simulate(seed, folder, *, groups, most_players, stormy_updates, breakages=()):
    bot, worker = (
        ["-m", replica.__name__, role, str(seed), *breakages] for role in ("bot", "worker")
    )
    async with evening_of(seed, folder, bot, worker, appendfsync="no") as evening:
        with Storm(evening) as storm:
            await evening.play_while(
                lambda: (
                    len(evening.front.acknowledged) < stormy_updates or set(+storm.counts) != KINDS
                ),
                groups,
                most_players,
            )
        await evening.play_out()
        for process in evening.cluster.processes:
            assert process.is_up and "Traceback" not in process.log.read_text(), process.log
    print(f"\nSeed {seed}:", evening.figures() | storm.counts)


@pytest.mark.parametrize("seed", seeds(1))
async def test_a_game_of_each_kind_comes_through_a_storm(seed, tmp_path):
    await simulate(seed, tmp_path, groups=3, most_players=3, stormy_updates=120)


@pytest.mark.slow
@pytest.mark.timeout(900)
@pytest.mark.parametrize("seed", seeds(2, 3, 4))
async def test_many_groups_come_through_a_storm(seed, tmp_path):
    await simulate(seed, tmp_path, groups=12, most_players=6, stormy_updates=1500)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("breakage", "verdict"),
    [
        ("dedupe", CountedTwice),
        ("versions", MoveLost),
        ("marks", MessageLost),
        ("outbox", MessageLost),
        ("addresses", SecretLeaked),
    ],
)
async def test_the_simulation_fails_and_names_its_seed_when_a_script_is_broken(
    breakage, verdict, tmp_path
):
    with pytest.raises(verdict, match="SEED=5"):
        await simulate(
            5, tmp_path, groups=6, most_players=5, stormy_updates=1500, breakages=[breakage]
        )
