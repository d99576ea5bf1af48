"""Figures as Markdown, and the machine that they were taken on."""

import os
import platform
import subprocess
import tempfile
import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from importlib.metadata import version
from math import ceil
from pathlib import Path
from statistics import median

import psutil

from tgbot.launcher.redis_program import find_or_install

SYNCS = 300


def table(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = (columns, ["---"] * len(columns), *rows)
    return "\n".join(f"| {' | '.join(map(str, cells))} |" for cells in lines)


def section(title: str, *parts: str) -> str:
    return "\n\n".join((f"## {title}", *parts)) + "\n"


def target(text: str, is_met: bool) -> str:
    return f"{text}: {'met' if is_met else '**missed**'}"


def percentile(values: Iterable[float], percent: float) -> float:
    """By nearest rank, so it is always a value that was measured."""
    ranked = sorted(values)
    return ranked[max(1, ceil(len(ranked) * percent / 100)) - 1]


def machine(disk: Path) -> str:
    redis = subprocess.check_output([find_or_install(), "--version"], text=True)
    syncs_ms = _sync_times_ms(disk)
    rows = (
        ("Processor", f"{_processor()}, {os.cpu_count()} cores for all processes"),
        ("Memory", f"{psutil.virtual_memory().total / 2**30:.0f} GB"),
        ("System", f"{platform.system()} {platform.release()}"),
        ("Load average at the start", f"{os.getloadavg()[0]:.2f}"),
        ("Python", platform.python_version()),
        ("python-telegram-bot", version("python-telegram-bot")),
        ("Redis", f"{redis.partition(' sha=')[0]}, `appendfsync always`"),
        (
            "Disk sync",
            f"{median(syncs_ms):.2f} ms median, {percentile(syncs_ms, 99):.2f} ms p99 "
            f"({_file_system(disk)}, {SYNCS} appends of 4 KB)",
        ),
    )
    return section("Machine", table(("Part", "Is"), rows))


def _sync_times_ms(disk: Path) -> list[float]:
    sync = getattr(os, "fdatasync", os.fsync)  # As Redis chooses.
    times_ms = []
    with tempfile.TemporaryFile(dir=disk, buffering=0) as file:
        for _ in range(SYNCS):
            file.write(os.urandom(4096))
            started_s = time.perf_counter()
            sync(file.fileno())
            times_ms.append((time.perf_counter() - started_s) * 1000)
    return times_ms


def _file_system(folder: Path) -> str:
    mounts = [m for m in psutil.disk_partitions(all=True) if folder.is_relative_to(m.mountpoint)]
    return max(mounts, key=lambda mount: len(mount.mountpoint)).fstype if mounts else "unknown"


def _processor() -> str:
    with suppress(OSError):
        for line in Path("/proc/cpuinfo").read_text().splitlines():
            if line.startswith("model name"):
                return line.partition(":")[2].strip()
    return platform.processor() or platform.machine()
