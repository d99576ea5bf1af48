"""What a player can do in a sprint, why it may be refused, and what the clock announces."""

from engine.game import Action, Event, Refusal
from engine.yesss.pairs import Pair


class Ready(Action, frozen=True, tag="rdy"):
    """Before the start, or later to join a sprint that began without this player."""


class Say(Action, frozen=True, tag="say"):
    """A typed clue. Without its pair it is a draft, which the speaker completes by tapping."""

    word: str
    pair: Pair | None
    languages: tuple[str, ...]  # whose colours and numbers are refused


class Pick(Action, frozen=True, tag="pik"):
    """One tap on the objects under a draft."""

    draft: int
    number: int


class Complete(Action, frozen=True, tag="cpl"):
    """A draft's pair, typed."""

    draft: int
    pair: Pair


class Discard(Action, frozen=True, tag="dis"):
    draft: int


class TakeBack(Action, frozen=True, tag="bak"):
    clue: int


class Point(Action, frozen=True, tag="pnt"):
    """One tap on a ruler."""

    clue: int
    number: int


class Answer(Action, frozen=True, tag="ans"):
    """A typed answer. With no clue, it is for whichever ruler the player holds."""

    clue: int | None
    pair: Pair


class Offer(Action, frozen=True, tag="ofr"):
    """A typed pair that fits both a draft and a ruler. It waits for its player to `Decide`."""

    pair: Pair


class Decide(Action, frozen=True, tag="dec"):
    draft: int
    for_draft: bool


class Next(Action, frozen=True, tag="nxt"):
    clue: int


Tap = Ready | Pick | Discard | TakeBack | Point | Decide | Next
Move = Tap | Say | Complete | Answer | Offer


class Refused(Refusal):
    """Each depends only on what its player may know: none tells of another speaker's pair."""

    NOT_STARTED = "not_started"
    NOT_READY = "not_ready"
    ALREADY_READY = "already_ready"
    OVER = "over"
    NOT_A_WORD = "not_a_word"
    NOT_A_PAIR = "not_a_pair"
    SAME_NUMBER = "same_number"
    PAIR_GONE = "pair_gone"
    PAIR_IS_YOURS = "pair_is_yours"
    ONE_CLUE_OPEN = "one_clue_open"
    THREE_CLUES_OPEN = "three_clues_open"
    NO_DRAFT = "no_draft"
    NOT_YOUR_CLUE = "not_your_clue"
    OWN_CLUE = "own_clue"
    NO_RULER = "no_ruler"
    OLD_RULER = "old_ruler"
    DRAFT_OR_RULER = "draft_or_ruler"
    DECIDED = "decided"
    LATE = "late"
    WITHDRAWN = "withdrawn"


class Warned(Event, frozen=True, kw_only=True):
    left_ms: int
    score: int
