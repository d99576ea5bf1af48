"""Taking a seat and giving it up, in a lobby or in mid-game."""

from dataclasses import dataclass
from enum import Enum, auto

from engine.pacing import Pace
from engine.table import Player, Presence
from tgbot.service import marks, notices
from tgbot.service.commands import MatchCommand
from tgbot.service.match.authority import require_seat
from tgbot.service.match.open_match import OpenMatch
from tgbot.service.match.roster import Seat
from tgbot.service.people.profile import Profile, Question
from tgbot.service.refusals import Refused, Why
from tgbot.service.session import Session
from tgbot.store.boxes import Box

MOST_GAMES = 20
# Those who left stay on the scoreboard, so coming and going has to end somewhere.
MOST_MEMBERS = 30


class Seating(Enum):
    TAKEN = auto()
    TAKEN_LATE = auto()  # in a game that has started
    HELD = auto()  # until they open their private chat
    HAD_ONE = auto()
    CAME_BACK = auto()


@dataclass(frozen=True, slots=True)
class Seated:
    match_id: str
    player: Player
    how: Seating


@dataclass(frozen=True)
class Join(MatchCommand[Seated]):
    async def run_at(self, session: Session, table: OpenMatch) -> Seated:
        return await join(session, table)


@dataclass(frozen=True)
class Leave(MatchCommand[bool]):
    """Its outcome: whether they gave up a seat, and not only their place in line for one."""

    async def run_at(self, session: Session, table: OpenMatch) -> bool:
        user_id = session.asker.user_id
        if player := table.roster.place_of(user_id):
            unseat(table, player)
            return True
        group, invitee = await session.group_of(table), table.lobby.invited.get(user_id or 0)
        was_in_line = group and group.step_out(user_id, table.venue.topic, table.policies.quick)
        if invitee and invitee.kept_ms:
            invitee.kept_ms = None
        elif not was_in_line:
            raise Refused(Why.NOTHING_TO_LEAVE if session.asker.person else Why.NAMELESS)
        return False


@dataclass(frozen=True)
class ComeBack(MatchCommand[bool]):
    """A sign of life. Its outcome tells whether the player had been away."""

    async def run_at(self, session: Session, table: OpenMatch) -> bool:
        return show_presence(table, require_seat(session, table))


async def join(session: Session, table: OpenMatch) -> Seated:
    roster, profile = table.roster, await session.profile()
    if player := roster.seat_of(profile.user_id):
        came_back = show_presence(table, player)
        return Seated(table.id, player, Seating.CAME_BACK if came_back else Seating.HAD_ONE)
    if roster.is_barred(profile.user_id):
        raise Refused(Why.BARRED)
    player = roster.place_of(profile.user_id)
    if player is None:
        if not has_seat_for(table, profile.user_id):
            raise Refused(Why.TABLE_FULL, table.id, limit=table.game.max_players)
        await require_room_for_a_game(session, profile)
        player = hold_seat(table, profile)
        roster.members[player].accepted_ms = table.lobby.scheduled_ms
        await _stop_expecting(session, table, profile.user_id, player)
    table.lobby.used_ms = session.now_ms
    if not profile.reachable:
        return Seated(table.id, player, Seating.HELD)
    take_seat(session, table, player, profile)
    return Seated(table.id, player, Seating.TAKEN_LATE if table.playing else Seating.TAKEN)


def has_seat_for(table: OpenMatch, user_id: int | None) -> bool:
    """For somebody who has none yet. With None, for any newcomer."""
    roster = table.roster
    kept = sum(each != user_id for each in table.lobby.kept_for)
    fits = roster.player_of(user_id) is not None or len(roster.members) < MOST_MEMBERS
    return fits and len(roster.players(Seat.TAKEN, Seat.HELD)) + kept < table.game.max_players


async def _stop_expecting(session: Session, table: OpenMatch, user_id: int, player: Player) -> None:
    """They have come, and are no longer invited or in line. A game night's host takes it over."""
    table.lobby.invited.pop(user_id, None)
    if group := await session.group_of(table):
        group.step_out(user_id, table.venue.topic, table.policies.quick)
        night = table.lobby.next_night_ms and group.night(table.match.game, table.venue.topic)
        if night and night.host_id == user_id and table.in_lobby:
            table.roster.host = player


async def require_room_for_a_game(session: Session, profile: Profile) -> None:
    if len(profile.match_ids) >= MOST_GAMES:
        tables = await session.matches_of(profile)
        profile.match_ids = [each for each in profile.match_ids if each in session.tables]
        seats = sum(bool(each.open and each.roster.place_of(profile.user_id)) for each in tables)
        if seats >= MOST_GAMES:
            raise Refused(Why.TOO_MANY_GAMES, limit=MOST_GAMES)


def hold_seat(table: OpenMatch, profile: Profile) -> Player:
    if table.id not in profile.match_ids:
        profile.match_ids.append(table.id)
    player = table.roster.hold_seat(profile)
    table.roster.members[player].knows = profile.knows(table.match.game)
    return player


def take_seat(session: Session, table: OpenMatch, player: Player, profile: Profile) -> None:
    table.roster.take_seat(player)
    if table.playing:
        table.tell(notices.Joined(to=None, player=player))
        table.set_presence(player, Presence.HERE)
    if table.lobby.pace is not Pace.LIVE:
        ask_zone_once(session, profile)


def ask_zone_once(session: Session, profile: Profile) -> None:
    if profile.hours.zone is None and not profile.asked_zone:
        profile.asked_zone = True
        profile.ask(Question.ZONE, session.now_ms)
        word = marks.Word(notices.AskedForZone(), profile.language)
        marks.say_aside(session.unit, Box.of_user(profile.user_id), word)


def unseat(table: OpenMatch, player: Player) -> None:
    roster = table.roster
    member, was_host = roster.members[player], roster.host == player
    was_playing = member.seat is Seat.TAKEN and table.playing
    roster.unseat(player, table.away)
    table.lobby.used_ms = table.now_ms
    table.lobby.drop_claims(player)
    if was_playing:
        heir = roster.host if was_host else None
        table.tell(notices.Left(to=None, player=player, new_host=heir, kicked=member.kicked))
        table.set_presence(player, Presence.GONE)


def show_presence(table: OpenMatch, player: Player) -> bool:
    """Note a sign of life. True if it brought the player back."""
    member = table.roster.members[player]
    was_excused, member.excused, member.missed_ms = member.excused, False, None
    if player not in table.away:
        return was_excused
    table.tell(notices.CameBack(to=None, player=player))
    table.set_presence(player, Presence.HERE)
    return True


async def forget_leaver(session: Session, table: OpenMatch, player: Player) -> None:
    """Somebody who left a lobby has no points to come back to."""
    table.match.marked.pop(player, None)
    await unlink(session, table.id, table.roster.members.pop(player).user_id)


async def unlink(session: Session, match_id: str, user_id: int | None) -> None:
    if user_id and (profile := await session.unit.get(Profile, user_id)):
        profile.match_ids = [each for each in profile.match_ids if each != match_id]
