"""The product beside the baseline: tap to toast, and taps a second."""

import gc
import time
from collections import Counter
from dataclasses import dataclass, field
from statistics import median

from bench.crowd import MIX, MOST_BACKLOG, SIZES, BaselineCrowd, Crowd, Tally, baseline_crowd
from bench.plan import Plan
from bench.processes import cpu_us
from bench.report import percentile, section, table, target
from bench.rig import running_rig
from bench.table import TITLES

BASELINE_PEOPLE = 200
WARM_UP_TAPS = 200
ROLES = ("bot", "worker", "Redis", "Telegram")


@dataclass
class Rate:
    """All rounds of one bot at one number of connections."""

    taps: int = 0
    seconds: float = 0
    cpu_us: Counter[str] = field(default_factory=Counter)

    async def measure(self, crowd: Crowd | BaselineCrowd, taps: int, connections: int) -> None:
        quieten()
        used, started_s = cpu_us(), time.perf_counter()
        self.taps += await crowd.rush(taps, connections)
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
    async with running_rig(plan.disk) as rig:
        product = await Crowd.gather(rig, plan.tables)
        async with baseline_crowd(rig.folder, BASELINE_PEOPLE, product.tally.mean_size) as baseline:
            await baseline.rush(WARM_UP_TAPS, 2)
            size, product.tally = product.tally.mean_size, Tally()
            quieten()
            pairs = [
                (await product.one_tap() * 1000, await baseline.one_tap() * 1000)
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
        "Tap to toast",
        table(("Bot", "Median, ms", "p95, ms", "p99, ms", "Median to baseline", "Target"), rows),
        f"{plan.single_taps:,} taps each, in turn. Each waits until the last one's posts are out.",
        _mix(product, size),
    )


async def throughput(plan: Plan) -> str:
    rates = {connections: (Rate(), Rate()) for connections in plan.connections}
    async with running_rig(plan.disk) as rig:
        product = await Crowd.gather(rig, plan.tables)
        async with baseline_crowd(rig.folder, BASELINE_PEOPLE, product.tally.mean_size) as baseline:
            await baseline.rush(WARM_UP_TAPS, 2)
            size, product.tally = product.tally.mean_size, Tally()
            for _ in range(plan.rounds):
                for connections, (ours, theirs) in rates.items():
                    await ours.measure(product, plan.taps_a_round, connections)
                    await product.refresh()
                    await theirs.measure(baseline, plan.taps_a_round, connections)
    best = [max(rate.a_second for rate in each) for each in zip(*rates.values(), strict=True)]
    ratio = best[0] / best[1]
    summary = (*(f"{rate:.0f}" for rate in best), f"{ratio:.2f}", target("at least 2", ratio >= 2))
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
        "Taps a second",
        table(("Product's best", "Baseline's best", "Ratio", "Target"), [summary]),
        table(columns, rows),
        f"Each cell is {plan.rounds} × {plan.taps_a_round:,} taps, with the bots in turn. "
        "A connection sends its next tap when it has its toast. A round's time runs until its last "
        "edit is out and, for the product, its last reveal. Taps were held back while over "
        f"{MOST_BACKLOG} chats waited for a post; the peak was {product.tally.peak_backlog}. "
        "Telegram is the one process that serves the Bot API and makes the load.",
        _mix(product, size),
    )


def spread(times_ms: tuple[float, ...]) -> tuple[str, ...]:
    points = (median(times_ms), percentile(times_ms, 95), percentile(times_ms, 99))
    return tuple(f"{point:.2f}" for point in points)


def _mix(crowd: Crowd, size: tuple[int, int]) -> str:
    tally, taps = crowd.tally, crowd.tally.taps.total()
    games = ", ".join(f"{count} {TITLES[game]}" for game, count in Counter(MIX).items())
    kinds = ", ".join(f"{kind} {count / taps:.0%}" for kind, count in tally.taps.most_common())
    return (
        f"The product played {len(crowd.tables)} games of {min(SIZES)} to {max(SIZES)} players "
        f"(of every {len(MIX)}: {games}). Its {taps:,} accepted taps were: {kinds}. For each it "
        f"made {tally.edits / taps:.2f} edits and {tally.sends / taps:.2f} sends. It also took "
        f"{tally.typed:,} typed texts and refused {tally.refused} taps on prompts that were out of "
        "date; neither are counted as taps. For each tap the baseline edited one message of the "
        f"product's mean size: {size[0]} characters and {size[1]} buttons."
    )
