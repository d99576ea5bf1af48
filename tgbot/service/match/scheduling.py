"""A game at a set time: choosing the time, agreeing to it, and keeping it."""

from dataclasses import dataclass

from engine.pacing import DAY_MS, MINUTE_MS, Pace, best_times, is_quiet
from engine.table import Player
from tgbot.service import notices
from tgbot.service.commands import MatchCommand
from tgbot.service.groups import nights
from tgbot.service.match import opening, seats
from tgbot.service.match.authority import require_host, require_lobby, require_seat
from tgbot.service.match.lobby import SUMMONS_MS, Lobby
from tgbot.service.match.open_match import OpenMatch
from tgbot.service.match.roster import Seat
from tgbot.service.refusals import Refused, Why
from tgbot.service.session import Session

# After a longer outage nobody is still waiting by their phone for a live game.
LATEST_START_MS = 15 * MINUTE_MS
# People are told 60 days, and mean the calendar's. The end of the last one can be this far off.
FURTHEST_MS = 62 * DAY_MS


@dataclass(frozen=True, slots=True)
class Times:
    scheduler: Player
    # For each time, how many of those seated would be asleep.
    asleep: dict[int, int]


@dataclass(frozen=True)
class WeighTimes(MatchCommand[Times]):
    """With no times given, it finds the best of the coming week. It changes nothing."""

    times_ms: tuple[int, ...] | None = None

    async def run_at(self, session: Session, table: OpenMatch) -> Times:
        player = _require_scheduler(session, table)
        if self.times_ms:
            # Whoever names a time will be up for it.
            return Times(player, {at_ms: _asleep(table, at_ms, player) for at_ms in self.times_ms})
        everybody = [table.hours_of(each) for each in table.roster.players(Seat.TAKEN)]
        times_ms = best_times(session.now_ms, everybody)
        return Times(player, {at_ms: _asleep(table, at_ms, None) for at_ms in times_ms})


@dataclass(frozen=True, slots=True)
class Scheduled:
    scheduler: Player
    asleep: int  # of the others
    changed: bool
    # For a game night that has moved: whether the later ones moved with it.
    every_week: bool | None


@dataclass(frozen=True)
class Schedule(MatchCommand[Scheduled]):
    at_ms: int

    async def run_at(self, session: Session, table: OpenMatch) -> Scheduled:
        player, was_ms = _require_scheduler(session, table), table.lobby.scheduled_ms
        if not session.now_ms < self.at_ms <= session.now_ms + FURTHEST_MS:
            raise Refused(Why.TIME_GONE)
        opening.reschedule(table, self.at_ms)
        _accept(table, player)
        changed = self.at_ms != was_ms
        night_moves = changed and was_ms and table.lobby.next_night_ms
        every_week = await nights.follow_move(session, table) if night_moves else None
        return Scheduled(player, _asleep(table, self.at_ms, player), changed, every_week)


@dataclass(frozen=True)
class Unschedule(MatchCommand[None]):
    """The lobby stays, with no time."""

    async def run_at(self, session: Session, table: OpenMatch) -> None:
        scheduler = _require_scheduler(session, table)
        if table.lobby.scheduled_ms is None:
            raise Refused(Why.STALE_BUTTON)
        opening.reschedule(table, None)
        for player in table.roster.players(Seat.TAKEN):
            if player != scheduler:
                table.tell(notices.TimeDropped(to=player))


@dataclass(frozen=True)
class Accept(MatchCommand[None]):
    """A player agrees to the time that they were shown, and to no other."""

    at_ms: int

    async def run_at(self, session: Session, table: OpenMatch) -> None:
        require_lobby(table)
        player, scheduled_ms = require_seat(session, table), table.lobby.scheduled_ms
        if scheduled_ms is None or scheduled_ms // 1000 != self.at_ms // 1000:
            raise Refused(Why.TIME_MOVED)
        _accept(table, player)


async def keep_time(session: Session, table: OpenMatch) -> None:
    lobby, now_ms = table.lobby, session.now_ms
    at_ms = lobby.scheduled_ms
    if at_ms is None or now_ms < at_ms - SUMMONS_MS:
        return
    enough = len(table.roster.present()) >= table.game.min_players
    if now_ms < at_ms:
        for player in () if lobby.summoned else table.roster.present():
            table.tell(notices.Summoned(to=player, at_ms=at_ms), ring=True)
        lobby.summoned = True
    elif enough and (lobby.pace is not Pace.LIVE or now_ms < at_ms + LATEST_START_MS):
        await opening.start(session, table)
    else:
        opening.reschedule(table, None)
        table.tell(notices.AppointmentMissed(to=None, too_few=not enough))
        table.tell_players(notices.AppointmentMissed(to=None, too_few=not enough))
        await nights.note_missed(session, table, bot_was_down=now_ms >= at_ms + LATEST_START_MS)


def next_wake_ms(lobby: Lobby) -> int | None:
    return lobby.scheduled_ms and lobby.scheduled_ms - (0 if lobby.summoned else SUMMONS_MS)


def _accept(table: OpenMatch, player: Player) -> None:
    table.roster.members[player].accepted_ms = table.lobby.scheduled_ms
    seats.show_presence(table, player)


def _require_scheduler(session: Session, table: OpenMatch) -> Player:
    require_lobby(table)
    player = require_seat(session, table)
    require_host(session, table)
    return player


def _asleep(table: OpenMatch, at_ms: int, but: Player | None) -> int:
    others = (player for player in table.roster.players(Seat.TAKEN) if player != but)
    return sum(is_quiet(at_ms, table.hours_of(player)) for player in others)
