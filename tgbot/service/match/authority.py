"""Who may do what to a match."""

from engine.pacing import DAY_MS, MINUTE_MS, Pace
from engine.table import Player
from tgbot.service.match.open_match import OpenMatch
from tgbot.service.match.roster import Seat
from tgbot.service.refusals import Refused, Why
from tgbot.service.session import Session


def require_seat(session: Session, table: OpenMatch) -> Player:
    player = table.roster.seat_of(session.asker.user_id)
    if player is None:
        raise Refused(Why.NOT_SEATED if session.asker.person else Why.NAMELESS, table.id)
    return player


def require_host(session: Session, table: OpenMatch, *, or_old_lobby: bool = False) -> None:
    """The host or an admin; or any seated player, when the host keeps everybody waiting."""
    roster, user_id = table.roster, session.asker.user_id
    host = roster.host
    if host is not None and roster.player_of(user_id) == host:
        return
    live = table.lobby.pace is Pace.LIVE
    # A scheduled lobby is old because it waits for its time, and not for its host.
    ages = or_old_lobby and table.in_lobby and table.lobby.scheduled_ms is None
    old = ages and session.now_ms >= table.life.since_ms + (10 * MINUTE_MS if live else DAY_MS)
    if roster.seat_of(user_id) and (host is None or old or _is_missing(table, host)):
        return
    if session.is_admin(table.venue.chat_id):
        return
    if host is None:
        raise Refused(Why.ADMINS_ONLY)
    why = Why.HOST_ONLY
    if ages:
        why = Why.HOST_ONLY_FOR_MINUTES if live else Why.HOST_ONLY_FOR_A_DAY
    raise Refused(why, table.id, player=host)


def require_lobby(table: OpenMatch) -> None:
    if not table.in_lobby:
        raise Refused(Why.ALREADY_STARTED)


def require_running(table: OpenMatch) -> None:
    if table.life.paused_ms is not None:
        raise Refused(Why.PAUSED_BY_REMOVAL if table.venue.bot_removed else Why.PAUSED)
    if table.game_ms > table.now_ms - table.clock.lag_ms:
        raise Refused(Why.QUEUED)


def _is_missing(table: OpenMatch, host: Player) -> bool:
    member = table.roster.members[host]
    return member.excused or (
        table.playing and (host in table.away or member.seat is not Seat.TAKEN)
    )
