"""How people with no part in a game guess along. Nothing that they do changes its state."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Generic

from msgspec import Struct

from engine.game import ActionT, Refusal, StateT
from engine.table import Player

Answer = tuple[int, ...]


class Guess(Struct, frozen=True, omit_defaults=True):
    """What one onlooker has made of one riddle. It does not tell whether they are right."""

    answer: Answer = ()
    # The start of another answer, and when they last changed that. Both are unset by an answer.
    begun: Answer = ()
    begun_ms: int | None = None


class Count(Struct, frozen=True, array_like=True):
    guessed: int = 0
    found: int = 0


class Report(Struct, frozen=True):
    """All that anybody may be shown of a crowd."""

    # For the riddles that are closed.
    counts: Mapping[str, Count] = {}
    # Once the game is over: the names of those who found the most, and how many that was.
    best: tuple[str, ...] = ()
    most_found: int = 0


class CrowdRules(ABC, Generic[StateT, ActionT]):
    @abstractmethod
    def riddles(self, state: StateT) -> Mapping[str, Answer]:
        """What can be guessed now, each under a short id, with a solution that never changes."""

    @abstractmethod
    def is_move(self, state: StateT, player: Player, action: ActionT) -> bool:
        """For this seated player, the action is a move in the game and no guess."""

    @abstractmethod
    def guess(
        self,
        state: StateT,
        player: Player | None,
        action: ActionT,
        guesses: Mapping[str, Guess],
        now_ms: int,
    ) -> tuple[str, Guess] | Refusal:
        """The riddle that the action is about, and the guess after it.

        `player` is set for somebody who has or had a seat. The outcome must not depend on a secret.
        """
