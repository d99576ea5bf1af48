"""What a page and the bot say to each other, as JSON over a WebSocket.

The page begins with `Hello`, and from then on is sent a `Show` whenever its view changes. Each of
its requests is answered by a `Done`, after the view that it led to. A request that got no answer is
sent again on the next connection, under the same id. `Bye` ends a connection for good; after any
other end, the page connects again.
"""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct

from engine.yesss.pairs import Pair
from tgbot.screens.yesss.page import PageView

Id = Annotated[str, Meta(pattern=r"\A[A-Za-z0-9_-]{1,32}\Z")]


class FromPage(Struct, frozen=True, tag_field="do"):
    pass


class Hello(FromPage, frozen=True, tag="hello"):
    init_data: str
    match: Id


class Ping(FromPage, frozen=True, tag="ping"):
    pass


class Request(FromPage, frozen=True):
    id: Id


class Write(Request, frozen=True, tag="write"):
    """What was typed, in any form that the chat takes."""

    text: str
    # The two objects that were tapped beside it.
    pair: Pair | None = None
    # The clue that was showing, which digits alone answer.
    clue: int | None = None


class Guess(Request, frozen=True, tag="guess"):
    clue: int
    pair: Pair


class TurnTo(Request, frozen=True, tag="turn"):
    """Pass over the present clue, to one of those that wait."""

    clue: int


class Withdraw(Request, frozen=True, tag="withdraw"):
    clue: int


class Again(Request, frozen=True, tag="again"):
    """Play again. The page goes on to the new match."""


class Begin(Request, frozen=True, tag="begin"):
    """Start that match from its lobby."""


AnyMove = Write | Guess | TurnTo | Withdraw
AnyRequest = AnyMove | Again | Begin


class ToPage(Struct, frozen=True, tag_field="is", omit_defaults=True):
    pass


class Show(ToPage, frozen=True, tag="show"):
    view: PageView


class Done(ToPage, frozen=True, tag="done"):
    id: str
    # Why nothing was changed. Without it, the request is stored.
    refusal: str | None = None


class Tell(ToPage, frozen=True, tag="tell"):
    text: str


class Pong(ToPage, frozen=True, tag="pong"):
    pass


class Parting(StrEnum):
    """Why the bot closes a page's connection. The page has a text for each reason."""

    FORGED = "forged"
    OLD = "old"
    NO_SEAT = "no_seat"  # also for a match that is gone, or never was
    ELSEWHERE = "elsewhere"
    TOO_FAST = "too_fast"
    FULL = "full"
    IDLE = "idle"
    UNREADABLE = "unreadable"


class Bye(ToPage, frozen=True, tag="bye"):
    why: Parting


class Parted(Exception):
    def __init__(self, why: Parting) -> None:
        super().__init__(why)
        self.why = why
