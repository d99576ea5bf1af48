"""What players can do, why it may be refused, and what the group is told.

An action names its story, and its step (the number of YEAHs so far) where that matters, so a stale
button can never count for a later tile.
"""

from enum import auto

from engine.game import Action, Event, Refusal
from engine.table import Player


class PlayCard(Action, frozen=True, tag="card"):
    story: int
    deal: int  # which of the storyteller's hands
    index: int


class DrawAgain(Action, frozen=True, tag="draw"):
    story: int
    deal: int


class Answer(Action, frozen=True, tag="answer"):
    story: int
    step: int
    yeah: bool


class Pass(Action, frozen=True, tag="pass"):
    story: int
    step: int


class AnswerAhead(Action, frozen=True, tag="ahead"):
    story: int


class Mark(Action, frozen=True, tag="mark"):
    """Toggles, because a button that named the new mark would give away the present one."""

    story: int
    tile: int


class Seal(Action, frozen=True, tag="seal"):
    story: int


class PickTile(Action, frozen=True, tag="tile"):
    story: int
    step: int
    tile: int


class StayIn(Action, frozen=True, tag="in"):
    story: int
    step: int


class GoOut(Action, frozen=True, tag="out"):
    """A tap on OUT. The guesser goes out at the second tap."""

    story: int
    step: int


class Tell(Action, frozen=True, tag="tell"):
    story: int
    text: str | None = None
    voice: str | None = None
    in_group: bool = False  # the group has it already


class Skip(Action, frozen=True, tag="skip"):
    story: int


class Vote(Action, frozen=True, tag="vote"):
    storyteller: Player


StorytellerMove = PlayCard | DrawAgain | Answer | Pass | AnswerAhead | Mark | Seal
GuesserMove = PickTile | StayIn | GoOut
Tap = StorytellerMove | GuesserMove | Skip | Vote
Move = Tap | Tell


class Refused(Refusal):
    UNKNOWN = auto()
    STORY_OVER = auto()
    STEP_OVER = auto()
    NOT_STORYTELLER = auto()
    OWN_STORY = auto()
    NOT_IN_STORY = auto()
    ALREADY_OUT = auto()
    NOTHING_TO_LOSE = auto()
    OLD_HAND = auto()
    CARD_PLAYED = auto()
    NO_CARD_YET = auto()
    NO_TILE_YET = auto()
    TILE_PLAYED = auto()
    TILE_CHOSEN = auto()
    SEALED = auto()
    TOO_EARLY_TO_TELL = auto()
    NOTHING_TOLD = auto()
    TOO_LONG = auto()
    NO_VOTE = auto()
    OWN_VOTE = auto()
    NOT_TIED = auto()


class StoryTold(Event, frozen=True, kw_only=True):
    """Carries the story to the group and to each other player. The state never holds it."""

    storyteller: Player
    card: str
    text: str | None = None
    voice: str | None = None
    story: int = 0
