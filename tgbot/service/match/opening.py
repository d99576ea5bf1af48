"""Opening a lobby, its choices, and the start of the game."""

from dataclasses import dataclass

from engine.game import Setup
from engine.pacing import MINUTE_MS, Pace
from engine.table import Player, Presence
from tgbot.service import dealing, notices
from tgbot.service.commands import Command, MatchCommand
from tgbot.service.groups.group import Group, Room
from tgbot.service.match import invitations, seats
from tgbot.service.match.authority import require_host, require_lobby, require_seat
from tgbot.service.match.clock import MatchClock
from tgbot.service.match.document import Match, Proposal, Venue
from tgbot.service.match.lifecycle import Lifecycle, Phase
from tgbot.service.match.lobby import Cause, Lobby
from tgbot.service.match.open_match import OpenMatch
from tgbot.service.match.roster import Roster, Seat
from tgbot.service.match.seats import Seated
from tgbot.service.owners.census import count_start
from tgbot.service.people.profile import Profile
from tgbot.service.refusals import Refused, Why
from tgbot.service.session import Session, new_id

MOST_ROOMS = 30
START_AGAIN_WITHIN_MS = 5 * MINUTE_MS


@dataclass(frozen=True)
class OpenLobby(Command[Seated | None]):
    """In the asker's group. An anonymous admin opens it without taking a seat."""

    game: str
    # Whoever presses a game's button second wants to play too.
    or_join: bool = False

    async def run(self, session: Session) -> Seated | None:
        place = session.asker.place
        group = await session.group_at(place.chat_id) if place else None
        if self.game not in session.games or place is None or group is None:
            raise Refused(Why.STALE_BUTTON)
        if self.or_join and (table := await _waiting(session, group, self.game, place.topic)):
            return await seats.join(session, table)
        table = await _open_lobby(session, group, self.game, place.topic)
        seated = await seats.join(session, table) if session.asker.person else None
        await invitations.invite_all(session, table, group)
        return seated


@dataclass(frozen=True, slots=True)
class Rematched:
    seated: Seated
    # False if somebody else had already opened the lobby.
    opened: bool


@dataclass(frozen=True)
class PlayAgain(Command[Rematched]):
    group_id: str
    last_match_id: str

    async def run(self, session: Session) -> Rematched:
        asker, group = session.asker, await session.unit.get(Group, self.group_id)
        last = group.rematches.get(self.last_match_id) if group else None
        if group is None or last is None or last.game not in session.games:
            raise Refused(Why.GAME_OVER)
        in_group = asker.place is not None and asker.place.chat_id in group.chat_ids
        if not in_group and asker.user_id not in last.user_ids:
            raise Refused(Why.BORROWED)
        if group.removed_ms is not None:
            raise Refused(Why.BOT_REMOVED)
        if table := await _waiting(session, group, last.game, last.topic):
            return Rematched(await seats.join(session, table), opened=False)
        table = await _open_lobby(session, group, last.game, last.topic)
        table.lobby.pace, table.lobby.choices = last.pace, dict(last.choices)
        table.lobby.computers_due = last.computers
        seated = await seats.join(session, table)
        await invitations.invite_all(session, table, group, last.user_ids, Cause.AGAIN)
        return Rematched(seated, opened=True)


@dataclass(frozen=True)
class ClaimFirstMove(MatchCommand[None]):
    async def run_at(self, session: Session, table: OpenMatch) -> None:
        require_lobby(table)
        table.lobby.first = require_seat(session, table)
        table.lobby.used_ms = session.now_ms


@dataclass(frozen=True)
class ChoosePace(MatchCommand[None]):
    pace: Pace

    async def run_at(self, session: Session, table: OpenMatch) -> None:
        require_lobby(table)
        if table.policies.one_clock:
            raise Refused(Why.STALE_BUTTON)
        require_host(session, table)
        table.lobby.pace, table.lobby.used_ms = self.pace, session.now_ms


@dataclass(frozen=True)
class Choose(MatchCommand[None]):
    """One of the game's own choices."""

    key: str
    value: str

    async def run_at(self, session: Session, table: OpenMatch) -> None:
        require_lobby(table)
        if self.value not in table.game.choices.get(self.key, ()):
            raise Refused(Why.STALE_BUTTON)
        require_host(session, table)
        table.lobby.choices[self.key] = self.value
        table.lobby.used_ms = session.now_ms


@dataclass(frozen=True, slots=True)
class Doubts:
    """Why the game has not started. It does if the same is asked again."""

    # How many players of a live game are asleep. It would not wait for them to wake.
    asleep: int
    # Whose seats are held, and would be left behind.
    held: tuple[Player, ...]
    # How many are kept for people in line.
    kept: int


