"""Where the bot process spends its time under the load of the throughput benchmark."""

import asyncio
import io
import pstats
import shutil
import signal
from pathlib import Path

from bench.plan import Plan
from bench.processes import PATIENCE_S, children
from bench.product import PROFILE
from bench.report import section
from bench.rig import running_rig
from bench.taps import LOADS

CONNECTIONS = 16
LINES = 45


async def profile(plan: Plan, load: str, output: Path | None) -> str:
    async with running_rig(plan.disk) as rig:
        crowd = await LOADS[load](rig, plan)
        bot, saved = dict(children())["bot"], rig.folder / PROFILE
        bot.send_signal(signal.SIGUSR1)
        taps = await crowd.rush(plan.taps_a_round, CONNECTIONS)
        bot.send_signal(signal.SIGUSR2)
        async with asyncio.timeout(PATIENCE_S):
            while not saved.exists():
                await asyncio.sleep(0.05)
        if output:
            shutil.copy(saved, output)
        text = io.StringIO()
        stats = pstats.Stats(str(saved), stream=text).strip_dirs()
    stats.sort_stats("cumulative").print_stats(LINES).sort_stats("tottime").print_stats(LINES)
    return section(
        f"Profile of the bot process: {load}",
        f"{taps:,} taps on {CONNECTIONS} connections, by cProfile. It slows Python code, "
        "and does not see the threads that draw boards.",
        f"```\n{text.getvalue().strip()}\n```",
    )
