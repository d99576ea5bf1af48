"""A group as Telegram has it: the bot's arrival, removal and rights, migration, and topics."""

from dataclasses import dataclass

from engine.pacing import DAY_MS
from tgbot.requests import BotStanding, Person, Place, Standing
from tgbot.service import marks, notices
from tgbot.service.commands import Command
from tgbot.service.groups import admission, subscriptions
from tgbot.service.groups.group import Admission, Alias, Group
from tgbot.service.match import invitations, opening, seats, timers
from tgbot.service.session import Session, new_id

KEPT_AFTER_REMOVAL_MS = 30 * DAY_MS
# Time for the notice of a migration to arrive, before a new supergroup is taken for a new group.
GREETING_DELAY_MS = 10_000


@dataclass(frozen=True)
class Visit(Command[Group]):
    """An update came from this group, so the bot is in it. The group is made if it is new."""

    place: Place
    language: str

    async def run(self, session: Session) -> Group:
        place = self.place
        group = await session.group_at(place.chat_id)
        if group is None:
            group = Group(
                id=new_id(),
                chat_id=place.chat_id,
                chat_ids=[place.chat_id],
                title=place.title,
                language=self.language,
            )
            session.unit.add(group)
            session.unit.add(Alias(id=str(place.chat_id), group_id=group.id))
            admission.apply(session, group)
        elif group.admission is Admission.WAITING and not session.owners.ask_about_groups:
            await admit(session, group)
        if place.title and group.title != place.title:
            group.title = place.title
            await copy_to_matches(session, group)
        await _restore(session, group)
        await follow_topics(session, group, place)
        return group


@dataclass(frozen=True)
class ChangeStanding(Command[None]):
    change: BotStanding

    async def run(self, session: Session) -> None:
        place, standing = self.change.place, self.change.standing
        if standing in (Standing.ADDED, Standing.ALLOWED):
            group = await Visit(place, self.change.language).run(session)
            if standing is Standing.ADDED:
                await self._arrive(session, group)
            for table in await session.matches_in(group):
                invitations.try_again(table)
                if table.venue.gagged:
                    table.venue.gagged = False
                    table.send_again(None)
            return
        known = await session.group_at(place.chat_id)
        # A chat that the group has moved out of no longer speaks for it.
        if known is None or known.chat_id != place.chat_id:
            return
        if standing is Standing.REMOVED:
            await remove(session, known)
        elif known.admission is not Admission.ALLOWED:
            return
        elif standing is Standing.TOPIC_DELETED:
            await _leave_topic(session, known, place.topic)
        else:
            for table in await session.matches_here(known, place.topic):
                if not table.venue.gagged:
                    table.venue.gagged = True
                    table.tell_players(notices.Gagged(to=None))

    async def _arrive(self, session: Session, group: Group) -> None:
        if group.admission is Admission.DENIED:
            session.unit.empty(group.box)  # It may still hold the call that leaves.
            admission.apply(session, group)
            await _restore(session, group)
        change = self.change
        await greet_if_new(session, change.place.chat_id, change.by, later=change.maybe_migrated)


@dataclass(frozen=True)
class Migrate(Command[None]):
    """Two notices and a refusal can each bring this news, in any order. The first counts."""

    old_chat_id: int
    new_chat_id: int

    async def run(self, session: Session) -> None:
        group = await session.group_at(self.old_chat_id)
        if group is None or group.chat_id == self.new_chat_id:
            return
        if early := await session.group_at(self.new_chat_id):
            # An update from the new chat came first, and made a group of its own.
            taken = {(room.topic, room.quick) for room in group.rooms}
            for table in await session.matches_in(early):
                if table.in_lobby and (table.venue.topic, table.policies.quick) in taken:
                    opening.close(table)
            group.rooms += early.rooms
            if group.admission is Admission.WAITING and early.admission is Admission.ALLOWED:
                await admit(session, group)
            session.unit.delete(Group, early.id)
        group.chat_id = self.new_chat_id
        group.chat_ids.append(self.new_chat_id)
        session.unit.add(Alias(id=str(self.new_chat_id), group_id=group.id))
        session.unit.address(group.box)
        await copy_to_matches(session, group)
        await _restore(session, group)
        for table in await session.matches_in(group):
            table.send_again(None)


