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
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from msgspec import Struct

from engine.pacing import Pace
from engine.table import Player, Presence, Table

if TYPE_CHECKING:
    from engine.computer import Computer
    from engine.crowd import CrowdRules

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
    # Those of the players who are computers.
    computers: tuple[Player, ...] = ()


class Outcome(Struct, frozen=True, kw_only=True):
    scores: Mapping[Player, int]  # of all who played
    winners: tuple[Player, ...] = ()
    team_score: int | None = None
    # Play never began, and the lobby returns.
    called_off: bool = False
    # False where the score cannot be set beside others, as when the clock was stopped early.
    for_the_record: bool = True


class Cue(Struct, frozen=True):
    """Something that all players must have been shown before their shared clock may run."""

    name: str
    # For how long play will then take a good share of the bot's flood budget.
    busy_ms: int = 0


@dataclass(frozen=True, slots=True, kw_only=True)
class Policies:
    """How a game is hosted. The defaults are those of a long game, played move by move."""

    # Everybody plays at once against one clock. There is no pace to choose, no pause and no skip.
    one_clock: bool = False
    # While it runs, all that its players type in private is meant for it.
    takes_all_text: bool = False
    # It may run beside a long game in the same group or topic.
    quick: bool = False
    # Its players share one score, and the records keep the best and not the wins.
    team: bool = False
    # Whatever others do to a player's prompts comes with an event from `Game.news`. Their chat is
    # then drawn for their news and their own moves, and not for every change of their view.
    tells_news: bool = False


def chance(seed: int, *occasion: object) -> Random:
    """Dice for one occasion. The same seed and occasion always roll the same."""
    return Random(repr((seed, *occasion)))


_NO_POLICIES = Policies()
_ALL_POLICIES = Policies(one_clock=True, takes_all_text=True, quick=True, team=True)


class Game(ABC, Generic[StateT, ActionT, PublicT, PrivateT]):
    """A game must implement the abstract methods. The others have defaults."""

    key: ClassVar[str]  # stored, and the command that opens a lobby
    min_players: ClassVar[int]
    max_players: ClassVar[int]
    # The released way to ask for all of the `policies` at once.
    timed: ClassVar[bool] = False
    choices: ClassVar[Mapping[str, tuple[str, ...]]] = {}
    # Games that name the same deck share the group's memory of what has come up.
    deck_name: ClassVar[str] = ""
    takes_own_cards: ClassVar[bool] = False
    state_type: type[StateT]

    @property
    def policies(self) -> Policies:
        return _ALL_POLICIES if self.timed else _NO_POLICIES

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
    def set_presence(
        self, state: StateT, player: Player, presence: Presence, now_ms: int
    ) -> Step[StateT]:
        """Somebody joins, returns, goes away or leaves. The caller keeps to `max_players`."""

    @abstractmethod
    def stop(self, state: StateT, now_ms: int) -> Step[StateT]:
        """End at once, with the present scores."""

    @abstractmethod
    def outcome(self, state: StateT) -> Outcome | None:
        """None until the game is over. After that nothing is owed and no alarm is set."""

    @abstractmethod
    def public_view(self, state: StateT) -> PublicT:
        """A frozen struct with no field that could hold a secret."""

    @abstractmethod
    def private_view(self, state: StateT, player: Player) -> PrivateT:
        """A frozen struct of what one player's chat shows. It is redrawn whenever it differs."""

    def deck(self, bold: bool) -> tuple[str, ...]:
        """The ids of everything that can be drawn."""
        return ()

    def drawn(self, state: StateT) -> tuple[str, ...]:
        """The start of the setup's deck, as far as it has come up or is set aside to."""
        return ()

    def waits(self, players: int, pace: Pace, choices: Mapping[str, str]) -> int:
        """About how many times, one after another, a game waits for somebody."""
        return players

    def alarms(self, state: StateT) -> tuple[Alarm, ...]:
        return ()

    def ring(self, state: StateT, alarm: Alarm, now_ms: int) -> Step[StateT]:
        """Carry out an alarm that is due. It may be late."""
        return Step(state)

    def stalled(self, state: StateT) -> bool:
        """Too few are here to go on. Nothing is owed until `set_presence` brings somebody."""
        return False

    def lingers(self, state: StateT) -> bool:
        """The game is over, but somebody may still do something that changes no score."""
        return False

    def cue(self, state: StateT) -> Cue | None:
        """For a game against one clock. Game time waits for each new cue to be delivered."""
        return None

    def news(self, before: StateT, after: StateT) -> tuple[Event, ...]:
        """What a step did, as events for those who should be told."""
        return ()

    def computer(self) -> "Computer[ActionT, PublicT, PrivateT] | None":
        """How a computer plays this game. With None, its lobby offers no computer."""
        return None

    def crowd(self) -> "CrowdRules[StateT, ActionT] | None":
        """How the rest of the group guesses along, if it can."""
        return None

    def performances(self, state: StateT) -> Mapping[str, Player]:
        """What can be applauded, each under a short id, with the player who may not applaud it."""
        return {}

    def is_private(self, action: ActionT) -> bool:
        """Unless it settles an owed move, this action changes no view but its player's own.

        Hosting then spares itself a look at the other views.
        """
        return False


AnyGame = Game[Any, Any, Any, Any]
