"""How much each benchmark does."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True, kw_only=True)
class Plan:
    disk: Path
    tables: int = 45
    tappers: int = 100
    single_taps: int = 500
    connections: tuple[int, ...] = (2, 5, 16, 40)
    rounds: int = 2
    taps_a_round: int = 500
    open_games: tuple[int, int] = (1000, 10_000)
    backed_up_games: int = 100_000
    timers: int = 2000
    whole_games: int = 2
    paced_sprints: int = 3
    clues: int = 20
    endings: int = 100
    bursts: int = 5
    morning_games: int = 300
    sprints_at_once: int = 30
    sprints_on_pages: int = 100
    onlookers: int = 500
    guessing_s: float = 15

    @classmethod
    def quick(cls, disk: Path) -> "Plan":
        """Enough to show that all runs, and too little for a figure."""
        return cls(
            disk=disk,
            tables=9,
            tappers=10,
            single_taps=30,
            connections=(2, 40),
            rounds=1,
            taps_a_round=60,
            open_games=(20, 200),
            backed_up_games=500,
            timers=100,
            whole_games=1,
            paced_sprints=1,
            clues=2,
            endings=2,
            bursts=1,
            morning_games=40,
            sprints_at_once=3,
            sprints_on_pages=3,
            onlookers=5,
            guessing_s=0.3,
        )
