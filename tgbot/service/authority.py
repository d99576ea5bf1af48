"""Who may do what to a match."""

from engine.pacing import DAY_MS, MINUTE_MS, Pace
from engine.table import Player
from tgbot.screens.replies import Reply
from tgbot.service.desk import Desk, Refused
from tgbot.service.play import Play
from tgbot.store.documents import Phase, Seat


def require_seat(desk: Desk, play: Play) -> Player:
    player = play.seat_of(desk.user_id)
    if player is None:
        raise Refused(Reply.NOT_SEATED if desk.person else Reply.NAMELESS)
    return player


def require_host(desk: Desk, play: Play, *, or_old_lobby: bool = False) -> None:
    """The host or an admin; or any seated player, when the host keeps everybody waiting."""
    match = play.match
    host = match.host
    if host is not None and match.members[host].user_id == desk.user_id:
        return
    live = match.pace is Pace.LIVE
    # A scheduled lobby is old because it waits for its time, and not for its host.
    ages = or_old_lobby and match.phase is Phase.LOBBY and match.scheduled_ms is None
    old = ages and desk.now_ms >= match.since_ms + (10 * MINUTE_MS if live else DAY_MS)
    if play.seat_of(desk.user_id) and (host is None or old or _is_missing(play, host)):
        return
    if desk.is_admin(match.chat_id):
        return
    if host is None:
        raise Refused(Reply.ADMINS_ONLY)
    reply = Reply.HOST_ONLY
    if ages:
        reply = Reply.HOST_ONLY_FOR_MINUTES if live else Reply.HOST_ONLY_FOR_A_DAY
    raise Refused(reply, host=play.scene(None).name(host))


def _is_missing(play: Play, host: Player) -> bool:
    return play.playing and (play.is_away(host) or play.match.members[host].seat is not Seat.TAKEN)
