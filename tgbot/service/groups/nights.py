"""Game nights: a scheduled lobby that opens again every week, a day ahead of its time."""

from dataclasses import dataclass

from engine.pacing import DAY_MS, HOUR_MS, MINUTE_MS, weeks_later_ms
from tgbot.service import marks, notices
from tgbot.service.commands import Command, MatchCommand
from tgbot.service.groups.group import Group, Night, NightAlarm
from tgbot.service.match import invitations, opening, seats
from tgbot.service.match.authority import require_host, require_lobby, require_seat
from tgbot.service.match.lobby import Cause
from tgbot.service.match.open_match import OpenMatch
from tgbot.service.match.roster import Seat
from tgbot.service.people.profile import Profile
from tgbot.service.refusals import Refused, Why
from tgbot.service.session import Session

MOST_NIGHTS = 10
MOST_UNPLAYED = 3
OPENS_AHEAD_MS = DAY_MS
# While another game is in its room, a night looks again this often.
LOOK_FOR_ROOM_MS = 10 * MINUTE_MS
# And this often while the bot is out of the group.
LOOK_FOR_RETURN_MS = 4 * HOUR_MS
# A lobby of the same game that has been left alone this long becomes the night's.
ABANDONED_MS = HOUR_MS


@dataclass(frozen=True)
class MakeWeekly(MatchCommand[None]):
    """The asker becomes the night's host. It replaces any other of this game in this topic."""

    async def run_at(self, session: Session, table: OpenMatch) -> None:
        require_lobby(table)
        require_seat(session, table)
        require_host(session, table)
        lobby, host, group = table.lobby, await session.profile(), await session.group_of(table)
        if group is None or lobby.scheduled_ms is None:
            raise Refused(Why.TIME_MOVED)
        if old := group.night(table.match.game, table.venue.topic):
            _require_authority(session, group, old)
            group.nights.remove(old)
        if len(group.nights) >= MOST_NIGHTS:
            raise Refused(Why.TOO_MANY_NIGHTS, limit=MOST_NIGHTS)
        night = Night(
            game=table.match.game,
            topic=table.venue.topic,
            pace=lobby.pace,
            choices={},
            host_id=host.user_id,
            user_ids=[],
            first_ms=lobby.scheduled_ms,
        )
        group.nights.append(night)
        await _learn_from(session, table, group, night)
        lobby.next_night_ms = await _work_out_next(session, night)
        seats.ask_zone_once(session, host)
        await _set_alarm(session, group)


@dataclass(frozen=True)
class StopNight(Command[None]):
    """That of this game, where the asker asks. A lobby that is open stays so."""

    game: str

    async def run(self, session: Session) -> None:
        place = session.asker.place
        group = await session.group_at(place.chat_id) if place else None
        night = group.night(self.game, place.topic) if group and place else None
        if group is None or night is None:
            raise Refused(Why.NO_NIGHT)
        _require_authority(session, group, night)
        await _stop(session, group, night)


async def follow_move(session: Session, table: OpenMatch) -> bool:
    """A night's lobby has a new time. Returns whether the asker could move all later ones too."""
    group, night = await _night_of(session, table)
    at_ms = table.lobby.scheduled_ms
    if not (group and night and at_ms and _has_authority(session, group, night)):
        return False
    night.first_ms, night.week = at_ms, 1
    table.lobby.next_night_ms = await _work_out_next(session, night)
    await _set_alarm(session, group)
    return True


async def note_missed(session: Session, table: OpenMatch, *, bot_was_down: bool) -> None:
    group, night = await _night_of(session, table)
    if group and night:
        await _learn_from(session, table, group, night)
        night.unplayed -= bot_was_down
        if night.unplayed >= MOST_UNPLAYED:
            await _give_up(session, group, night)


async def wake(session: Session, group_id: str) -> None:
    group = await session.unit.get(Group, group_id)
    if group is None:
        session.unit.delete(NightAlarm, group_id)
        return
    for night in list(group.nights):
        # A night is passed over if all its day went by with no bot, or with no room.
        while await _work_out_next(session, night) <= session.now_ms:
            night.week, night.crowded_out = night.week + 1, False
        can_open = group.removed_ms is None and night.game in session.games
        if can_open and session.now_ms >= night.next_ms - OPENS_AHEAD_MS:
            await _open(session, group, night)
    await _set_alarm(session, group)


