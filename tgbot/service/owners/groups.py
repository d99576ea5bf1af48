"""The owners see the bot's groups, allow or refuse new ones, and make the bot leave any."""

from dataclasses import dataclass

from tgbot.service import marks, notices
from tgbot.service.commands import Command
from tgbot.service.groups import standing
from tgbot.service.groups.group import Admission, Group
from tgbot.service.owners.census import last_used_day
from tgbot.service.owners.figures import GroupFacts, GroupState
from tgbot.service.refusals import Refused, Why
from tgbot.service.session import Session


@dataclass(frozen=True)
class ListGroups(Command[list[GroupFacts]]):
    """Those that wait come first, and then those that were used last."""

    async def run(self, session: Session) -> list[GroupFacts]:
        _require_owner(session)
        found = [each async for each in session.survey.documents(Group) if isinstance(each, Group)]
        found.sort(key=lambda g: (g.admission is not Admission.WAITING, -last_used_day(g), g.title))
        return [facts for facts in map(_facts, found) if facts.state is not GroupState.GONE]


@dataclass(frozen=True)
class LookAtGroup(Command[GroupFacts | None]):
    """It and its subclasses give the group as they leave it, or None if it has been erased.

    Another owner may have answered first, and then theirs is the answer that stands.
    """

    group_id: str

    async def run(self, session: Session) -> GroupFacts | None:
        _require_owner(session)
        group = await session.unit.get(Group, self.group_id)
        if group is None:
            return None
        await self.act(session, group)
        return _facts(group)

    async def act(self, session: Session, group: Group) -> None:
        pass


class AllowGroup(LookAtGroup):
    async def act(self, session: Session, group: Group) -> None:
        if group.admission is Admission.WAITING:
            await standing.admit(session, group)
            standing.greet(session, group, None)


class RefuseGroup(LookAtGroup):
    async def act(self, session: Session, group: Group) -> None:
        if group.admission is Admission.WAITING:
            await _send_away(session, group)


class LeaveGroup(LookAtGroup):
    async def act(self, session: Session, group: Group) -> None:
        if _facts(group).state is not GroupState.GONE:
            await _send_away(session, group)


async def _send_away(session: Session, group: Group) -> None:
    """The games stop now. The farewell and the leaving wait in the outbox, and survive a crash."""
    await standing.remove(session, group)
    group.admission = Admission.DENIED
    for event in (notices.Farewell(), notices.Leaving()):
        marks.say_aside(session.unit, group.box, marks.Word(event, group.language))


def _require_owner(session: Session) -> None:
    if not session.is_owner():
        raise Refused(Why.STALE_BUTTON)


def _facts(group: Group) -> GroupFacts:
    if group.admission is Admission.WAITING:
        state = GroupState.WAITING
    else:
        state = GroupState.SERVED if group.removed_ms is None else GroupState.GONE
    return GroupFacts(group.id, group.title, state, len(group.rooms), len(group.regulars))
