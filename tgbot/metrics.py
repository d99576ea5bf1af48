"""What a bot process reports to Prometheus. No label holds an id, a name or a text."""

from collections.abc import Collection, Iterator, Mapping
from itertools import accumulate

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, generate_latest
from prometheus_client.core import GaugeMetricFamily, HistogramMetricFamily, Metric

from tgbot.service.owners.figures import DAYS, Census
from tgbot.store.health import Health
from tgbot.store.wakeups import LATENESS_BOUNDS_MS


class Metrics:
    def __init__(self, games: Collection[str] = ()) -> None:
        self._games = games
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
        self._census: Census | None = None
        registry.register(self)

    def report(self, health: Health, census: Census | None = None) -> bytes:
        self._health, self._census = health, census
        self._depth.set(health.posts)
        self._age.set(health.oldest_post_ms / 1000)
        self._overdue.set(health.overdue_timers)
        return generate_latest(self._registry)

    def collect(self) -> Iterator[Metric]:
        if self._health:
            yield _lateness(self._health)
        if self._census:
            yield from _figures(self._census, self._games)


def _lateness(health: Health) -> Metric:
    """The workers' histogram, which they keep in Redis since they serve no HTTP."""
    bounds = [*(str(ms / 1000) for ms in LATENESS_BOUNDS_MS), "+Inf"]
    return HistogramMetricFamily(
        "yesnope_timer_lateness_seconds",
        "From a timer's due time to its job, over all workers",
        buckets=list(zip(bounds, accumulate(health.lateness_counts), strict=True)),
        sum_value=health.lateness_sum_ms / 1000,
    )


def _figures(census: Census, games: Collection[str]) -> Iterator[Metric]:
    def by_game(name: str, meaning: str, counts: Mapping[str, int]) -> Metric:
        family = GaugeMetricFamily(name, meaning, labels=["game"])
        for game in sorted({*games, *counts}):
            family.add_metric([game], counts.get(game, 0))
        return family

    lately = f"in the last {DAYS} days"
    for name, meaning, count in (
        ("people", "People who are known", census.people),
        ("people_playing", "People in a game", census.people_playing),
        ("people_30d", f"People who used the bot {lately}", census.people_active),
        ("groups", "Groups that have the bot", census.groups),
        ("groups_playing", "Groups with a game", census.groups_playing),
        ("groups_30d", f"Groups that used the bot {lately}", census.groups_active),
        ("lobbies", "Open lobbies", census.lobbies),
    ):
        yield GaugeMetricFamily(f"yesnope_{name}", meaning, count)
    yield by_game("yesnope_games", "Games being played", census.playing)
    yield by_game("yesnope_games_started_30d", f"Games started {lately}", census.started)
    yield by_game("yesnope_games_finished_30d", f"Games finished {lately}", census.finished)