async def _open(session: Session, group: Group, night: Night) -> None:
    if night.unplayed >= MOST_UNPLAYED and not await _is_being_played(session, group, night):
        await _give_up(session, group, night)
        return
    table = await _lobby_for(session, group, night)
    if table is None:
        if not night.crowded_out:
            night.crowded_out = True
            _tell(session, group, night, notices.NightCrowdedOut(night.game, night.next_ms))
        return
    table.lobby.pace, table.lobby.choices = night.pace, dict(night.choices)
    table.lobby.computers_due = night.computers
    opening.reschedule(table, night.next_ms)
    night.week, night.unplayed, night.crowded_out = night.week + 1, night.unplayed + 1, False
    table.lobby.next_night_ms = await _work_out_next(session, night)
    guests = [night.host_id, *night.user_ids]
    await invitations.invite_all(session, table, group, guests, Cause.NIGHT)


async def _is_being_played(session: Session, group: Group, night: Night) -> bool:
    """A game counts as played once it ends, and a slow one can last until the next is due."""
    table = await opening.in_the_room(session, group, night.game, night.topic)
    return bool(table and table.playing and table.match.game == night.game)


async def _lobby_for(session: Session, group: Group, night: Night) -> OpenMatch | None:
    table = await opening.in_the_room(session, group, night.game, night.topic)
    if table is None:
        return opening.new_lobby(session, group, night.game, night.topic)
    idle = table.lobby.scheduled_ms is None and session.now_ms >= table.lobby.used_ms + ABANDONED_MS
    if not (table.in_lobby and idle and table.match.game == night.game):
        return None
    table.roster.host = table.roster.place_of(night.host_id) or table.roster.host
    table.send_again(None)
    return table


async def _work_out_next(session: Session, night: Night) -> int:
    """The host's zone is read each time, since they may give it late, and is never copied."""
    host = await session.unit.get(Profile, night.host_id)
    zone = host.hours.zone if host else None
    night.next_ms = weeks_later_ms(night.first_ms, night.week, zone or "UTC")
    return night.next_ms


async def _learn_from(session: Session, table: OpenMatch, group: Group, night: Night) -> None:
    """Take a lobby's choices, and add its people to those who are invited."""
    night.pace, night.choices = table.lobby.pace, dict(table.lobby.choices)
    night.computers = max(night.computers, len(table.roster.computers()))
    for player in table.roster.people(Seat.TAKEN, Seat.HELD):
        profile = await session.unit.get(Profile, table.roster.members[player].user_id)
        if profile and profile.user_id not in night.user_ids:
            night.user_ids.append(profile.user_id)
            group.link(profile)


async def _night_of(session: Session, table: OpenMatch) -> tuple[Group | None, Night | None]:
    group = await session.group_of(table) if table.lobby.next_night_ms else None
    return group, group.night(table.match.game, table.venue.topic) if group else None


async def _give_up(session: Session, group: Group, night: Night) -> None:
    await _stop(session, group, night)
    _tell(session, group, night, notices.NightGivenUp(night.game))


async def _stop(session: Session, group: Group, night: Night) -> None:
    group.nights.remove(night)
    for table in await session.matches_here(group, night.topic):
        if table.match.game == night.game:
            table.lobby.next_night_ms = None
    await _set_alarm(session, group)


async def _set_alarm(session: Session, group: Group) -> None:
    alarm, now_ms = await session.unit.get(NightAlarm, group.id), session.now_ms
    if not group.nights:
        session.unit.delete(NightAlarm, group.id)
        return
    if alarm is None:
        session.unit.add(alarm := NightAlarm(id=group.id))
    openings = (night.next_ms - OPENS_AHEAD_MS for night in group.nights)
    again_ms = now_ms + (LOOK_FOR_ROOM_MS if group.removed_ms is None else LOOK_FOR_RETURN_MS)
    alarm.wake_ms = min(at_ms if at_ms > now_ms else again_ms for at_ms in openings)


def _has_authority(session: Session, group: Group, night: Night) -> bool:
    return session.asker.user_id == night.host_id or session.is_admin(group.chat_id)


def _require_authority(session: Session, group: Group, night: Night) -> None:
    if not _has_authority(session, group, night):
        raise Refused(Why.NIGHT_HOST_ONLY)


def _tell(session: Session, group: Group, night: Night, event: notices.AnyAside) -> None:
    marks.say_aside(session.unit, group.box, marks.Word(event, group.language, night.topic))
