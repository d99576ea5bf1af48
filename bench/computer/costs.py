"""The time of a move, and what a worker weighs once it has played in every language."""

import importlib
import time
from collections.abc import Callable
from functools import partial
from importlib.resources import files
from pathlib import Path
from random import Random

import psutil

from bench.computer.cases import random_board
from bench.report import percentile, section, table, target
from engine.yesss.computer import give_clue, guess
from engine.yesss.computer.speaker import ideas
from engine.yesss.computer.tables import associations, languages
from engine.yesss.objects import object_ids
from engine.yesss.pairs import ALL_PAIRS

MOVE_MS = 50
WORKER_MB = 250
DATA_MB = 30


def costs(boards: int) -> str:
    """Call it before any other move of this process. Each move is timed on a board not yet seen."""
    importlib.import_module("workers.cli")
    importlib.import_module("workers.jobs")
    before_mb, dice = _resident_mb(), Random(0)
    first_ms = _time_ms(partial(guess, "water", random_board(dice), "en"))
    times_ms: dict[str, list[float]] = {}
    for language in languages() * boards:
        word = dice.choice(list(associations(dice.choice(object_ids()), language)))
        moves: dict[str, Callable[..., object]] = {
            "Guess": partial(guess, word),
            "Guess a misspelt word": partial(guess, word + word[-1]),
            "Give a clue": partial(give_clue, dice.choice(ALL_PAIRS)),
            "Weigh all 21 pairs, in a sprint": partial(ideas, ALL_PAIRS),
        }
        for name, move in moves.items():
            timed = partial(move, random_board(dice), language)
            times_ms.setdefault(name, []).append(_time_ms(timed))
    rows = [
        (name, f"{percentile(ms, 50):.0f} ms median, {p99:.0f} ms p99", _under(p99, MOVE_MS, "ms"))
        for name, ms in times_ms.items()
        for p99 in [percentile(ms, 99)]
    ]
    worker_mb, data_mb = _resident_mb(), _data_mb()
    rows += [
        ("A process's first move, which loads the data", f"{first_ms:.0f} ms", ""),
        (
            "A worker's memory",
            f"{worker_mb:.0f} MB, from {before_mb:.0f} MB before the first move",
            _under(worker_mb, WORKER_MB, "MB"),
        ),
        ("Tables and vectors", f"{data_mb:.1f} MB", _under(data_mb, DATA_MB, "MB")),
    ]
    return section("Costs", table(("What", "Measured", "Target"), rows))


def _under(value: float, limit: int, unit: str) -> str:
    return target(f"under {limit} {unit}", value < limit)


def _time_ms(move: Callable[[], object]) -> float:
    """Processor time. A move waits for nothing, so only the machine's other work is left out."""
    started_s = time.process_time()
    move()
    return (time.process_time() - started_s) * 1000


def _resident_mb() -> float:
    return psutil.Process().memory_info().rss / 1e6


def _data_mb() -> float:
    package = Path(str(files("engine.yesss.computer")))
    paths = (
        path for name in ("associations", "unsaid", "vectors") for path in package.glob(f"{name}/*")
    )
    return sum(path.stat().st_size for path in paths) / 1e6
