"""Who asks the service for something."""

from dataclasses import dataclass
from enum import Enum, auto

from tgbot.requests import Person, Place


class Medium(Enum):
    CHAT = auto()
    PAGE = auto()
    # A timer, or news from Telegram that nobody typed.
    NONE = auto()


@dataclass(frozen=True, slots=True)
class Asker:
    medium: Medium = Medium.NONE
    # None for an anonymous admin, or somebody who posts as a channel.
    person: Person | None = None
    # The group in which they ask. None in private.
    place: Place | None = None
    anonymous_admin: bool = False

    @property
    def user_id(self) -> int | None:
        return self.person.user_id if self.person else None

    @property
    def in_private(self) -> bool:
        return self.medium is Medium.CHAT and self.place is None


NOBODY = Asker()


@dataclass(frozen=True, slots=True)
class Owners:
    """Those who run the bot. Only bot processes know them; a worker does not."""

    user_ids: tuple[int, ...] = ()
    ask_about_groups: bool = False
