"""Everything that is stored of a game."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Final

from msgspec import Struct
from msgspec.structs import replace

from engine.table import Player, Table

MIN_PLAYERS: Final = 3
MAX_PLAYERS: Final = 8
TILES: Final = 12


class Kind(StrEnum):
    """The moves that can be owed."""

    CARD = "card"
    TILE = "tile"  # the first tile of a story
    CHIP = "chip"  # in or out; picking a later tile is a way of staying in
    ANSWER = "answer"
    STORY = "story"  # in a tie only
    VOTE = "vote"


class Phase(StrEnum):
    CARD = "card"
    PICKING = "picking"
    ANSWERING = "answering"
    SUSPENSE = "suspense"
    ENDED = "ended"


class Ending(StrEnum):
    NOPE = "nope"
    ALL_OUT = "all_out"
    ALL_YEAH = "all_yeah"
    # A pass, a missed answer and a storyteller who left are one ending, so none can be told apart.
    UNANSWERED = "unanswered"
    NO_CARD = "no_card"
    STOPPED = "stopped"

    @property
    def played_out(self) -> bool:
        """Only then is the story behind the card ever asked for."""
        return self in (Ending.NOPE, Ending.ALL_OUT, Ending.ALL_YEAH)


class Telling(StrEnum):
    """What became of the story behind the card."""

    UNASKED = "unasked"
    ASKED = "asked"
    SKIPPED = "skipped"
    TOLD = "told"


class Story(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One card, with its own tiles and chips. Cards are places in the deck; tiles are 0 to 11."""

    number: int  # its place in `State.stories`
    round: int
    storyteller: Player
    faces: int  # bit n is the side of tile n that is up
    inside: tuple[Player, ...]  # the guessers still in, from the storyteller's left
    phase: Phase = Phase.CARD
    ending: Ending | None = None
    telling: Telling = Telling.UNASKED
    points: Mapping[Player, int] = {}  # of everybody who has been scored

    hand: tuple[int, ...] = ()
    deal: int = 0
    card: int | None = None

    yeahs: tuple[int, ...] = ()
    picks: Mapping[Player, int] = {}
    tile: int | None = None
    staying: tuple[Player, ...] = ()
    leaving: tuple[Player, ...] = ()  # have tapped OUT once
    # The last step at which a guesser backed a tile that lost, and so was asked a second time.
    outvoted: Mapping[Player, int] = {}
    answer: bool | None = None
    reveal_at_ms: int | None = None

    sheet: int | None = None  # the step at which the storyteller last asked to answer ahead
    sheet_mid_step: bool = False  # that step's tile was chosen by then
    marks: tuple[int, ...] = ()  # the tiles marked true
    marks_sealed: bool = False

    @property
    def step(self) -> int:
        """The number of YEAHs so far, which is what going OUT is worth."""
        return len(self.yeahs)


class Tiebreak(Struct, frozen=True, omit_defaults=True):
    tied: tuple[Player, ...]
    voting: bool = False
    pending: tuple[Player, ...] = ()  # voters who have yet to vote
    votes: Mapping[Player, Player] = {}


class State(Struct, frozen=True, kw_only=True, omit_defaults=True):
    table: Table
    rounds: int
    side_by_side: bool
    first: Player  # opens each round
    deck: tuple[str, ...]
    dealt: int = 0  # how far dealing has gone; it goes round and round the deck
    faces: int  # as the latest stories found the tiles
    played: int = 0  # bit n: tile n is to be turned over before the next story
    round: int = 0
    queue: tuple[Player, ...] = ()  # yet to be storyteller in this round
    last_round: Mapping[Player, int] = {}  # the scores after the round before this one
    stories: tuple[Story, ...] = ()
    tiebreak: Tiebreak | None = None
    winners: tuple[Player, ...] | None = None  # None until the game is over

    @property
    def open_stories(self) -> tuple[Story, ...]:
        return tuple(story for story in self.stories if story.phase is not Phase.ENDED)

    def with_story(self, story: Story) -> "State":
        """Put a story back, and write down at once whatever it has scored since."""
        before = self.stories[story.number]
        gains = {p: points for p, points in story.points.items() if p not in before.points}
        played = self.played
        if story.phase is Phase.ENDED and before.phase is not Phase.ENDED:
            played |= sum(1 << tile for tile in (*story.yeahs, story.tile) if tile is not None)
        return replace(
            self,
            table=self.table.award(gains) if gains else self.table,
            played=played,
            stories=(*self.stories[: story.number], story, *self.stories[story.number + 1 :]),
        )
