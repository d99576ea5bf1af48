"""A crowd as it is stored: apart from its match, and in parts, so that one tap writes little."""

from typing import ClassVar

from msgspec import Struct

from engine.crowd import Count, Guess
from tgbot.store.documents import Document


class Watch(Struct, omit_defaults=True):
    """One person's part in one crowd."""

    # On the riddles that were open at their last tap.
    guesses: dict[str, Guess] = {}
    # The riddles on which their guess is right.
    found: list[str] = []


class Onlooker(Document, kw_only=True):
    """Stored under the user id, while they are in any crowd. It needs no profile."""

    kind: ClassVar[str] = "onlooker"
    full_name: str
    # By match.
    watching: dict[str, Watch] = {}


class Crowd(Document, kw_only=True):
    """Stored under the id of the match. It names nobody."""

    kind: ClassVar[str] = "crowd"
    counts: dict[str, Count] = {}

    def count(self, riddle: str, *, guessed: int, found: int) -> None:
        before = self.counts.get(riddle, Count())
        self.counts[riddle] = Count(before.guessed + guessed, before.found + found)


class Roll(Document, kw_only=True):
    """Who is in a crowd, in the order in which they came. Stored under the id of the match."""

    kind: ClassVar[str] = "roll"
    user_ids: list[int] = []
