"""A group as it is stored."""

from collections.abc import Sequence
from enum import StrEnum
from typing import ClassVar

from msgspec import Struct
from msgspec.structs import replace

from engine.pacing import Pace
from tgbot.service.people.profile import Profile, Tally
from tgbot.store.boxes import Box
from tgbot.store.documents import Document


class Room(Struct, frozen=True, rename={"quick": "timed"}):
    """A match that is in its lobby or being played."""

    match_id: str
    topic: int | None
    # Each topic has room for one quick game beside one long one.
    quick: bool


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
    computers: int = 0


class Waiter(Struct, kw_only=True, omit_defaults=True):
    """Somebody who found a table full, and waits for a seat in its room."""

    user_id: int
    topic: int | None
    quick: bool
    full_id: str  # the match that was full
    # A seat in that match has been offered, so what is left to them is the next game.
    offered: bool = False


class Night(Struct, kw_only=True, omit_defaults=True):
    """A game that is played every week. Each topic has at most one of each game."""

    game: str
    topic: int | None
    pace: Pace
    choices: dict[str, str]
    host_id: int
    user_ids: list[int]  # the last players
    computers: int = 0  # how many played with them
    # Each night is a whole number of weeks after this instant, on the host's clock.
    first_ms: int
    # The next for which no lobby has been opened, and its time as it was last worked out.
    week: int = 1
    next_ms: int = 0
    # How many lobbies it has had since a game was last played.
    unplayed: int = 1
    crowded_out: bool = False  # the group knows that the next one has no room


class Admission(StrEnum):
    """What the bot's owners have said of a group."""

    ALLOWED = "allowed"
    WAITING = "waiting"
    # It was refused or left, or removed the bot while it waited. Adding the bot applies anew.
    DENIED = "denied"


class Group(Document, kw_only=True):
    kind: ClassVar[str] = "group"
    chat_id: int
    chat_ids: list[int]  # every alias, past and present
    title: str
    language: str
    pace: Pace = Pace.RELAXED
    bold: bool = False
    greeted_ms: int | None = None
    # Since when it cannot play: the bot is not in it, or it is not allowed.
    removed_ms: int | None = None
    admission: Admission = Admission.ALLOWED
    # While it waits. They are stored because a worker may do the asking, and knows no owners.
    unasked_owners: list[int] = []
    rooms: list[Room] = []
    seen: dict[str, list[str]] = {}  # by deck: what has come up since it was last used up
    tallies: dict[str, Tally] = {}  # by game; points are the team's
    regulars: dict[int, Regular] = {}
    rematches: dict[str, Rematch] = {}
    subscribers: list[int] = []  # who is invited to every new lobby
    announced_ms: int = 0  # when their invitations last rang
    line: list[Waiter] = []
    nights: list[Night] = []

    @property
    def box(self) -> Box:
        return Box.of_group(self.id, self.chat_id)

    def free_room(self, match_id: str) -> None:
        self.rooms = [room for room in self.rooms if room.match_id != match_id]

    def link(self, profile: Profile) -> None:
        """Erasing a person finds the groups that name them by their own list."""
        if self.id not in profile.group_ids:
            profile.group_ids.append(self.id)

    def people(self) -> set[int]:
        """Everybody whom this document names."""
        parties: list[Rematch | Night] = [*self.rematches.values(), *self.nights]
        return {
            *self.regulars,
            *self.subscribers,
            *(waiter.user_id for waiter in self.line),
            *(night.host_id for night in self.nights),
            *(user_id for party in parties for user_id in party.user_ids),
        }

    def night(self, game: str, topic: int | None) -> Night | None:
        return next((n for n in self.nights if (n.game, n.topic) == (game, topic)), None)

    def line_for(self, topic: int | None, quick: bool) -> list[Waiter]:
        return [waiter for waiter in self.line if (waiter.topic, waiter.quick) == (topic, quick)]

    def step_out(self, user_id: int | None, topic: int | None, quick: bool) -> bool:
        """Take somebody out of one room's line. Returns whether they were in it."""
        gone = [waiter for waiter in self.line_for(topic, quick) if waiter.user_id == user_id]
        self.line = [waiter for waiter in self.line if waiter not in gone]
        return bool(gone)

    def unsubscribe(self, user_id: int) -> None:
        self.subscribers = [each for each in self.subscribers if each != user_id]

    def uninvite(self, user_id: int) -> None:
        """Their game nights pass to the first of the last players, and end if there is none."""
        self.unsubscribe(user_id)
        self.line = [waiter for waiter in self.line if waiter.user_id != user_id]
        for rematch in self.rematches.values():
            rematch.user_ids = [each for each in rematch.user_ids if each != user_id]
        for night in self.nights:
            night.user_ids = [each for each in night.user_ids if each != user_id]
            if night.host_id == user_id and night.user_ids:
                night.host_id = night.user_ids[0]
        self.nights = [night for night in self.nights if night.host_id != user_id]

    def leave_topic(self, topic: int | None) -> None:
        """What belonged to it now belongs to the main chat."""
        self.rooms = [replace(r, topic=None) if r.topic == topic else r for r in self.rooms]
        for waiter in self.line:
            waiter.topic = None if waiter.topic == topic else waiter.topic
        for night in [night for night in self.nights if topic and night.topic == topic]:
            if self.night(night.game, None):
                self.nights.remove(night)
            night.topic = None

    def topics(self) -> set[int]:
        """Those in which something is on or is planned."""
        parts: list[Room | Waiter | Night] = [*self.rooms, *self.line, *self.nights]
        return {part.topic for part in parts if part.topic is not None}


class NightAlarm(Document, kw_only=True):
    """The wake-up for a group's game nights, under its id. The group's own is for its expiry."""

    kind: ClassVar[str] = "night"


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

    def lacks(self, cards: Sequence[str]) -> list[str]:
        known = {card.casefold() for card in self.cards}
        return list({c.casefold(): c for c in cards if c.casefold() not in known}.values())

    def forget(self, preview_id: str) -> None:
        self.previews.pop(preview_id, None)
        self.pastes.pop(preview_id, None)
