"""Why the service says no. A refusal changes nothing."""

from dataclasses import dataclass
from enum import auto

from engine.game import Refusal
from engine.table import Player


class Why(Refusal):
    """The reasons of hosting. Each game has its own for its moves."""

    # Any request
    STALE_BUTTON = auto()
    GAME_OVER = auto()
    BORROWED = auto()
    NAMELESS = auto()
    NO_GAME = auto()
    NOT_STARTED = auto()
    ALREADY_STARTED = auto()

    # Authority
    ADMINS_ONLY = auto()
    HOST_ONLY = auto()
    HOST_ONLY_FOR_A_DAY = auto()
    HOST_ONLY_FOR_MINUTES = auto()

    # Rooms and seats
    ROOM_TAKEN = auto()
    TOO_MANY_ROOMS = auto()
    TOO_MANY_GAMES = auto()
    BOT_REMOVED = auto()
    TABLE_FULL = auto()
    NO_SEAT_FOR_COMPUTER = auto()
    NOT_SEATED = auto()
    NOTHING_TO_LEAVE = auto()
    BARRED = auto()
    IN_NO_GAME = auto()
    TOO_FEW = auto()
    TIME_GONE = auto()
    TIME_MOVED = auto()

    # Invitations and game nights
    NOT_INVITED = auto()
    NOT_IN_GROUP = auto()
    MEMBERS_HIDDEN = auto()
    TOO_MANY_TO_INVITE = auto()
    TOO_MANY_NIGHTS = auto()
    NO_NIGHT = auto()
    NIGHT_HOST_ONLY = auto()

    # Running a game
    PAUSED = auto()
    PAUSED_BY_REMOVAL = auto()
    QUEUED = auto()
    NOT_PAUSED = auto()
    CANNOT_PAUSE = auto()
    NOTHING_TO_SKIP = auto()
    NOBODY_TO_SKIP = auto()
    SKIP_NEEDS_ANOTHER = auto()
    NOBODY_TO_KICK = auto()
    OWN_STORY = auto()

    # The crowd
    CROWD_FULL = auto()
    TOO_MANY_CROWDS = auto()

    # A group's own cards
    DECK_IN_GROUP = auto()
    DECK_NEEDS_NAME = auto()
    DECK_FULL = auto()
    NO_SUCH_CARD = auto()


@dataclass
class Refused(Exception):
    """The reason, with whichever details it has."""

    reason: Refusal
    match_id: str | None = None
    # Whom it is about, such as the host who alone may do this.
    player: Player | None = None
    # What there is, or would be, and what is needed or allowed.
    count: int | None = None
    limit: int | None = None
    at_ms: int | None = None
