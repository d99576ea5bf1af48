"""The line of those who found a table full. Each in turn is invited to a seat kept for them.

Nobody is seated unasked, since by then they may be asleep, or no longer in the group.
"""

from dataclasses import dataclass

from tgbot.service.commands import Command, MatchCommand
from tgbot.service.groups.group import Waiter
from tgbot.service.match import invitations, seats
from tgbot.service.match.lobby import Cause, Invitee
from tgbot.service.match.open_match import OpenMatch
from tgbot.service.people.profile import Profile
from tgbot.service.refusals import Refused, Why
from tgbot.service.session import Session

MOST_IN_LINE = 50


@dataclass(frozen=True, slots=True)
class InLine:
    number: int  # 1 for the first
    # False until they have opened their private chat, without which no invitation can come.
    reachable: bool


@dataclass(frozen=True)
class NextGame(MatchCommand[InLine | seats.Seated]):
    """Wait for the next free seat, or for the next game. If one is free by now, take it."""

    async def run_at(self, session: Session, table: OpenMatch) -> InLine | seats.Seated:
        profile, group = await session.profile(), await session.group_of(table)
        roster, user_id = table.roster, profile.user_id
        if group is None:
            raise Refused(Why.STALE_BUTTON)
        may_sit = seats.has_seat_for(table, user_id) and not roster.is_barred(user_id)
        if may_sit or roster.place_of(user_id):
            return await seats.join(session, table)
        topic, quick = table.venue.topic, table.policies.quick
        line = group.line_for(topic, quick)
        waiter = next((each for each in line if each.user_id == user_id), None)
        if waiter is None:
            if len(group.line) >= MOST_IN_LINE:
                raise Refused(Why.TOO_MANY_TO_INVITE, limit=MOST_IN_LINE)
            waiter = Waiter(user_id=user_id, topic=topic, quick=quick, full_id=table.id)
            group.line.append(waiter)
            group.link(profile)
        waiter.full_id, waiter.offered, table.lobby.awaited = table.id, False, True
        if profile.reachable:
            seats.ask_zone_once(session, profile)
        return InLine(group.line_for(topic, quick).index(waiter) + 1, profile.reachable)


@dataclass(frozen=True)
class LeaveLine(Command[bool]):
    """Where the asker asks, with no game on there. Its outcome: whether they were in line."""

    async def run(self, session: Session) -> bool:
        place, user_id = session.asker.place, session.asker.user_id
        group = await session.group_at(place.chat_id) if place else None
        if place is None or group is None:
            return False
        left = [group.step_out(user_id, place.topic, quick) for quick in (False, True)]
        return any(left)


async def offer_seats(session: Session, table: OpenMatch) -> None:
    """Whoever lets a seat in the full game lapse stays in line for the next, and no longer."""
    lobby, topic, quick = table.lobby, table.venue.topic, table.policies.quick
    if not (lobby.awaited and table.open and seats.has_seat_for(table, None)):
        return
    group = await session.group_of(table)
    for waiter in group.line_for(topic, quick) if group else ():
        if not seats.has_seat_for(table, None):
            return
        is_next_game = waiter.full_id != table.id
        profile = await session.unit.get(Profile, waiter.user_id)
        if group and profile and (is_next_game or not waiter.offered):
            invitee = Invitee(Cause.NEXT, kept_ms=session.now_ms)
            if invitations.invite(table, profile, invitee):
                waiter.offered = True
                if is_next_game:
                    group.line.remove(waiter)
    lobby.awaited = False
