"""What players do, why it may be refused, and what they are told unasked."""

from enum import StrEnum, auto

from engine.game import Action, Event, Refusal
from engine.table import Player
from engine.yesss.competition.state import Topic
from engine.yesss.pairs import Pair


class Move(StrEnum):
    """The kinds of move that can be owed."""

    PICK = "pick"
    WORD = "word"
    VOTE = "vote"

    def id(self, turn: int, index: int, player: Player) -> str:
        return f"{self}.{turn}.{index}.{player}"


class OnProposition(Action, frozen=True):
    turn: int
    index: int


class Pick(OnProposition, frozen=True, tag="p"):
    token: int  # its place among the three, since a button may not hold the pair


class Say(OnProposition, frozen=True, tag="w"):
    text: str
    languages: tuple[str, ...]  # whose colours and numbers are refused


class ReturnToSender(OnProposition, frozen=True, tag="r"):
    pass


class Point(OnProposition, frozen=True, tag="t"):
    """One tap on a ruler."""

    number: int


class Vote(OnProposition, frozen=True, tag="v"):
    pair: Pair


class Foul(OnProposition, frozen=True, tag="f"):
    pass


class WithdrawCall(OnProposition, frozen=True, tag="u"):
    """Takes the player's own foul call back."""


class OpenMenu(Action, frozen=True, tag="m"):
    turn: int
    topic: Topic


class ChangeSeat(Action, frozen=True, tag="s"):
    turn: int
    left_of: Player


class KeepSeat(Action, frozen=True, tag="k"):
    turn: int


Tap = Pick | ReturnToSender | Point | Foul | WithdrawCall | OpenMenu | ChangeSeat | KeepSeat
AnyAction = Tap | Say | Vote


class Refused(Refusal):
    GAME_OVER = auto()
    TURN_OVER = auto()
    PAIR_OVER = auto()
    NOT_YOURS = auto()
    NOT_IN_TURN = auto()
    NO_SUCH_CHOICE = auto()
    ALREADY_PICKED = auto()
    ALREADY_SAID = auto()
    BAD_WORD = auto()
    RETURNED_ONCE = auto()
    PICKED_AT_RANDOM = auto()
    SENDER_ABSENT = auto()
    VOTE_LATE = auto()
    FACE_UP = auto()
    SECOND_TAP_FACE_UP = auto()
    OWN_WORD = auto()
    ALREADY_CALLED = auto()
    ALREADY_FOUL = auto()
    NO_WORD_TO_CALL = auto()
    LAST_TURN = auto()
    NOT_CALLED = auto()
    KNOWS_PAIR = auto()
    DEALT_IN = auto()


class VoteOvertaken(Event, frozen=True, kw_only=True):
    """The pair of a standing vote turned out to belong to another word."""

    word: str
    objects: tuple[str, ...]
    pair: Pair


class BrainsTakenBack(Event, frozen=True, kw_only=True):
    """A word that had scored was ruled a foul."""

    word: str
    speaker: Player
