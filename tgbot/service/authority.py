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


def require_host(desk: Desk, play: Play) -> None:
    """The host or an admin; or any seated player, when the host keeps everybody waiting."""
    match = play.match
    host = match.host
    if host is not None and match.members[host].user_id == desk.user_id:
        return
    if play.seat_of(desk.user_id) and (host is None or _host_is_missing(play, host)):
        return
    if not desk.is_admin(match.chat_id):
        if host is None:
            raise Refused(Reply.ADMINS_ONLY)
        reply = Reply.HOST_ONLY
        if match.phase is Phase.LOBBY:
            live = match.pace is Pace.LIVE
            reply = Reply.HOST_ONLY_FOR_MINUTES if live else Reply.HOST_ONLY_FOR_A_DAY
        raise Refused(reply, host=play.scene(None).name(host))


def _host_is_missing(play: Play, host: Player) -> bool:
    match = play.match
    if match.phase is not Phase.LOBBY:
        return play.is_away(host) or match.members[host].seat is not Seat.TAKEN
    patience_ms = 10 * MINUTE_MS if match.pace is Pace.LIVE else DAY_MS
    return play.unit.now_ms >= match.since_ms + patience_ms
