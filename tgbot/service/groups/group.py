"""A group as it is stored."""

from collections.abc import Sequence
from typing import ClassVar

from msgspec import Struct

from engine.pacing import Pace
from tgbot.service.people.profile import Tally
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

    @property
    def box(self) -> Box:
        return Box.of_group(self.id, self.chat_id)

    def free_room(self, match_id: str) -> None:
        self.rooms = [room for room in self.rooms if room.match_id != match_id]

    def uninvite(self, user_id: int) -> None:
        for rematch in self.rematches.values():
            rematch.user_ids = [each for each in rematch.user_ids if each != user_id]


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
