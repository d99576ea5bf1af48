"""What a bot process reports to Prometheus. No label holds an id, a name or a text."""

from itertools import accumulate

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, generate_latest
from prometheus_client.core import HistogramMetricFamily

from tgbot.store.health import Health
from tgbot.store.wakeups import LATENESS_BOUNDS_MS


class Metrics:
    def __init__(self) -> None:
        registry = self._registry = CollectorRegistry()
        self.updates = Counter(
            "yesnope_updates",
            "Updates, by kind and outcome",
            ["kind", "outcome"],
            registry=registry,
        )
        self.moves = Counter("yesnope_moves", "Moves stored, by game", ["game"], registry=registry)
        self.latency = Histogram(
            "yesnope_update_seconds",
            "From reading an update to having stored it",
            buckets=(0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5),
            registry=registry,
        )
        self.posts = Counter(
            "yesnope_posts",
            "Tries to deliver, by verdict; flood is a 429",
            ["verdict"],
            registry=registry,
        )
        self._depth = Gauge("yesnope_outbox_posts", "Posts not yet delivered", registry=registry)
        self._age = Gauge("yesnope_outbox_age_seconds", "Of the oldest post", registry=registry)
        self._overdue = Gauge("yesnope_timers_overdue", "By over a second", registry=registry)
        self._health: Health | None = None
        registry.register(self)

    def report(self, health: Health) -> bytes:
        self._health = health
        self._depth.set(health.posts)
        self._age.set(health.oldest_post_ms / 1000)
        self._overdue.set(health.overdue_timers)
        return generate_latest(self._registry)

    def collect(self) -> list[HistogramMetricFamily]:
        """The workers' histogram, which they keep in Redis since they serve no HTTP."""
        if self._health is None:
            return []
        bounds = [*(str(ms / 1000) for ms in LATENESS_BOUNDS_MS), "+Inf"]
        return [
            HistogramMetricFamily(
                "yesnope_timer_lateness_seconds",
                "From a timer's due time to its job, over all workers",
                buckets=list(zip(bounds, accumulate(self._health.lateness_counts), strict=True)),
                sum_value=self._health.lateness_sum_ms / 1000,
            )
        ]
