"""The interface that every game implements.

A game is a set of pure functions over a frozen state that survives JSON. Chance comes from the
seed in the state. `now_ms` is game time: it stands still in a pause or an outage, so the rules need
know of neither.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum
from random import Random
from typing import ClassVar, Generic, TypeVar

from msgspec import Struct

from engine.pacing import Pace
from engine.table import Player, Presence, Table

StateT = TypeVar("StateT")
ActionT = TypeVar("ActionT")
PublicT = TypeVar("PublicT")
PrivateT = TypeVar("PrivateT")

# A deck holds ids, and the text of a group's own cards behind this mark.
OWN_CARD = "own:"


class Action(Struct, frozen=True, array_like=True):
    """Something a player does. Each kind has a short `tag`, which buttons carry for ever."""


class Refusal(Enum):
    """Why an action is not allowed. Each game subclasses this with its own reasons."""


class Event(Struct, frozen=True, kw_only=True):
    """Something that happened and deserves a message of its own."""

    to: Player | None  # None is the group


@dataclass(frozen=True, slots=True)
class Step(Generic[StateT]):
    state: StateT
    events: tuple[Event, ...] = ()


class Owed(Struct, frozen=True):
    """A move that the game waits for. Its id lasts while it is owed, and is unique in the game."""

    id: str
    player: Player
    kind: str


class Alarm(Struct, frozen=True):
    """Something that happens by itself."""

    id: str
    at_ms: int


class Setup(Struct, frozen=True, kw_only=True):
    players: tuple[Player, ...]
    pace: Pace
    # What the lobby chose from `Game.choices`. A key that nobody chose is absent.
    choices: Mapping[str, str]
    # Who claimed the first move in the lobby.
    first: Player | None
    # In the order in which to draw: what this group has not seen comes first.
    deck: tuple[str, ...]
    seed: int


class Outcome(Struct, frozen=True, kw_only=True):
    scores: Mapping[Player, int]  # of all who played
    winners: tuple[Player, ...] = ()
    team_score: int | None = None
    # Play never began, and the lobby returns.
    called_off: bool = False
    # False where the score cannot be set beside others, as when the clock was stopped early.
    for_the_record: bool = True


def chance(seed: int, *occasion: object) -> Random:
    """Dice for one occasion. The same seed and occasion always roll the same."""
    return Random(repr((seed, *occasion)))


class Game(ABC, Generic[StateT, ActionT, PublicT, PrivateT]):
    key: ClassVar[str]  # stored, and the command that opens a lobby
    min_players: ClassVar[int]
    max_players: ClassVar[int]
    # Played against one clock by people who are all present: it has no pace and no pause, can be
    # scheduled, takes all typed text, and may run beside a long game.
    timed: ClassVar[bool] = False
    choices: ClassVar[Mapping[str, tuple[str, ...]]] = {}
    # Games that name the same deck share the group's memory of what has come up.
    deck_name: ClassVar[str]
    takes_own_cards: ClassVar[bool] = False
    state_type: type[StateT]

    @abstractmethod
    def deck(self, bold: bool) -> tuple[str, ...]:
        """The ids of everything that can be drawn."""

    @abstractmethod
    def drawn(self, state: StateT) -> tuple[str, ...]:
        """The start of the setup's deck, as far as it has come up or is set aside to."""

    @abstractmethod
    def waits(self, players: int, pace: Pace, choices: Mapping[str, str]) -> int:
        """About how many times, one after another, a game waits for somebody."""

    @abstractmethod
    def start(self, setup: Setup, now_ms: int) -> Step[StateT]: ...

    @abstractmethod
    def table(self, state: StateT) -> Table: ...

    @abstractmethod
    def apply(
        self, state: StateT, player: Player, action: ActionT, now_ms: int
    ) -> Step[StateT] | Refusal:
        """The player is seated and here. Nothing else about the action can be trusted."""

    @abstractmethod
    def owed(self, state: StateT) -> tuple[Owed, ...]:
        """Only players who are here owe moves."""

    @abstractmethod
    def miss(self, state: StateT, move: Owed, now_ms: int) -> Step[StateT]:
        """Play the default for an owed move whose time is up."""

    @abstractmethod
    def alarms(self, state: StateT) -> tuple[Alarm, ...]: ...

    @abstractmethod
    def ring(self, state: StateT, alarm: Alarm, now_ms: int) -> Step[StateT]:
        """Carry out an alarm that is due. It may be late."""

    @abstractmethod
    def set_presence(
        self, state: StateT, player: Player, presence: Presence, now_ms: int
    ) -> Step[StateT]:
        """Somebody joins, returns, goes away or leaves. The caller keeps to `max_players`."""

    @abstractmethod
    def stalled(self, state: StateT) -> bool:
        """Too few are here to go on. Nothing is owed until `set_presence` brings somebody."""

    @abstractmethod
    def stop(self, state: StateT, now_ms: int) -> Step[StateT]:
        """End at once, with the present scores."""

    @abstractmethod
    def outcome(self, state: StateT) -> Outcome | None:
        """None until the game is over. After that nothing is owed and no alarm is set."""

    def lingers(self, state: StateT) -> bool:
        """The game is over, but somebody may still do something that changes no score."""
        return False

    @abstractmethod
    def public_view(self, state: StateT) -> PublicT:
        """A frozen struct with no field that could hold a secret."""

    @abstractmethod
    def private_view(self, state: StateT, player: Player) -> PrivateT:
        """A frozen struct of what one player's chat shows. It is redrawn whenever it differs."""
