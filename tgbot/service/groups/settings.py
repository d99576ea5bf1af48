"""What a group's admins choose for all its games."""

from dataclasses import dataclass

from engine.pacing import Pace
from tgbot.service.commands import Command
from tgbot.service.groups.group import Group
from tgbot.service.groups.standing import copy_to_matches
from tgbot.service.refusals import Refused, Why
from tgbot.service.session import Session


@dataclass(frozen=True)
class Configure(Command[bool]):
    """In the asker's group. What is None stays as it is. Its outcome: whether anything changed."""

    language: str | None = None
    pace: Pace | None = None
    bold: bool | None = None

    async def run(self, session: Session) -> bool:
        group = await require_admin(session)
        before = (group.language, group.pace, group.bold)
        group.language, group.pace = self.language or group.language, self.pace or group.pace
        group.bold = group.bold if self.bold is None else self.bold
        if self.language:
            await copy_to_matches(session, group)
        return before != (group.language, group.pace, group.bold)


async def require_admin(session: Session) -> Group:
    """The group in which the asker asks, if they are one of its admins."""
    place = session.asker.place
    group = await session.group_at(place.chat_id) if place else None
    if group is None:
        raise Refused(Why.STALE_BUTTON)
    if not session.is_admin(group.chat_id):
        raise Refused(Why.ADMINS_ONLY)
    return group
