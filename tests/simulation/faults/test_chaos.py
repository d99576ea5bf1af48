"""The shipped commands, killed in mid-move, under the simulation's players and referee."""

import asyncio
import os
from collections import Counter
from contextlib import contextmanager
from random import Random

import pytest

from tests.support.faults import replica
from tests.support.faults.cluster import until
from tests.support.faults.evening import evening_of
from tests.support.faults.referee import CountedTwice, MessageLost, MoveLost

pytestmark = [pytest.mark.slow, pytest.mark.timeout(1800)]

SEED = int(os.environ.get("SEED") or 1)
KILLS = 100
# About as long as a wave of updates takes to store, so a kill can fall anywhere in one.
LONGEST_FUSE_S = 0.03


def shipped(folder):
    return evening_of(SEED, folder, ["-m", "tgbot", "bot"], ["-m", "workers"], appendfsync="always")


@contextmanager
def meanwhile(work):
    task = asyncio.create_task(work)
    try:
        yield task
    finally:
        task.cancel()


async def kill_at_random(evening, most):
    cluster, chance, kills = evening.cluster, Random(SEED), Counter()
    roles = {"Redis": [cluster.redis], "bot": cluster.bots, "worker": cluster.workers}
    while kills.total() < most:
        for role in chance.sample(sorted(roles), len(roles)):
            await cluster.until_up()
            await evening.front.forwarding.wait()
            await asyncio.sleep(chance.uniform(0, LONGEST_FUSE_S))
            # One process, both of a kind, or the whole machine.
            victims = chance.choices(
                [[chance.choice(roles[role])], roles[role], cluster.processes], [4, 2, 1]
            )[0]
            for name, processes in roles.items():
                for process in processes:
                    if process in victims and process.is_up and kills.total() < most:
                        process.kill()
                        kills[name] += 1
    await cluster.until_up()
    return kills


async def play_through_kills(evening, most):
    killing = kill_at_random(evening, most)
    with meanwhile(evening.cluster.supervise()), meanwhile(killing) as killer:
        await evening.play_while(lambda: not killer.done(), groups=4, most_players=4)
        await evening.play_out()
    return killer.result()


async def test_a_hundred_kills_lose_no_acknowledged_move(tmp_path):
    async with shipped(tmp_path) as evening:
        kills, statuses = await play_through_kills(evening, KILLS), evening.front.statuses
        assert statuses[502] and statuses[503], "No kill cut an update short"
    print(f"\nSeed {SEED}: kills {dict(kills)}, answers {dict(statuses)},", evening.figures())


@pytest.mark.parametrize(
    ("breakage", "verdict"),
    [("dedupe", CountedTwice), ("versions", MoveLost), ("marks", MessageLost)],
)
async def test_the_chaos_run_fails_when_a_script_is_broken(breakage, verdict, tmp_path):
    bot, worker = (
        ["-m", replica.__name__, role, str(SEED), breakage] for role in ("bot", "worker")
    )
    with pytest.raises(verdict):
        async with evening_of(SEED, tmp_path, bot, worker, appendfsync="always") as evening:
            # Only a kill between a commit and its acknowledgement repeats an update, and few fall
            # there. The first verdict ends the run.
            await play_through_kills(evening, 5 * KILLS)


async def test_a_kill_between_a_commit_and_its_drawing_loses_no_message(tmp_path):
    bot = ["-m", replica.__name__, "bot", str(SEED), "dying"]
    async with evening_of(SEED, tmp_path, bot, ["-m", "workers"], appendfsync="always") as evening:
        with meanwhile(evening.cluster.supervise()):
            await evening.play_while(lambda: not evening.referee.counts["sprint moves"], 3, 3)
            await evening.play_out()
        starts = sum(bot.log.read_text().count("is up") for bot in evening.cluster.bots)
        assert starts > len(evening.cluster.bots) + 2


async def test_a_full_disk_refuses_updates_until_there_is_room(tmp_path):
    async with shipped(tmp_path) as evening:
        cluster, front, referee = evening.cluster, evening.front, evening.referee
        await evening.play_while(lambda: not referee.counts["sprint moves"], 3, most_players=3)

        # No file of Redis's may grow past this, which is a few moves away.
        cluster.redis.largest_file_bytes = evening.journal.size + 20_000
        cluster.redis.kill()
        await cluster.start_redis()
        with meanwhile(cluster.supervise()), meanwhile(evening.play_out()) as playing:
            # Redis exits when it cannot write, and does so again after each restart.
            await until(
                lambda: playing.done() or cluster.redis.log.read_text().count("Exiting") >= 3,
                "Redis has failed three times",
            )
            refused = front.statuses[503]
            await evening.tables[0].people[0].say("/stats", wait=False)
            await until(lambda: playing.done() or front.statuses[503] > refused, "a 503 comes")
            assert not playing.done(), playing.result()

            cluster.redis.largest_file_bytes = None
            await playing
