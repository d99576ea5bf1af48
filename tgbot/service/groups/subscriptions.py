"""Who wants a group's invitations."""

from dataclasses import dataclass

from tgbot.service.commands import Command
from tgbot.service.groups.group import Group
from tgbot.service.match import invitations, seats
from tgbot.service.refusals import Refused, Why
from tgbot.service.session import Session

MOST_SUBSCRIBERS = 100


@dataclass(frozen=True)
class Notify(Command[bool]):
    """Be invited to each new lobby of the asker's group, or no longer. Its outcome: which."""

    async def run(self, session: Session) -> bool:
        profile, place = await session.profile(), session.asker.place
        group = await session.group_at(place.chat_id) if place else None
        if group is None:
            raise Refused(Why.STALE_BUTTON)
        if profile.user_id in group.subscribers:
            group.unsubscribe(profile.user_id)
            return False
        if len(group.subscribers) >= MOST_SUBSCRIBERS:
            raise Refused(Why.TOO_MANY_TO_INVITE, limit=MOST_SUBSCRIBERS)
        group.subscribers.append(profile.user_id)
        group.link(profile)
        profile.muted_ids = [each for each in profile.muted_ids if each != group.id]
        if profile.reachable:
            seats.ask_zone_once(session, profile)
        return True


@dataclass(frozen=True)
class StopInvitations(Command[None]):
    """Get no more invitations of any kind from one group."""

    group_id: str

    async def run(self, session: Session) -> None:
        profile, group = await session.profile(), await session.unit.get(Group, self.group_id)
        if group is None or group.id not in profile.group_ids:
            raise Refused(Why.STALE_BUTTON)
        if group.id not in profile.muted_ids:
            profile.muted_ids.append(group.id)
        group.unsubscribe(profile.user_id)
        group.line = [waiter for waiter in group.line if waiter.user_id != profile.user_id]
        for table in await session.matches_in(group):
            await invitations.withdraw(session, table, profile.user_id, stopped=True)


async def uninvite(session: Session, group: Group, user_id: int) -> None:
    """They have left the group, or are erased."""
    group.uninvite(user_id)
    for table in await session.matches_in(group):
        await invitations.withdraw(session, table, user_id)
        if group.night(table.match.game, table.venue.topic) is None:
            table.lobby.next_night_ms = None
