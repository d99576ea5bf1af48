"""What the owners are shown, as plain values."""

from collections import Counter
from dataclasses import dataclass
from enum import Enum, auto

# Days are UTC's, and today is one of them.
DAYS = 30


@dataclass(frozen=True, slots=True)
class Census:
    people: int
    people_playing: int
    groups: int
    groups_playing: int
    lobbies: int
    # By game, as `started` and `finished` are.
    playing: Counter[str]
    # The rest are of the last DAYS days.
    people_active: int
    groups_active: int
    started: Counter[str]
    finished: Counter[str]


class GroupState(Enum):
    WAITING = auto()
    SERVED = auto()
    GONE = auto()


@dataclass(frozen=True, slots=True)
class GroupFacts:
    id: str
    title: str
    state: GroupState
    # Lobbies and running games.
    open_games: int
    # People who have finished a game there.
    players: int