@dataclass(frozen=True)
class Start(MatchCommand[Doubts | None]):
    async def run_at(self, session: Session, table: OpenMatch) -> Doubts | None:
        require_lobby(table)
        require_host(session, table, or_old_lobby=True)
        roster, now_ms = table.roster, session.now_ms
        if asker := roster.seat_of(session.asker.user_id):
            seats.show_presence(table, asker)
        present = roster.present()
        if len(present) < table.game.min_players:
            raise Refused(Why.TOO_FEW, count=len(present), limit=table.game.min_players)
        asleep = sum(table.is_asleep(player) for player in present if player != asker)
        held, kept = tuple(roster.players(Seat.HELD)), len(table.lobby.kept_for)
        doubts = Doubts(asleep * (table.lobby.pace is Pace.LIVE), held, kept)
        proposal, table.match.proposal = table.match.proposal, None
        again = proposal and proposal.stands("start", now_ms) and proposal.player == asker
        if (doubts.asleep or held or kept) and not again:
            table.match.proposal = Proposal("start", asker, now_ms + START_AGAIN_WITHIN_MS)
            return doubts
        await start(session, table)
        return None


def new_lobby(session: Session, group: Group, key: str, topic: int | None) -> OpenMatch:
    policies, now_ms = session.games[key].policies, session.now_ms
    match = Match(
        id=new_id(),
        game=key,
        venue=Venue(
            group_id=group.id,
            chat_id=group.chat_id,
            topic=topic,
            title=group.title,
            language=group.language,
        ),
        life=Lifecycle(phase=Phase.LOBBY, since_ms=now_ms),
        roster=Roster(),
        lobby=Lobby(pace=Pace.LIVE if policies.one_clock else group.pace, used_ms=now_ms),
        clock=MatchClock(credited_ms=now_ms, setback_ms=session.unit.era.setback_ms),
    )
    match.lobby.awaited = bool(group.line_for(topic, policies.quick))
    session.unit.add(match)
    if group.removed_ms is None:
        group.wake_ms = session.idle_until_ms()
    group.rooms.append(Room(match.id, topic, policies.quick))
    return session.take_up(match)


async def start(session: Session, table: OpenMatch) -> None:
    lobby, roster, group = table.lobby, table.roster, await session.group_of(table)
    if group is None:
        close(table)
        return
    for player in roster.players(Seat.LEFT):
        if not roster.members[player].kicked:
            await seats.forget_leaver(session, table, player)
    players = tuple(roster.present())
    for player in players if lobby.pace is not Pace.LIVE else ():
        if profile := await session.unit.get(Profile, roster.members[player].user_id):
            seats.ask_zone_once(session, profile)
    setup = Setup(
        players=players,
        computers=tuple(roster.computers()),
        pace=lobby.pace,
        choices=dict(lobby.choices),
        first=lobby.first,
        deck=await dealing.shuffled_deck(session, table.game, group),
        seed=dealing.new_seed(),
    )
    if lobby.scheduled_ms is not None and session.now_ms < lobby.scheduled_ms:
        reschedule(table, None)
    table.life.start(players, session.now_ms)
    count_start(session, table)
    table.match.record = tally.best if (tally := group.tallies.get(table.match.game)) else None
    table.take(table.game.start(setup, table.game_ms))
    # Whoever is away has a seat, and comes in like a latecomer when they are back.
    for player in roster.players(Seat.TAKEN):
        if player not in players:
            table.set_presence(player, Presence.AWAY)


def close(table: OpenMatch) -> None:
    if table.lobby.scheduled_ms is not None and not table.venue.bot_removed:
        table.tell_players(notices.CalledOff(to=None))
    reschedule(table, None)
    table.life.retire(table.now_ms)


def reschedule(table: OpenMatch, at_ms: int | None) -> None:
    """Whoever accepted the old time has not accepted the new."""
    if at_ms != table.lobby.scheduled_ms:
        for member in table.roster.members.values():
            member.accepted_ms = None
    table.lobby.schedule(at_ms, table.now_ms)


async def in_the_room(
    session: Session, group: Group, key: str, topic: int | None
) -> OpenMatch | None:
    """The lobby or game that is in the way of a new one of this game."""
    here, quick = await session.matches_here(group, topic), session.games[key].policies.quick
    return next((table for table in here if table.policies.quick == quick), None)


async def _open_lobby(session: Session, group: Group, key: str, topic: int | None) -> OpenMatch:
    """A new lobby, if the group has room for it and the asker for another game."""
    if other := await in_the_room(session, group, key, topic):
        raise Refused(Why.ROOM_TAKEN, other.id)
    if len(group.rooms) >= MOST_ROOMS and len(await session.matches_in(group)) >= MOST_ROOMS:
        raise Refused(Why.TOO_MANY_ROOMS, limit=MOST_ROOMS)
    if session.asker.person:
        await seats.require_room_for_a_game(session, await session.profile())
    return new_lobby(session, group, key, topic)


async def _waiting(session: Session, group: Group, key: str, topic: int | None) -> OpenMatch | None:
    here = await session.matches_here(group, topic)
    return next((table for table in here if table.match.game == key and table.in_lobby), None)
