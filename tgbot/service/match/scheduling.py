"""A lobby and the clock: scheduled starts, and closing one that nobody uses."""

from dataclasses import dataclass

from engine.pacing import DAY_MS, MINUTE_MS, common_waking_times, is_quiet
from engine.table import Player
from tgbot.service import notices
from tgbot.service.commands import MatchCommand
from tgbot.service.match import opening
from tgbot.service.match.authority import require_host, require_lobby, require_seat
from tgbot.service.match.lobby import SUMMONS_MS
from tgbot.service.match.open_match import OpenMatch
from tgbot.service.match.roster import Seat
from tgbot.service.refusals import Refused, Why
from tgbot.service.session import Session

UNUSED_MS = 3 * DAY_MS
# After a longer outage nobody is still waiting by their phone.
LATEST_START_MS = 15 * MINUTE_MS
FURTHEST_MS = 8 * DAY_MS
OFFERED = 4


@dataclass(frozen=True, slots=True)
class Times:
    scheduler: Player
    # For each time, how many of the others who are seated would be asleep.
    asleep: dict[int, int]


@dataclass(frozen=True)
class WeighTimes(MatchCommand[Times]):
    """With no times given, it finds some at which everybody is awake. It changes nothing."""

    times_ms: tuple[int, ...] | None = None

    async def run_at(self, session: Session, table: OpenMatch) -> Times:
        player = _require_scheduler(session, table)
        everybody = [table.hours_of(each) for each in table.roster.players(Seat.TAKEN)]
        times_ms = self.times_ms or common_waking_times(session.now_ms, everybody, OFFERED)
        return Times(player, {at_ms: _asleep_at(table, at_ms, player) for at_ms in times_ms})


@dataclass(frozen=True)
class Schedule(MatchCommand[Times]):
    at_ms: int

    async def run_at(self, session: Session, table: OpenMatch) -> Times:
        player = _require_scheduler(session, table)
        if not session.now_ms < self.at_ms <= session.now_ms + FURTHEST_MS:
            raise Refused(Why.TIME_GONE)
        opening.reschedule(table, self.at_ms)
        table.roster.members[player].accepted_ms = self.at_ms
        return Times(player, {self.at_ms: _asleep_at(table, self.at_ms, player)})


async def settle(session: Session, table: OpenMatch) -> None:
    lobby, now_ms = table.lobby, session.now_ms
    at_ms = lobby.scheduled_ms
    if at_ms is None:
        if now_ms >= lobby.used_ms + UNUSED_MS:
            opening.close(table)
    elif now_ms >= at_ms:
        enough = len(table.roster.players(Seat.TAKEN)) >= table.game.min_players
        if enough and now_ms < at_ms + LATEST_START_MS:
            await opening.start(session, table)
        else:
            opening.reschedule(table, None)
            table.tell(notices.AppointmentMissed(to=None))
            table.tell_players(notices.AppointmentMissed(to=None))
    elif now_ms >= at_ms - SUMMONS_MS and not lobby.summoned:
        lobby.summoned = True
        table.tell_players(notices.Summoned(to=None, at_ms=at_ms), ring=True)


def next_wake_ms(table: OpenMatch) -> int:
    lobby = table.lobby
    if lobby.scheduled_ms is None:
        return lobby.used_ms + UNUSED_MS
    return lobby.scheduled_ms - (0 if lobby.summoned else SUMMONS_MS)


def _require_scheduler(session: Session, table: OpenMatch) -> Player:
    require_lobby(table)
    if not table.policies.schedulable:
        raise Refused(Why.STALE_BUTTON)
    player = require_seat(session, table)
    require_host(session, table)
    return player


def _asleep_at(table: OpenMatch, at_ms: int, scheduler: Player) -> int:
    others = (player for player in table.roster.players(Seat.TAKEN) if player != scheduler)
    return sum(is_quiet(at_ms, table.hours_of(player)) for player in others)