@dataclass(frozen=True)
class RemoveMember(Command[None]):
    """Somebody has left the group."""

    chat_id: int
    user_id: int
    # Telegram's answer to a bot that is no admin is not sure enough to take a seat away.
    keeps_seats: bool = False

    async def run(self, session: Session) -> None:
        if group := await session.group_at(self.chat_id):
            await subscriptions.uninvite(session, group, self.user_id)
            for table in () if self.keeps_seats else await session.matches_in(group):
                if player := table.roster.place_of(self.user_id):
                    seats.unseat(table, player)


async def admit(session: Session, group: Group) -> None:
    group.admission, group.unasked_owners, group.greeted_ms = Admission.ALLOWED, [], None
    await _restore(session, group)


def greet(session: Session, group: Group, topic: int | None) -> None:
    group.greeted_ms = session.now_ms
    marks.say_aside(session.unit, group.box, marks.Word(notices.Greeted(), group.language, topic))


async def greet_if_new(
    session: Session, chat_id: int, by: Person | None = None, *, later: bool = False
) -> None:
    """The chat's alias holds the wake-up for a later greeting. A migration replaces the alias."""
    alias, group = await session.unit.get(Alias, chat_id), await session.group_at(chat_id)
    if alias is None:
        return
    alias.wake_ms = None
    if not group or group.greeted_ms:
        return
    waits = group.admission is Admission.WAITING
    if not waits and (group.removed_ms or await session.matches_in(group)):
        return
    if later:
        alias.wake_ms = session.now_ms + GREETING_DELAY_MS
    elif waits:
        admission.tell_to_wait(session, group)
        await admission.ask_owners(session, group, by)
    else:
        greet(session, group, None)


async def follow_topics(session: Session, group: Group, place: Place) -> None:
    """Once a group has switched its topics off, their games belong to the main chat."""
    if place.topics_off:
        for topic in group.topics():
            await _leave_topic(session, group, topic)
        for rematch in group.rematches.values():
            rematch.topic = None


async def copy_to_matches(session: Session, group: Group) -> None:
    for table in await session.matches_in(group):
        venue = table.venue
        venue.group_id, venue.chat_id = group.id, group.chat_id
        venue.title, venue.language = group.title, group.language


async def _leave_topic(session: Session, group: Group, topic: int | None) -> None:
    for table in await session.matches_here(group, topic):
        table.venue.topic = None
        table.send_again(None)
    group.leave_topic(topic)


async def remove(session: Session, group: Group) -> None:
    if group.admission is Admission.WAITING:
        group.admission, group.unasked_owners = Admission.DENIED, []
        session.unit.empty(group.box)
    if group.removed_ms is not None:
        return
    group.removed_ms, group.greeted_ms = session.now_ms, None
    group.wake_ms = session.now_ms + KEPT_AFTER_REMOVAL_MS
    for table in await session.matches_in(group):
        table.venue.bot_removed = True
        if table.in_lobby:
            table.tell_players(notices.LobbyClosed(to=None))
            opening.close(table)
        elif not table.policies.one_clock:
            table.life.pause(session.now_ms, by_removal=True)
            table.tell_players(notices.BotRemoved(to=None))
    session.unit.empty(group.box)


async def _restore(session: Session, group: Group) -> None:
    if group.admission is not Admission.ALLOWED:
        return
    group.wake_ms = session.idle_until_ms()
    if group.removed_ms is None:
        return
    group.removed_ms = None
    for table in await session.matches_in(group):
        table.venue.bot_removed = False
        table.send_again(None)
        if table.life.paused_by_removal:
            timers.resume(table)
