"""Tap to toast with few and with many open games, each in a Redis of its own."""

import asyncio
from contextlib import AsyncExitStack
from itertools import count, cycle, islice
from statistics import median

from bench.clones import long_games
from bench.crowd import Crowd
from bench.plan import Plan
from bench.processes import PATIENCE_S
from bench.report import section, table, target
from bench.rig import running_rig
from bench.taps import quieten, spread

BATCH = 100
# Far from the ids that the local Telegram gives out.
FIRST_CHAT_ID = 7_000_000_000
MOST_PLAYED = 18


async def scale(plan: Plan) -> str:
    played = min(plan.tables, MOST_PLAYED)
    async with AsyncExitStack() as exits:
        crowds, bytes_each = [], []
        for games in plan.open_games:
            rig = await exits.enter_async_context(running_rig(plan.disk))
            crowds.append(await Crowd.gather(rig, played))
            bytes_each.append(await fill(crowds[-1], games - played))
        quieten()
        pairs = [
            [await crowd.one_tap() * 1000 for crowd in crowds] for _ in range(plan.single_taps)
        ]
        for crowd in crowds:
            await crowd.refresh()
    few, many = zip(*pairs, strict=True)
    ratio = median(many) / median(few)
    rows = (
        (f"{plan.open_games[0]:,}", *spread(few), "1", ""),
        (
            f"{plan.open_games[1]:,}",
            *spread(many),
            f"{ratio:.2f}",
            target("at most 1.2", ratio <= 1.2),
        ),
    )
    return section(
        "Tap to toast with many open games",
        table(("Open games", "Median, ms", "p95, ms", "p99, ms", "Ratio", "Target"), rows),
        f"{plan.single_taps:,} taps each, in turn, in {played} games that are played. The others "
        "are copies of the long games among those, with their groups, profiles, outbox records and "
        f"timers. Each copy added {bytes_each[1] / 1000:.1f} KB to Redis's `used_memory`.",
    )


async def fill(crowd: Crowd, games: int) -> float:
    """Returns the bytes that each game took."""
    redis = crowd.rig.redis
    moulds, chat_ids = cycle(await long_games(crowd.rig, crowd.tables)), count(FIRST_CHAT_ID)
    before: int = (await redis.info("memory"))["used_memory"]
    for done in range(0, games, BATCH):
        async with redis.pipeline(transaction=False) as pipeline:
            for mould in islice(moulds, min(BATCH, games - done)):
                players = islice(chat_ids, len(mould.table.people))
                mould.cast(pipeline, [-next(chat_ids), *players])
            await pipeline.execute()
    # The filling sets off rewrites of the append-only file, which play does not.
    async with asyncio.timeout(PATIENCE_S):
        while (await redis.info("persistence"))["aof_rewrite_in_progress"]:
            await asyncio.sleep(0.1)
    after: int = (await redis.info("memory"))["used_memory"]
    return (after - before) / games
