"""How a computer takes a seat in a game. `Game.computer` offers one.

Hosting asks for its `tasks` after every change. When a task has been listed for as long as its
pause, a worker asks it to `choose`. A task that led to a move and is still listed is taken up again
at once. One that led to none is passed, and an owed move that is passed counts as missed.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from random import Random
from typing import Any, ClassVar, Generic

from engine.game import ActionT, Owed, PrivateT, PublicT
from engine.table import Player

# Long enough to look like thought, and too short to be waited for.
PAUSE_MS = 2000


@dataclass(frozen=True, slots=True, kw_only=True)
class Sight(Generic[PublicT, PrivateT]):
    """All that a computer knows, which is what a person in its seat would."""

    player: Player
    view: PrivateT
    public: PublicT
    owed: tuple[Owed, ...]  # its own
    people: tuple[Player, ...]  # those who are here, and are no computers
    done: tuple[str, ...]  # the ids of the latest tasks for which it made a move


@dataclass(frozen=True, slots=True)
class Task:
    """Something to think about. For an owed move, its id is that of the move."""

    id: str
    pause_ms: int = PAUSE_MS
    # Who waits for the computer to understand a word of theirs, and is told if it passes.
    asker: Player | None = None
    word: str = ""


class Computer(ABC, Generic[ActionT, PublicT, PrivateT]):
    # What it chooses from `Game.choices` for somebody who plays alone.
    choices_alone: ClassVar[Mapping[str, str]] = {}

    def tasks(self, sight: Sight[PublicT, PrivateT]) -> tuple[Task, ...]:
        """This runs with every move, so it must be quick and load nothing."""
        return tuple(Task(move.id) for move in sight.owed[:1])

    @abstractmethod
    def choose(
        self, task: Task, sight: Sight[PublicT, PrivateT], language: str, dice: Random
    ) -> ActionT | None:
        """This runs in a process of its own, where it may load data and take its time."""


AnyComputer = Computer[Any, Any, Any]
