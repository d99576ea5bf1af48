"""A lobby looks after itself: it calls its host, starts, warns and closes."""

from tgbot.service import notices
from tgbot.service.match import opening, scheduling
from tgbot.service.match.lobby import WARNS_AFTER_MS
from tgbot.service.match.open_match import OpenMatch
from tgbot.service.match.roster import Seat
from tgbot.service.session import Session

# Somebody who joins and leaves over and over must not keep the host's phone ringing.
MOST_RINGS = 3


async def settle(session: Session, table: OpenMatch) -> None:
    lobby, now_ms = table.lobby, session.now_ms
    await scheduling.keep_time(session, table)
    if not table.in_lobby:
        return
    _note_readiness(session, table)
    if lobby.scheduled_ms is not None:
        lobby.warned = False
    elif (starts_ms := lobby.starts_by_itself_ms) and now_ms >= starts_ms:
        await opening.start(session, table)
    elif now_ms < lobby.used_ms + WARNS_AFTER_MS:
        lobby.warned = False
    elif not lobby.warned:
        _warn(table)
    elif now_ms >= lobby.closes_ms:
        table.tell_players(notices.LobbyClosed(to=None))
        opening.close(table)


def next_wake_ms(table: OpenMatch) -> int:
    lobby = table.lobby
    idle_ms = lobby.closes_ms if lobby.warned else lobby.used_ms + WARNS_AFTER_MS
    return scheduling.next_wake_ms(lobby) or lobby.starts_by_itself_ms or idle_ms


def _note_readiness(session: Session, table: OpenMatch) -> None:
    lobby, roster = table.lobby, table.roster
    ready = lobby.scheduled_ms is None and len(roster.present()) >= table.game.min_players
    if ready and not lobby.ready:
        # The day before it starts by itself runs from when it says so.
        lobby.used_ms = session.now_ms
        lobby.times_ready += 1
        by_host = roster.player_of(session.asker.user_id) == roster.host
        is_new = table.life.since_ms == session.now_ms
        lobby.rings_host = not (by_host or is_new) and lobby.times_ready <= MOST_RINGS
    lobby.ready = ready


def _warn(table: OpenMatch) -> None:
    lobby, roster = table.lobby, table.roster
    lobby.warned = True
    if table.now_ms >= lobby.closes_ms:
        # The warning is late, as for a lobby of format 1, and still gives its whole day.
        lobby.used_ms = table.now_ms - WARNS_AFTER_MS
    for player in roster.present():
        table.tell(notices.LobbyClosing(to=player), ring=player == roster.host)
    if roster.players(Seat.TAKEN, Seat.HELD):
        table.send_again(None)
