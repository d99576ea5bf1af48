"""Play while `yesnope backup` saves very many games, and the restore of what it saved."""

import asyncio
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from subprocess import DEVNULL

import psutil

from bench.crowd import MIX, Crowd
from bench.plan import Plan
from bench.report import section, table, target
from bench.rig import Rig, running_rig
from bench.scale import fill
from bench.taps import quieten
from engine.pacing import DAY_MS
from tgbot.launcher.child import PYTHON, environment_without_settings
from tgbot.launcher.private_redis import PrivateRedis
from tgbot.store import keys

PLAYED = 2 * len(MIX)
CONNECTIONS = 5
TAPS_A_ROUND = 100
MOST_WAIT_MS = 500
MOST_MEMORY_MB = 200
SAMPLE_S = 0.02


@dataclass
class Run:
    """One `yesnope` command."""

    seconds: float = 0
    peak_mb: float = 0


async def backup(plan: Plan) -> str:
    async with running_rig(plan.disk) as rig:
        crowd = await Crowd.gather(rig, min(plan.tables, PLAYED))
        await fill(crowd, plan.backed_up_games - len(crowd.tables))
        await _add_expiry_timers(rig)
        data_mb = (await rig.redis.info("memory"))["used_memory"] / 1e6
        key_count, timers = await rig.redis.dbsize(), await rig.redis.zcard(keys.WAKE)
        # A managed Redis keeps the administrator's commands, such as CLIENT PAUSE, to itself.
        await rig.redis.acl_setuser(
            "managed",
            True,
            passwords="+managed",
            categories=["+all", "-admin"],
            commands=["+client|tracking"],
            keys=["*"],
        )
        await rig.redis.config_set("latency-monitor-threshold", 1)
        url, file = PrivateRedis(rig.folder).url, rig.folder / "backup.gz"
        quieten()
        rows = [
            await _play_during(crowd, "None", None, file),
            await _play_during(crowd, "With all rights", url, file),
            await _play_during(
                crowd, "As if managed", f"{url}?username=managed&password=managed", file
            ),
        ]
        restore = await _yesnope(rig.folder, "restore", file, DATA_DIR=str(rig.folder / "new"))
        file_mb = file.stat().st_size / 1e6
    columns = (
        *(
            "Backup",
            "Seconds",
            "Taps",
            "Median wait, ms",
            "Worst, ms",
            "Redis's longest command or sync, ms",
            "503s",
        ),
        *("Its peak memory, MB", "Target"),
    )
    return section(
        "Play during a backup",
        table(columns, rows),
        f"{plan.backed_up_games:,} open games are {key_count:,} keys, {timers:,} timers and "
        f"{data_mb:,.0f} MB in Redis. {len(crowd.tables)} of them are played as fast as "
        f"{CONNECTIONS} connections can tap, and the rest are copies. The copies are alike, so "
        f"real games would not pack as small as this file's {file_mb:,.0f} MB. Restoring it took "
        f"{restore.seconds:.0f} s, and {restore.peak_mb:.0f} MB at the peak.",
    )


async def _add_expiry_timers(rig: Rig) -> None:
    """Every real person and group has one, which makes the timers by far the largest key."""
    at_ms = rig.now_ms + 400 * DAY_MS
    for kind in "user", "group":
        found = rig.redis.scan_iter(f"{keys.DOC}{kind}:*", 10_000)
        names = [key.removeprefix(keys.DOC.encode()) async for key in found]
        for start in range(0, len(names), 1000):
            timers = {name: at_ms + n for n, name in enumerate(names[start : start + 1000], start)}
            await rig.redis.zadd(keys.WAKE, timers, nx=True)


async def _play_during(crowd: Crowd, label: str, url: str | None, file: Path) -> tuple[object, ...]:
    """With no `url`, there is no backup, as the baseline."""
    rig, waits_s = crowd.rig, crowd.tally.waits_s
    waits_s.clear()
    errors = await rig.updates_deferred()
    await rig.redis.execute_command("LATENCY RESET")  # type: ignore[no-untyped-call]
    if url is None:
        await crowd.rush(5 * TAPS_A_ROUND, CONNECTIONS)
        run = None
    else:
        backing_up = asyncio.create_task(_yesnope(rig.folder, "backup", file, REDIS_URL=url))
        while not backing_up.done():
            await crowd.rush(TAPS_A_ROUND, CONNECTIONS)
            await crowd.refresh()
            quieten()
        run = backing_up.result()
    errors = await rig.updates_deferred() - errors
    worst_ms = max(waits_s) * 1000
    play = (
        f"{len(waits_s):,}",
        f"{median(waits_s) * 1000:.0f}",
        f"{worst_ms:.0f}",
        await _longest_stall(rig),
        errors,
    )
    if run is None:
        return (label, "", *play, "", "")
    is_met = worst_ms <= MOST_WAIT_MS and not errors and run.peak_mb < MOST_MEMORY_MB
    goal = target(f"at most {MOST_WAIT_MS} ms, no 503, under {MOST_MEMORY_MB} MB", is_met)
    return (label, f"{run.seconds:.0f}", *play, f"{run.peak_mb:.0f}", goal)


async def _longest_stall(rig: Rig) -> int:
    """By Redis's own watch, which tells a wait for Redis from a wait for a busy processor."""
    events = await rig.redis.execute_command("LATENCY LATEST")  # type: ignore[no-untyped-call]
    return max((int(event[3]) for event in events), default=0)


async def _yesnope(folder: Path, command: str, file: Path, **settings: str) -> Run:
    run, started_s = Run(), time.perf_counter()
    env = environment_without_settings() | settings
    with psutil.Popen(
        [*PYTHON, "tgbot", command, file], env=env, cwd=folder, stdout=DEVNULL
    ) as process:
        try:
            while process.poll() is None:
                with suppress(psutil.Error):
                    run.peak_mb = max(run.peak_mb, process.memory_info().rss / 1e6)
                await asyncio.sleep(SAMPLE_S)
        finally:
            if process.poll() is None:
                process.kill()
    if process.returncode:
        raise RuntimeError(f"yesnope {command} failed.")
    run.seconds = time.perf_counter() - started_s
    return run
