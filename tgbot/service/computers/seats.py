"""Seating computers in a lobby. They only keep people company, and go when the last person does."""

from dataclasses import dataclass

from engine.pacing import Hours
from engine.table import Player
from tgbot.service.commands import MatchCommand
from tgbot.service.match.authority import require_lobby, require_seat
from tgbot.service.match.open_match import OpenMatch
from tgbot.service.match.roster import Member, Seat
from tgbot.service.match.seats import has_seat_for
from tgbot.service.refusals import Refused, Why
from tgbot.service.session import Session

# Like people's names, these are the same in every language.
NAMES = ("🤖 Robo", "🤖 Pixel", "🤖 Turbo", "🤖 Gizmo", "🤖 Nano", "🤖 Astro")


@dataclass(frozen=True)
class AddComputer(MatchCommand[Player]):
    """Anybody who is seated may, just as anybody may ask a friend to join."""

    async def run_at(self, session: Session, table: OpenMatch) -> Player:
        require_lobby(table)
        if table.game.computer() is None:
            raise Refused(Why.STALE_BUTTON)
        require_seat(session, table)
        if not has_seat_for(table, None):
            raise Refused(Why.NO_SEAT_FOR_COMPUTER, limit=table.game.max_players)
        table.lobby.used_ms = session.now_ms
        return seat_computer(table)


@dataclass(frozen=True)
class RemoveComputer(MatchCommand[None]):
    """Asked twice, it removes only the one. Once the game has started, it takes a kick."""

    player: Player

    async def run_at(self, session: Session, table: OpenMatch) -> None:
        require_lobby(table)
        require_seat(session, table)
        if self.player in table.roster.computers():
            del table.roster.members[self.player]
            table.lobby.used_ms = session.now_ms


def seat_computer(table: OpenMatch) -> Player:
    roster = table.roster
    taken = {member.name for member in roster.members.values()}
    roster.last_player += 1
    roster.members[roster.last_player] = Member(
        user_id=None,
        name=next((name for name in NAMES if name not in taken), NAMES[0]),
        language=table.venue.language,
        hours=Hours(),
        seat=Seat.TAKEN,
        computer=True,
    )
    return roster.last_player


def seat_those_due(table: OpenMatch) -> None:
    """The computers of a lobby that repeats a game wait for its first seated person."""
    lobby, roster = table.lobby, table.roster
    if table.in_lobby and lobby.computers_due and roster.people(Seat.TAKEN):
        while len(roster.computers()) < lobby.computers_due and has_seat_for(table, None):
            seat_computer(table)
        lobby.computers_due = 0


def dismiss_unwanted(table: OpenMatch) -> None:
    """Nothing is kept of a computer that was kicked, and none plays on without a person."""
    roster = table.roster
    deserted = not roster.people(Seat.TAKEN)
    if table.in_lobby:
        for player, member in list(roster.members.items()):
            if member.computer and (deserted or member.seat is Seat.LEFT):
                del roster.members[player]
    elif table.playing and deserted and roster.computers():
        table.stop()
