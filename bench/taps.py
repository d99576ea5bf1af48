"""The product beside the baseline: tap to toast, and taps a second."""

import gc
import time
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from statistics import median

from bench.crowd import Crowd
from bench.plan import Plan
from bench.processes import cpu_us
from bench.report import percentile, section, table, target
from bench.rig import Rig, running_rig
from bench.tappers import Markers, Tappers, baseline

# Players' taps cause several posts each, while the baseline's cause one. The second load gives the
# product the baseline's work for Telegram, on top of storing the move.
LOADS: dict[str, Callable[[Rig, Plan], Awaitable[Crowd | Markers]]] = {
    "whole games": lambda rig, plan: Crowd.gather(rig, plan.tables),
    "one edit a tap": lambda rig, plan: Markers.gather(rig, plan.tappers),
}
# Taps a second, to the baseline's.
LEAST_RATIOS = {"whole games": 1.2, "one edit a tap": 2.5}
ROLES = ("bot", "worker", "Redis", "Telegram")


@dataclass
class Rate:
    """All rounds of one bot at one number of connections."""

    taps: int = 0
    seconds: float = 0
    cpu_us: Counter[str] = field(default_factory=Counter)

    async def measure(self, crowd: Crowd | Tappers, taps: int, connections: int) -> None:
        quieten()
        used, started_s = cpu_us(), time.perf_counter()
        self.taps += await crowd.rush(taps, connections)
        await crowd.drain()
        self.seconds += time.perf_counter() - started_s
        self.cpu_us += cpu_us() - used

    @property
    def a_second(self) -> float:
        return self.taps / self.seconds

    def cpu_ms(self, role: str) -> str:
        return f"{self.cpu_us[role] / 1000 / self.taps:.2f}"


def quieten() -> None:
    """Keep this process's garbage collector from pausing in the middle of a measurement."""
    gc.collect()
    gc.freeze()


async def latency(plan: Plan) -> str:
    return "\n".join([await _latency(plan, load) for load in LOADS])


async def throughput(plan: Plan) -> str:
    return "\n".join([await _throughput(plan, load) for load in LOADS])


@asynccontextmanager
async def _contest(plan: Plan, load: str) -> AsyncIterator[tuple[Crowd | Markers, Tappers]]:
    async with running_rig(plan.disk) as rig:
        product = await LOADS[load](rig, plan)
        async with baseline(rig.folder, plan.tappers, product.message_size) as tappers:
            yield product, tappers


async def _latency(plan: Plan, load: str) -> str:
    async with _contest(plan, load) as (product, tappers):
        quieten()
        pairs = [
            (await product.one_tap() * 1000, await tappers.one_tap() * 1000)
            for _ in range(plan.single_taps)
        ]
        await product.refresh()
    ours, theirs = zip(*pairs, strict=True)
    ratio = median(ours) / median(theirs)
    rows = (
        ("Product", *spread(ours), f"{ratio:.2f}", target("at most 1.0", ratio <= 1)),
        ("Baseline", *spread(theirs), "1", ""),
    )
    return section(
        f"Tap to toast: {load}",
        table(("Bot", "Median, ms", "p95, ms", "p99, ms", "Median to baseline", "Target"), rows),
        f"{plan.single_taps:,} taps each, in turn. Each waits until the last one's posts are out.",
        _describe(product),
    )


async def _throughput(plan: Plan, load: str) -> str:
    rates = {connections: (Rate(), Rate()) for connections in plan.connections}
    async with _contest(plan, load) as (product, tappers):
        for _ in range(plan.rounds):
            for connections, (ours, theirs) in rates.items():
                await ours.measure(product, plan.taps_a_round, connections)
                await product.refresh()
                await theirs.measure(tappers, plan.taps_a_round, connections)
    best = [max(rate.a_second for rate in each) for each in zip(*rates.values(), strict=True)]
    ratio = best[0] / best[1]
    verdict = target(f"at least {LEAST_RATIOS[load]}", ratio >= LEAST_RATIOS[load])
    summary = (*(f"{rate:.0f}" for rate in best), f"{ratio:.2f}", verdict)
    rows = (
        (
            connections,
            f"{ours.a_second:.0f}",
            " / ".join(map(ours.cpu_ms, ROLES)),
            f"{theirs.a_second:.0f}",
            " / ".join(map(theirs.cpu_ms, ("baseline", "Telegram"))),
        )
        for connections, (ours, theirs) in rates.items()
    )
    columns = (
        *("Connections", "Product", f"CPU ms a tap: {' / '.join(ROLES)}"),
        *("Baseline", "CPU ms a tap: bot / Telegram"),
    )
    return section(
        f"Taps a second: {load}",
        table(("Product's best", "Baseline's best", "Ratio", "Target"), [summary]),
        table(columns, rows),
        f"Each cell is {plan.rounds} × {plan.taps_a_round:,} taps, with the bots in turn. "
        "A connection sends its next tap when it has its toast. A round's time runs until all that "
        "its taps set off is delivered, with the reveals and the merged edits of the tables, whose "
        "waits are skipped. Telegram is the one process that serves the Bot API and makes the "
        "load.",
        _describe(product),
    )


def _describe(product: Crowd | Markers) -> str:
    characters, buttons = product.message_size
    return (
        f"{product.describe()} For each tap the baseline edited one message of the product's mean "
        f"size: {characters} characters and {buttons} buttons."
    )


def spread(times_ms: tuple[float, ...]) -> tuple[str, ...]:
    points = (median(times_ms), percentile(times_ms, 95), percentile(times_ms, 99))
    return tuple(f"{point:.2f}" for point in points)
