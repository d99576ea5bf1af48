"""The state of a competition.

A game is a number of turns. In a turn each player starts one proposition, and all of them go
through these steps side by side:

1. The selector picks one of three pair tokens for a neighbour, the speaker.
2. The speaker says one word, or returns the pair to its sender, which swaps the two roles.
3. Everybody else votes.
4. The pair is revealed and brains are given.

The turn is over when every proposition has its reveal. Its words stay open to a foul until the
turn after it is over too, so the state holds two turns.
"""

from collections.abc import Mapping
from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace

from engine.table import Player, Table
from engine.yesss.pairs import NUMBERS, Pair


class Ending(StrEnum):
    VOTED = "voted"
    NO_WORD = "no_word"
    NO_SPEAKER = "no_speaker"
    NO_VOTER = "no_voter"
    FOUL = "foul"
    STOPPED = "stopped"


class Reveal(Struct, frozen=True, omit_defaults=True):
    """How a proposition ended. All of it is public."""

    ending: Ending
    pair: Pair | None  # None if it ended with no pair to show
    votes: Mapping[Player, Pair] = {}
    abstained: tuple[Player, ...] = ()
    gains: Mapping[Player, int] = {}
    taken_back: Mapping[Player, int] = {}

    @property
    def right(self) -> tuple[Player, ...]:
        return tuple(voter for voter, vote in self.votes.items() if vote == self.pair)


class Finger(Struct, frozen=True, array_like=True):
    """The first of the two taps that make a vote. With no number, it was taken back."""

    number: int | None
    at_ms: int


class Proposition(Struct, frozen=True, kw_only=True, omit_defaults=True):
    turn: int
    index: int
    selector: Player
    speaker: Player
    tokens: tuple[Pair, ...] = ()
    pair: Pair | None = None
    at_random: bool = False
    returned: bool = False
    # Its sender was away or gone when the word was said, so it could not be returned.
    sender_absent: bool = False
    word: str | None = None
    # How many words of its turn were said before it.
    said: int = 0
    voters: tuple[Player, ...] = ()
    fingers: Mapping[Player, Finger] = {}
    votes: Mapping[Player, Pair] = {}
    last_vote_ms: int = 0
    abstained: tuple[Player, ...] = ()
    fouls: tuple[Player, ...] = ()
    reveal: Reveal | None = None

    @property
    def sender(self) -> Player:
        """Who was dealt the tokens."""
        return self.speaker if self.returned else self.selector

    @property
    def undecided(self) -> tuple[Player, ...]:
        return tuple(v for v in self.voters if v not in self.votes and v not in self.abstained)


class SeatResult(StrEnum):
    MOVED = "moved"
    NO_BRAIN = "no_brain"
    NO_CHANGE = "no_change"


class SeatChange(Struct, frozen=True):
    player: Player
    left_of: Player
    result: SeatResult | None = None  # until the turn is over


class Topic(StrEnum):
    SEAT = "seat"
    FOUL = "foul"


class Menu(Struct, frozen=True):
    """The latest question that a player asked for: which seat, or which word."""

    topic: Topic
    serial: int
    answered: bool = False
    opened_ms: int = 0


class Turn(Struct, frozen=True, kw_only=True, omit_defaults=True):
    number: int  # from 1
    leftwards: bool
    # In the order in which pairs pass. A leaver is struck out, and a newcomer waits for the next.
    players: tuple[Player, ...]
    propositions: tuple[Proposition, ...]
    seat_changes: tuple[SeatChange, ...] = ()
    menus: Mapping[Player, Menu] = {}
    closing_scores: Mapping[Player, int] = {}
    over: bool = False

    @property
    def unrevealed(self) -> tuple[Proposition, ...]:
        return tuple(p for p in self.propositions if p.reveal is None)

    @property
    def face_up(self) -> tuple[Pair, ...]:
        return tuple(p.reveal.pair for p in self.propositions if p.reveal and p.reveal.pair)


class Feat(StrEnum):
    CLEAREST_WORD = "clearest_word"
    HARDEST_PAIR = "hardest_pair"
    BEST_COMEBACK = "best_comeback"


class Highlight(Struct, frozen=True, kw_only=True):
    feat: Feat
    player: Player
    objects: tuple[str, ...]
    pair: Pair
    word: str
    count: int  # the votes that make the feat
    votes: int


class State(Struct, frozen=True, kw_only=True):
    table: Table
    seed: int
    # Seven for each turn of the game.
    objects: tuple[str, ...]
    turn: Turn
    previous: Turn | None = None
    # The highlights of the turns before `previous`.
    highlights: tuple[Highlight, ...] = ()
    # They never call a foul, and so do not count towards one.
    computers: tuple[Player, ...] = ()
    over: bool = False

    @property
    def turns(self) -> int:
        return len(self.objects) // len(NUMBERS)

    @property
    def propositions(self) -> tuple[Proposition, ...]:
        """Those of the previous turn, then those of this one."""
        return (self.previous.propositions if self.previous else ()) + self.turn.propositions

    def board(self, turn: int) -> tuple[str, ...]:
        return self.objects[(turn - 1) * len(NUMBERS) : turn * len(NUMBERS)]

    def plays(self, player: Player) -> bool:
        """Whether this turn can count on the player."""
        return player in self.turn.players and player not in self.table.away

    def voters_for(self, proposition: Proposition) -> tuple[Player, ...]:
        """Who would vote if the word were said now."""
        in_the_know = (proposition.selector, proposition.speaker)
        return tuple(p for p in self.turn.players if p not in in_the_know and self.plays(p))

    def with_turn(self, turn: Turn) -> "State":
        if turn.number == self.turn.number:
            return replace(self, turn=turn)
        return replace(self, previous=turn)

    def with_proposition(self, changed: Proposition) -> "State":
        turn = self.previous if self.previous and changed.turn < self.turn.number else self.turn
        propositions = tuple(changed if p.index == changed.index else p for p in turn.propositions)
        return self.with_turn(replace(turn, propositions=propositions))
