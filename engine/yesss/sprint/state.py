"""All that a sprint remembers."""

from collections.abc import Mapping
from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace

from engine.table import Player, Table
from engine.yesss.pairs import ALL_PAIRS, Pair
from engine.yesss.sprint.actions import Refused

READY_MS = 60_000
SPRINT_MS = 180_000
WARNINGS_MS = (60_000, 10_000)


class Phase(StrEnum):
    READY = "ready"
    RUNNING = "running"
    TIME_UP = "time_up"
    CLEARED = "cleared"  # all 21 pairs are gone
    STOPPED = "stopped"
    CALLED_OFF = "called_off"  # too few were ready

    @property
    def over(self) -> bool:
        return self not in (Phase.READY, Phase.RUNNING)


class Fate(StrEnum):
    RIGHT = "right"
    WRONG = "wrong"
    PAIR_GONE = "pair_gone"  # another clue took its pair off the table
    UNANSWERED = "unanswered"
    TAKEN_BACK = "taken_back"  # by its speaker, or by their leaving; the pair stays secret


class Guess(Struct, frozen=True):
    player: Player
    pair: Pair
    score: int  # the team's, with this guess counted


class Clue(Struct, frozen=True, omit_defaults=True):
    """Its id is its place in `State.clues`. It is open until it has a fate."""

    speaker: Player
    word: str
    pair: Pair
    fate: Fate | None = None
    guess: Guess | None = None


class Standing(Struct, frozen=True):
    """The game at one instant. A prompt keeps its own, so that time passing edits no message."""

    left_ms: int
    score: int
    pairs: tuple[Pair, ...]


class Ruler(Struct, frozen=True, kw_only=True, omit_defaults=True, tag="ruler"):
    """The prompt to answer somebody else's clue."""

    number: int
    clue: int
    waiting: tuple[int, ...]  # the other clues that this player could answer
    standing: Standing
    first_tap: int | None = None
    first_tap_ms: int | None = None
    # When it took the place of a ruler that somebody else had closed.
    swapped_ms: int | None = None
    closed_ms: int | None = None
    set_aside: bool = False  # closed while its clue was open


class Doubt(Struct, frozen=True):
    """A pair that was typed for a draft, or else as the answer to this clue."""

    pair: Pair
    clue: int


class Proposition(Struct, frozen=True, kw_only=True, omit_defaults=True, tag="proposition"):
    """A speaker's own word: a draft until it has a pair, and from then on a clue."""

    number: int
    word: str
    standing: Standing
    clue: int | None = None
    first_tap: int | None = None
    first_tap_ms: int | None = None
    closed_ms: int | None = None
    doubt: Doubt | None = None


Prompt = Ruler | Proposition


class Hand(Struct, frozen=True, omit_defaults=True):
    """One player's prompts, oldest first. A closed one stays until a later one is dealt."""

    joined: Standing
    prompts: tuple[Prompt, ...] = ()
    dealt: int = 0
    skipped: tuple[int, ...] = ()  # clues passed over with Next, the latest last
    slip: Refused | None = None  # why the last two taps came to nothing

    @property
    def ruler(self) -> Ruler | None:
        return next((p for p in self.prompts if isinstance(p, Ruler) and p.closed_ms is None), None)

    @property
    def draft(self) -> Proposition | None:
        own = (p for p in self.prompts if isinstance(p, Proposition))
        return next((p for p in own if p.clue is None and p.closed_ms is None), None)

    def add(self, prompt: Prompt, now_ms: int) -> "Hand":
        # One that closed in this very instant has not yet been seen closed.
        kept = (p for p in self.prompts if p.closed_ms is None or p.closed_ms >= now_ms)
        return replace(self, prompts=(*kept, prompt), dealt=prompt.number + 1)

    def update(self, prompt: Prompt) -> "Hand":
        prompts = tuple(prompt if p.number == prompt.number else p for p in self.prompts)
        return replace(self, prompts=prompts)


class State(Struct, frozen=True, kw_only=True):
    table: Table
    board: tuple[str, ...]
    phase: Phase
    deadline_ms: int  # of the wait for Ready, and then of the sprint
    ready: tuple[Player, ...] = ()
    warnings_ms: tuple[int, ...] = WARNINGS_MS  # those still to give
    clues: tuple[Clue, ...] = ()
    played: tuple[int, ...] = ()  # the answered clues, in the order of their answers
    hands: Mapping[Player, Hand] = {}  # of all who have played, leavers too
    spare_ms: int = 0  # what the clock showed at the end

    @property
    def team(self) -> tuple[Player, ...]:
        return tuple(player for player in self.table.here if player in self.ready)

    @property
    def score(self) -> int:
        return sum(1 if self.clues[clue].fate is Fate.RIGHT else -1 for clue in self.played)

    @property
    def pairs(self) -> tuple[Pair, ...]:
        """Those still on the table."""
        gone = {self.clues[clue].pair for clue in self.played}
        return tuple(pair for pair in ALL_PAIRS if pair not in gone)

    @property
    def open_clues(self) -> tuple[int, ...]:
        return tuple(index for index, clue in enumerate(self.clues) if clue.fate is None)

    def standing(self, now_ms: int) -> Standing:
        return Standing(max(0, self.deadline_ms - now_ms), self.score, self.pairs)

    def with_hand(self, player: Player, hand: Hand) -> "State":
        return replace(self, hands={**self.hands, player: hand})

    def with_fate(self, clue: int, fate: Fate, guess: Guess | None = None) -> "State":
        closed = replace(self.clues[clue], fate=fate, guess=guess)
        return replace(self, clues=(*self.clues[:clue], closed, *self.clues[clue + 1 :]))
