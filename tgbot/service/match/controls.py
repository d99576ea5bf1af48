"""Running a game from outside its rules: skipping, pausing, kicking and ending."""

from dataclasses import dataclass

from engine.pacing import HOUR_MS, MINUTE_MS, Pace
from engine.table import Player
from tgbot.service import notices
from tgbot.service.commands import MatchCommand
from tgbot.service.match import opening, seats, timers
from tgbot.service.match.authority import require_host, require_lobby, require_running, require_seat
from tgbot.service.match.document import Proposal
from tgbot.service.match.open_match import OpenMatch
from tgbot.service.match.roster import Seat
from tgbot.service.refusals import Refused, Why
from tgbot.service.session import Session

REPEAT_WITHIN_MS = 5 * MINUTE_MS
SECOND_WITHIN_MS = 24 * HOUR_MS


@dataclass(frozen=True, slots=True)
class Skipping:
    asker: Player
    late: tuple[Player, ...]
    # False while it waits for a second player.
    done: bool


@dataclass(frozen=True)
class Skip(MatchCommand[Skipping]):
    """One player asks, and a second confirms by asking too."""

    async def run_at(self, session: Session, table: OpenMatch) -> Skipping:
        _require_pausable(table)
        require_running(table)
        match, dues, now_ms = table.match, table.timed_dues, session.now_ms
        player = require_seat(session, table)
        overdue = [key for key, due in dues.items() if due.reminded or due.remind_ms <= now_ms]
        if not dues:
            raise Refused(Why.NOBODY_TO_SKIP)
        if not overdue:
            raise Refused(Why.NOTHING_TO_SKIP, table.id, at_ms=_skippable_from_ms(table))
        if (asked := match.proposal) and asked.stands("skip", now_ms):
            # The second player agrees to skip those who were named, and nobody who is late since.
            agreed = {dues[each].player for each in overdue if each in (asked.moves or overdue)}
            if agreed and asked.player == player:
                raise Refused(Why.SKIP_NEEDS_ANOTHER)
            if agreed:
                match.proposal = None
                # The newest goes first, so that whoever it makes away is not dealt a next turn.
                for move_id, due in reversed(list(dues.items())):
                    if due.player in agreed and move_id in table.clock.dues:
                        timers.time_out(table, move_id)
                return Skipping(player, tuple(sorted(agreed)), done=True)
        match.proposal = Proposal("skip", player, now_ms + SECOND_WITHIN_MS, tuple(overdue))
        return Skipping(player, tuple(sorted({dues[each].player for each in overdue})), done=False)


@dataclass(frozen=True)
class Pause(MatchCommand[None]):
    async def run_at(self, session: Session, table: OpenMatch) -> None:
        _require_pausable(table)
        require_host(session, table)
        require_running(table)
        table.life.pause(session.now_ms)
        table.tell(notices.Paused(to=None))


@dataclass(frozen=True)
class Resume(MatchCommand[None]):
    async def run_at(self, session: Session, table: OpenMatch) -> None:
        _require_pausable(table)
        require_host(session, table)
        if table.life.paused_ms is None:
            raise Refused(Why.NOT_PAUSED)
        if table.venue.bot_removed:
            raise Refused(Why.PAUSED_BY_REMOVAL)
        timers.resume(table)


@dataclass(frozen=True)
class Kick(MatchCommand[bool]):
    """Unless it is confirmed, it only checks that it could be done. Its outcome: whether it was."""

    player: Player | None
    confirmed: bool = False

    async def run_at(self, session: Session, table: OpenMatch) -> bool:
        require_host(session, table)
        player, seated = self.player, table.roster.players(Seat.TAKEN, Seat.HELD)
        if not seated or (player not in seated and (player is not None or self.confirmed)):
            raise Refused(Why.NOBODY_TO_KICK)
        if player is None or not (self.confirmed or _repeated(session, table, "kick", player)):
            return False
        table.tell(notices.Kicked(to=player))
        table.roster.members[player].kicked = True
        seats.unseat(table, player)
        return True


@dataclass(frozen=True, slots=True)
class Ended:
    # What the other chats were told of a game that was stopped. None for a lobby.
    news: notices.EndedEarly | None


@dataclass(frozen=True)
class End(MatchCommand[Ended | None]):
    """Unless it is confirmed, it only checks that it could be done, and has no outcome."""

    confirmed: bool = False
    # It was asked of a lobby, and must not end the game that has started since.
    only_lobby: bool = False

    async def run_at(self, session: Session, table: OpenMatch) -> Ended | None:
        if self.only_lobby:
            require_lobby(table)
        require_host(session, table, or_old_lobby=True)
        if not (self.confirmed or _repeated(session, table, "end", None)):
            return None
        if table.playing:
            return _stop(session, table)
        opening.close(table)
        return Ended(None)


@dataclass(frozen=True)
class WaitForMore(MatchCommand[None]):
    async def run_at(self, session: Session, table: OpenMatch) -> None:
        _require_too_few(session, table)
        table.life.agree_to_wait()


@dataclass(frozen=True)
class GiveUp(MatchCommand[Ended | None]):
    """End a game that has too few players, which any of them may. It is confirmed like `End`."""

    confirmed: bool = False

    async def run_at(self, session: Session, table: OpenMatch) -> Ended | None:
        _require_too_few(session, table)
        return _stop(session, table) if self.confirmed else None


def _require_pausable(table: OpenMatch) -> None:
    if table.policies.one_clock:
        raise Refused(Why.CANNOT_PAUSE)
    if not table.playing:
        raise Refused(Why.NOT_STARTED)


def _require_too_few(session: Session, table: OpenMatch) -> None:
    if table.life.waiting_ms is None:
        raise Refused(Why.STALE_BUTTON)
    if not table.roster.seat_of(session.asker.user_id):
        require_host(session, table)


def _skippable_from_ms(table: OpenMatch) -> int:
    """The first reminder, rounded up, since the group should not learn anybody's exact hours."""
    step_ms = MINUTE_MS // 4 if table.lobby.pace is Pace.LIVE else HOUR_MS
    at_ms = min(due.remind_ms for due in table.clock.dues.values())
    return at_ms + -at_ms % step_ms


def _stop(session: Session, table: OpenMatch) -> Ended:
    """End with the present scores, and tell who did it to every chat but the one that asked."""
    asker, roster = session.asker, table.roster
    player = roster.player_of(asker.user_id)
    name = asker.person.name if asker.person and player is None else None
    here = None if asker.place else roster.seat_of(asker.user_id)
    for viewer in (None, *roster.players(Seat.TAKEN)):
        if viewer != here:
            table.tell(notices.EndedEarly(to=viewer, player=player, name=name))
    table.stop()
    return Ended(notices.EndedEarly(to=here, player=player, name=name))


def _repeated(session: Session, table: OpenMatch, verb: str, player: Player | None) -> bool:
    """A tap would not show that its sender is the anonymous admin, so they say it twice."""
    if not session.asker.anonymous_admin:
        return False
    asked = table.match.proposal
    again = bool(asked and asked.stands(verb, session.now_ms) and asked.player == player)
    table.match.proposal = (
        None if again else Proposal(verb, player, session.now_ms + REPEAT_WITHIN_MS)
    )
    return again
