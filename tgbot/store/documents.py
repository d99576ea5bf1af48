"""What is stored. A field may be added with a default; any other change needs a migration."""

from enum import StrEnum
from typing import ClassVar

from msgspec import Raw, Struct, field

from engine.pacing import Hours, Pace
from engine.table import Player


class Document(Struct, kw_only=True, omit_defaults=True):
    kind: ClassVar[str]
    id: str
    wake_ms: int | None = None

    @property
    def name(self) -> str:
        return f"{self.kind}:{self.id}"

    @property
    def owner(self) -> str:
        """The id of the group to tell, should this become unreadable."""
        return ""


def for_logs(name: str) -> str:
    """A match's name, or only the kind of a document whose id is a person's or a chat's."""
    kind = name.partition(":")[0]
    return name if kind == Match.kind and name.isprintable() else f"a {kind}"


class Phase(StrEnum):
    LOBBY = "lobby"
    PLAYING = "playing"
    OVER = "over"


class Seat(StrEnum):
    HELD = "held"  # until their private chat is open
    TAKEN = "taken"
    LEFT = "left"


class Member(Struct, kw_only=True, omit_defaults=True):
    """A person in a match. It repeats their profile, so that a move loads one document."""

    user_id: int | None  # None once erased
    name: str
    language: str
    hours: Hours
    seat: Seat
    reachable: bool = True
    kicked: bool = False
    # When they first missed a deadline since their last tap.
    missed_ms: int | None = None
    # The end of their next quiet hours, while they owe a move.
    morning_ms: int | None = None
    # When they last acted, to the minute. It is kept only where quiet hours stop no clock.
    acted_ms: int = 0
    # They chose the scheduled time, or joined knowing it. It is that time.
    accepted_ms: int | None = None

    @classmethod
    def erased(cls, seat: Seat) -> "Member":
        return cls(user_id=None, name="", language="en", hours=Hours(), seat=seat)


class Due(Struct, kw_only=True, omit_defaults=True):
    """The times of an owed move."""

    player: Player
    kind: str
    opened_ms: int
    remind_ms: int
    deadline_ms: int
    rings: bool = False
    reminded: bool = False


class Shown(Struct, array_like=True):
    """Checksums of what one chat was last given, so that a commit posts only what differs."""

    view: int
    # The lowest bit tells whether the slot has buttons.
    slots: dict[str, int]


class Asked(Struct, frozen=True):
    """A request that waits for a second one."""

    verb: str
    player: Player | None
    until_ms: int
    moves: tuple[str, ...] = ()  # those that were overdue, for a skip


class Match(Document, kw_only=True):
    """One game in one group, from its lobby to its result."""

    kind: ClassVar[str] = "match"
    game: str
    group_id: str
    chat_id: int
    topic: int | None = None
    group_title: str
    language: str
    bot_link: str

    phase: Phase
    since_ms: int  # when this phase began
    used_ms: int  # when a person last touched the lobby
    members: dict[Player, Member] = {}
    last_player: Player = 0  # no number is given twice, since buttons may name it
    host: Player | None = None
    pace: Pace
    choices: dict[str, str] = {}
    first: Player | None = None
    scheduled_ms: int | None = None
    summoned: bool = False  # the players of a scheduled game have been rung
    rescheduled: bool = False  # the scheduled time has replaced another
    # Kicked people who are no longer members, as hashes of their ids under this match's own key.
    barred: list[str] = []
    bar_key: str = ""

    state: Raw = Raw()
    dues: dict[str, Due] = {}
    drawn: int = 0  # how much of the deck the group's record knows of
    record: int | None = None

    credited_ms: int  # outages up to here have been made up for
    lag_ms: int = 0  # how far game time is behind
    paused_ms: int | None = None
    bot_removed: bool = False
    paused_by_removal: bool = False
    stalled_ms: int | None = None
    will_wait: bool = False  # the group chose to wait for more players
    asked: Asked | None = None
    gagged: bool = False  # the players know that the bot cannot post in the group

    shown: dict[Player, Shown] = {}  # 0 is the group

    @property
    def owner(self) -> str:
        return self.group_id

    def player_of(self, user_id: int) -> Player | None:
        return next((p for p, member in self.members.items() if member.user_id == user_id), None)

    def players(self, *seats: Seat) -> list[Player]:
        return [player for player, member in self.members.items() if member.seat in seats]


class Room(Struct, frozen=True):
    """A match that is in its lobby or being played."""

    match_id: str
    topic: int | None
    timed: bool


class Tally(Struct, omit_defaults=True):
    played: int = 0
    wins: int = 0
    points: int = 0
    best: int | None = None


class Regular(Struct, omit_defaults=True):
    """Somebody who has finished a game in a group."""

    name: str
    tallies: dict[str, Tally] = {}


class Rematch(Struct, kw_only=True):
    """What Play again needs of a finished match."""

    game: str
    topic: int | None
    pace: Pace
    choices: dict[str, str]
    user_ids: list[int]


class Group(Document, kw_only=True):
    kind: ClassVar[str] = "group"
    chat_id: int
    chat_ids: list[int]  # every alias, past and present
    title: str
    language: str
    pace: Pace = Pace.RELAXED
    bold: bool = False
    greeted_ms: int | None = None
    removed_ms: int | None = None
    rooms: list[Room] = []
    seen: dict[str, list[str]] = {}  # by deck: what has come up since it was last used up
    tallies: dict[str, Tally] = {}  # by game; points are the team's
    regulars: dict[int, Regular] = {}
    rematches: dict[str, Rematch] = {}


class Alias(Document, kw_only=True):
    """Leads from a chat id to its group."""

    kind: ClassVar[str] = "chat"
    group_id: str


class Deck(Document, kw_only=True):
    """A group's own cards, under the group's id."""

    kind: ClassVar[str] = "deck"
    cards: list[str] = []
    previews: dict[str, list[str]] = {}  # by the id on their buttons
    pastes: dict[str, list[str]] = {}  # the messages of the latest pastes, by their preview's id


class Question(StrEnum):
    ZONE = "zone"
    QUIET = "quiet"
    SCHEDULE = "schedule"
    CARDS = "cards"


class Asking(Struct, frozen=True):
    """What the bot has asked somebody to type in private."""

    question: Question
    asked_ms: int
    about: str = ""  # a match, a group, or the preview of a paste
    typed: str = ""  # an answer that cannot be read until its writer's zone is known
    interrupted: "Asking | None" = None  # the question that is open again after this one


class Draft(Struct, frozen=True, omit_defaults=True):
    """Something typed, waiting for its confirming tap."""

    text: str | None = None
    voice: str | None = None


class Profile(Document, kw_only=True):
    """A person, under their user id."""

    kind: ClassVar[str] = "user"
    full_name: str
    language: str
    chose_language: bool = False
    hours: Hours = field(default_factory=Hours)
    reachable: bool = False
    asked_zone: bool = False
    asking: Asking | None = None
    drafts: dict[str, Draft] = {}
    morning_ms: int = 0  # when a morning message last rang
    match_ids: list[str] = []  # every stored match that names them
    group_ids: list[str] = []  # every group whose records do
    editing: str | None = None  # the group whose own cards they last opened
    tallies: dict[str, Tally] = {}

    @property
    def user_id(self) -> int:
        return int(self.id)
