"""What the service files in a chat's box: marks, which ask for a drawing, and notices."""

from functools import cache
from itertools import accumulate

import msgspec
from msgspec import Struct

from engine.game import Event
from engine.pacing import Hours
from tgbot.service.notices import AnyAside, HostingEvent
from tgbot.store import keys
from tgbot.store.boxes import Box, Priority
from tgbot.store.unit import Unit

# The keys of the marks. What the chat shows of this match may have changed:
CHANGED = "changed"
# The chat has yet to be given something on which a clock is running:
ASKS = "asks"
# Its prompts are to be sent again:
AGAIN = "again"
# The key of an `Invitation`.
INVITATION = "invitation"
# Starts the key of each entry that is already put into words, and so may hold somebody's name.
DRAWN = "drawn:"

# A prompt that waited less than this to be delivered gets no time back.
NOTICEABLE_MS = 1000


class Body(Struct, frozen=True, tag_field="is", omit_defaults=True):
    """The body of an entry. Each kind has a tag that is stored, and so never changes."""


class Mark(Body, frozen=True, tag="mark"):
    """Its key says all that there is to say."""


class Notice(Body, frozen=True, tag="notice"):
    """An event of a match, stored under the name of its class."""

    name: str
    fields: msgspec.Raw
    ring: bool = False
    hosting: bool = False

    @classmethod
    def of(cls, event: Event, *, ring: bool = False) -> "Notice":
        fields = msgspec.Raw(msgspec.json.encode(event))
        return cls(type(event).__name__, fields, ring, isinstance(event, HostingEvent))

    def event(self, game: object) -> Event | None:
        """None if no class of that name can read it."""
        near = (HostingEvent if self.hosting else type(game)).__module__
        try:
            return msgspec.json.decode(self.fields, type=_event_class(self.name, near))
        except ValueError:
            return None


class Invitation(Body, frozen=True, tag="invitation"):
    """A mark for somebody with no seat. The match says whether they are invited, and this how."""

    language: str
    hours: Hours
    stopped: bool = False  # they have asked for no more


class Word(Body, frozen=True, tag="word"):
    """Something to tell a chat that belongs to no match."""

    event: AnyAside
    language: str
    topic: int | None = None
    ring: bool = False


class PageNews(Struct, frozen=True, omit_defaults=True):
    """What the open pages of a match are told of a commit. It is published, and never stored."""

    match_id: str
    # What the chats of their players would have been sent.
    notices: list[Notice] = []


def say_aside(unit: Unit, box: Box, word: Word, *, about: str = "") -> None:
    """While they wait, words of one kind about the same thing merge."""
    key = f"{type(word.event).__name__}{word.topic or ''}{about}"
    unit.file(box, keys.REPLIES, word, Priority.PROMPT, key=key, lasting=True)


@cache
def _event_class(name: str, module: str) -> type[Event]:
    """Of two events with one name, the one that is defined nearer to this module."""
    found, unseen = [], [Event]
    while unseen:
        kind = unseen.pop()
        unseen += kind.__subclasses__()
        if kind.__name__ == name:
            found.append(kind)
    packages = set(accumulate(module.split("."), "{}.{}".format))
    return max(found, key=lambda kind: sum(map(kind.__module__.startswith, packages)))
