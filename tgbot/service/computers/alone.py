"""A game that one person plays with computers, in their private chat.

It has no lobby and no group. Nobody else waits, so its moves have no deadlines and it never rings.
"""

from dataclasses import dataclass

from engine.game import Setup, chance
from engine.pacing import DAY_MS, Pace
from tgbot.service import dealing
from tgbot.service.commands import Command
from tgbot.service.computers.seats import seat_computer
from tgbot.service.match import seats
from tgbot.service.match.clock import MatchClock
from tgbot.service.match.document import Match, Venue
from tgbot.service.match.lifecycle import Lifecycle, Phase
from tgbot.service.match.lobby import Lobby
from tgbot.service.match.open_match import OpenMatch
from tgbot.service.match.roster import Roster, Seat
from tgbot.service.owners.census import count_start
from tgbot.service.people.profile import Profile
from tgbot.service.refusals import Refused, Why
from tgbot.service.session import Session, new_id

# With no move of its player for this long, the game ends.
LEFT_MS = DAY_MS


@dataclass(frozen=True, slots=True)
class Playing:
    match_id: str
    # False if they were already playing this game alone. Its prompts are then sent again.
    is_new: bool


@dataclass(frozen=True)
class PlayAlone(Command[Playing]):
    """With as few computers as the game needs."""

    game: str

    async def run(self, session: Session) -> Playing:
        game = session.games.get(self.game)
        computer = game.computer() if game else None
        if game is None or computer is None or session.asker.place:
            raise Refused(Why.STALE_BUTTON)
        profile = await session.profile()
        for table in await games_of(session, profile):
            if table.match.game == self.game:
                table.lobby.used_ms = session.now_ms
                table.send_again(table.roster.host)
                return Playing(table.id, is_new=False)
        await seats.require_room_for_a_game(session, profile)
        table = _new_match(session, self.game, profile)
        table.lobby.choices = dict(computer.choices_alone)
        table.roster.take_seat(seats.hold_seat(table, profile))
        for _ in range(max(1, game.min_players - 1)):
            seat_computer(table)
        _start(table, profile)
        count_start(session, table)
        return Playing(table.id, is_new=True)


async def games_of(session: Session, profile: Profile) -> list[OpenMatch]:
    """Those that this person is playing alone."""
    return [table for table in await session.matches_of(profile) if table.alone and table.playing]


def end_if_left(table: OpenMatch) -> None:
    if table.alone and table.playing:
        if table.happened.moved:
            table.lobby.used_ms = table.now_ms
        elif is_left(table):
            table.stop()


def is_left(table: OpenMatch) -> bool:
    return table.alone and table.now_ms >= table.lobby.used_ms + LEFT_MS


def wake_ms(table: OpenMatch, timers_ms: int | None) -> int | None:
    """When the match next needs attention, given when its timers do."""
    left_ms = table.lobby.used_ms + LEFT_MS if table.alone else None
    return min((ms for ms in (timers_ms, left_ms) if ms is not None), default=None)


def _new_match(session: Session, key: str, profile: Profile) -> OpenMatch:
    now_ms = session.now_ms
    match = Match(
        id=new_id(),
        game=key,
        venue=Venue(group_id=None, chat_id=0, title="", language=profile.language),
        life=Lifecycle(phase=Phase.LOBBY, since_ms=now_ms),
        roster=Roster(),
        lobby=Lobby(pace=Pace.LIVE, used_ms=now_ms),
        clock=MatchClock(credited_ms=now_ms, setback_ms=session.unit.era.setback_ms),
    )
    session.unit.add(match)
    return session.take_up(match)


def _start(table: OpenMatch, profile: Profile) -> None:
    deck, players = list(table.game.deck(bold=False)), tuple(table.roster.players(Seat.TAKEN))
    chance(dealing.new_seed(), "deck").shuffle(deck)
    setup = Setup(
        players=players,
        computers=tuple(table.roster.computers()),
        pace=table.lobby.pace,
        choices=dict(table.lobby.choices),
        first=None,
        deck=tuple(deck),
        seed=dealing.new_seed(),
    )
    table.life.start(players, table.now_ms)
    own = profile.computer_tallies.get(table.match.game)
    table.match.record = own.best if own else None
    table.take(table.game.start(setup, table.game_ms))
