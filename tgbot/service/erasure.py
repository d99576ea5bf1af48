"""Forgetting a person or a group, and setting aside what cannot be read."""

from dataclasses import dataclass

from engine.pacing import DAY_MS
from tgbot.service import marks, notices
from tgbot.service.commands import Command
from tgbot.service.crowd import upkeep as crowds
from tgbot.service.groups import subscriptions
from tgbot.service.groups.group import Alias, Deck, Group, NightAlarm
from tgbot.service.match import seats
from tgbot.service.match.document import Match
from tgbot.service.match.roster import Seat
from tgbot.service.people.profile import Profile
from tgbot.service.session import Session
from tgbot.store import keys
from tgbot.store.boxes import Box

# After a long outage, people get this long to show that they are still there.
GRACE_MS = 90 * DAY_MS


@dataclass(frozen=True)
class ForgetMe(Command[None]):
    async def run(self, session: Session) -> None:
        await forget_person(session, await session.profile())


async def expire(session: Session, document: Group | Profile | None) -> None:
    """Erase what has been idle for long, unless that was for want of a bot to talk to."""
    if document is None or document.wake_ms is None or document.wake_ms > session.now_ms:
        return
    removed = isinstance(document, Group) and document.removed_ms is not None
    recent = await session.unit.outages_after(session.now_ms - GRACE_MS)
    if not removed and any(outage.until_ms - outage.from_ms > DAY_MS for outage in recent):
        document.wake_ms = session.now_ms + GRACE_MS
    elif isinstance(document, Group):
        await forget_group(session, document)
    else:
        await forget_person(session, document)


async def forget_person(session: Session, profile: Profile) -> None:
    """Their games go on, with a numbered player where they were."""
    unit, user_id = session.unit, profile.user_id
    for match_id in profile.match_ids:
        table = await session.open_even_if_retired(match_id)
        if table is None:
            unit.delete(Match, match_id)  # in case it was set aside
        elif table.lobby.invited.pop(user_id, None):
            continue
        elif player := table.roster.player_of(user_id):
            # Replies that still wait may name them. Notices name them only once they are drawn.
            for box in table.boxes():
                unit.unfile(box, match_id, marks.DRAWN)
                unit.unfile(box, keys.REPLIES, marks.DRAWN)
            table.roster.erase(player)
            if table.roster.members[player].seat is not Seat.LEFT:
                seats.unseat(table, player)
    for group_id in profile.group_ids:
        if group := await unit.get(Group, group_id):
            group.regulars.pop(user_id, None)
            await subscriptions.uninvite(session, group, user_id)
            unit.unfile(group.box, keys.REPLIES, marks.DRAWN)
        else:
            unit.delete(Group, group_id)  # in case it was set aside
    await crowds.forget(session, user_id)
    unit.empty(Box.of_user(user_id))
    unit.delete(Profile, user_id)


async def forget_group(session: Session, group: Group) -> None:
    unit = session.unit
    for table in await session.matches_in(group):
        table.venue.bot_removed = True
        table.life.retire(session.now_ms)
    for user_id in group.people():
        if profile := await unit.get(Profile, user_id):
            profile.group_ids = [each for each in profile.group_ids if each != group.id]
            profile.muted_ids = [each for each in profile.muted_ids if each != group.id]
    for chat_id in group.chat_ids:
        unit.delete(Alias, chat_id)
    unit.empty(group.box)
    unit.delete(Deck, group.id)
    unit.delete(NightAlarm, group.id)
    unit.delete(Group, group.id)


async def set_aside(session: Session, name: str) -> None:
    owner = await session.unit.set_aside(name)
    if owner and (group := await session.unit.get(Group, owner)):
        for room in [room for room in group.rooms if name == f"{Match.kind}:{room.match_id}"]:
            group.free_room(room.match_id)
            word = marks.Word(notices.MatchDamaged(), group.language, room.topic)
            marks.say_aside(session.unit, group.box, word)
