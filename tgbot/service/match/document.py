"""A match as it is stored. Each part owns its fields, and the changes that can be made to them."""

from typing import ClassVar

from msgspec import Raw, Struct

from engine.table import Player
from tgbot.service.match.clock import MatchClock
from tgbot.service.match.lifecycle import Lifecycle
from tgbot.service.match.lobby import Lobby
from tgbot.service.match.roster import Roster
from tgbot.store.documents import MATCH, Document

# How many kinds of applause there are.
MARKS = 3


class Venue(Struct, kw_only=True, omit_defaults=True):
    """Where a match is played. It repeats the group's title and language."""

    # None for a match that one person plays in their private chat.
    group_id: str | None
    chat_id: int
    topic: int | None = None
    title: str
    language: str
    bot_removed: bool = False
    gagged: bool = False  # the players know that the bot cannot post in the group


class Proposal(Struct, frozen=True):
    """A request that waits for a second one."""

    verb: str
    player: Player | None
    until_ms: int
    moves: tuple[str, ...] = ()  # those that were overdue, for a skip

    def stands(self, verb: str, now_ms: int) -> bool:
        return self.verb == verb and now_ms < self.until_ms


class Marked(Struct, array_like=True):
    """Checksums of what a chat had to show when it was last marked."""

    hosting: int
    view: int


class Match(Document, kw_only=True):
    kind: ClassVar[str] = MATCH
    game: str
    venue: Venue
    life: Lifecycle
    roster: Roster
    lobby: Lobby
    clock: MatchClock
    # The game's own state. Empty until it starts.
    state: Raw = Raw()
    # How much of the deck the group's record knows of.
    drawn: int = 0
    # The group's best team score before this game.
    record: int | None = None
    proposal: Proposal | None = None
    # For each performance, the mark that each person gave it, under their alias.
    applause: dict[str, dict[str, int]] = {}
    # By player, with 0 for the group.
    marked: dict[Player, Marked] = {}
    # Of the messages that format 1 sent to each chat, the slots of those that have buttons.
    old_buttons: dict[Player, list[str]] = {}

    def applause_counts(self) -> dict[str, tuple[int, ...]]:
        return {
            item: tuple(list(given.values()).count(mark) for mark in range(MARKS))
            for item, given in self.applause.items()
        }

    @property
    def owner(self) -> str:
        return self.venue.group_id or ""
