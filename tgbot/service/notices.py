"""What hosting has to tell. Like a game's own events, these are filed as they are, and put into
words only when their chat is drawn. They name players by number, so that somebody who is erased
meanwhile is not named."""

from enum import StrEnum

from msgspec import Struct

from engine.game import Event
from engine.table import Player


class HostingEvent(Event, frozen=True, kw_only=True):
    pass


class AboutPlayer(HostingEvent, frozen=True, kw_only=True):
    player: Player


class Joined(AboutPlayer, frozen=True, kw_only=True):
    pass


class Left(AboutPlayer, frozen=True, kw_only=True):
    new_host: Player | None = None
    kicked: bool = False


class WentAway(AboutPlayer, frozen=True, kw_only=True):
    excused: bool = False  # they said so themselves


class CameBack(AboutPlayer, frozen=True, kw_only=True):
    pass


class Unreachable(AboutPlayer, frozen=True, kw_only=True):
    pass


class ComputerPassed(AboutPlayer, frozen=True, kw_only=True):
    """It does not understand this word, which nobody else could answer."""

    word: str


class Kicked(HostingEvent, frozen=True, kw_only=True):
    pass


class Reminded(HostingEvent, frozen=True, kw_only=True):
    morning: bool


class Paused(HostingEvent, frozen=True, kw_only=True):
    pass


class Resumed(HostingEvent, frozen=True, kw_only=True):
    pass


class BotRemoved(HostingEvent, frozen=True, kw_only=True):
    pass


class Gagged(HostingEvent, frozen=True, kw_only=True):
    pass


class EndedEarly(HostingEvent, frozen=True, kw_only=True):
    """Whoever did it may be an admin with no seat, and an anonymous one has no name either."""

    player: Player | None = None
    name: str | None = None


class Applauded(HostingEvent, frozen=True, kw_only=True):
    item: str


class Finished(HostingEvent, frozen=True, kw_only=True):
    pass


class LobbyEvent(HostingEvent, frozen=True, kw_only=True):
    pass


class Seated(LobbyEvent, frozen=True, kw_only=True):
    """A held seat was taken by opening the private chat."""


class LobbyClosing(LobbyEvent, frozen=True, kw_only=True):
    pass


class TimeDropped(LobbyEvent, frozen=True, kw_only=True):
    """The scheduled time was taken off a lobby that stays open."""


class LobbyClosed(LobbyEvent, frozen=True, kw_only=True):
    pass


class CalledOff(LobbyEvent, frozen=True, kw_only=True):
    """A lobby that had a scheduled time was closed."""


class Summoned(LobbyEvent, frozen=True, kw_only=True):
    at_ms: int


class AppointmentMissed(LobbyEvent, frozen=True, kw_only=True):
    too_few: bool = False


class Aside(Struct, frozen=True, tag=True):
    """Something to tell a chat that belongs to no match."""


class Greeted(Aside, frozen=True):
    pass


class AskedForZone(Aside, frozen=True):
    pass


class MatchDamaged(Aside, frozen=True):
    pass


class Trouble(StrEnum):
    WORKER = "worker"
    BACKLOG = "backlog"
    BACKUP = "backup"
    DISK = "disk"


class Alert(Aside, frozen=True):
    trouble: Trouble
    # Why the backup failed, or how many per cent of the disk are free.
    detail: str = ""


class NightGivenUp(Aside, frozen=True):
    """A weekly game night has been stopped, because too few came too often."""

    game: str


class NightCrowdedOut(Aside, frozen=True):
    """Another game is in its room."""

    game: str
    at_ms: int


class ToldToWait(Aside, frozen=True):
    pass


class GroupWaits(Aside, frozen=True):
    """To an owner, who is to allow or refuse it."""

    group_id: str
    title: str
    # Who added the bot or gave it a command, if that is known.
    by_id: int | None = None
    by_name: str = ""


class Farewell(Aside, frozen=True):
    pass


class Leaving(Aside, frozen=True):
    """It has no words: the bot leaves the group, once all before it is sent."""


_OfAdmission = ToldToWait | GroupWaits | Farewell | Leaving
AnyAside = (
    Greeted | AskedForZone | MatchDamaged | Alert | NightGivenUp | NightCrowdedOut | _OfAdmission
)
