"""Whether the bot can write to a person."""

from dataclasses import dataclass

from tgbot.service import notices
from tgbot.service.commands import Command
from tgbot.service.match import seats
from tgbot.service.match.roster import Seat
from tgbot.service.people.profile import Profile
from tgbot.service.people.settings import copy_to_matches
from tgbot.service.session import Session
from tgbot.store.boxes import Box


@dataclass(frozen=True, slots=True)
class Arrived:
    profile: Profile
    # A seat had been held for them, and is now theirs.
    just_seated: bool


@dataclass(frozen=True)
class Arrive(Command[Arrived]):
    """The asker writes in private."""

    async def run(self, session: Session) -> Arrived:
        profile, person = await session.profile(), session.asker.person
        assert person is not None
        language = profile.language if profile.chose_language else person.language
        if (profile.full_name, profile.language) != (person.name, language):
            profile.full_name, profile.language = person.name, language
            await copy_to_matches(session, profile)
        return Arrived(profile, await _open_chat(session, profile))


@dataclass(frozen=True)
class SetBlocked(Command[None]):
    user_id: int
    blocked: bool

    async def run(self, session: Session) -> None:
        profile = await session.unit.get(Profile, self.user_id)
        if profile is None:
            return
        if not self.blocked:
            await _open_chat(session, profile)
        elif profile.reachable:
            await _close_chat(session, profile)


async def _open_chat(session: Session, profile: Profile) -> bool:
    if profile.reachable:
        return False
    profile.reachable, seated = True, False
    for table, player in await session.places_of(profile):
        member = table.roster.members[player]
        member.reachable = True
        if member.seat is Seat.HELD and table.open:
            table.tell(notices.Seated(to=player))
            seats.take_seat(session, table, player, profile)
            seated = True
    return seated


async def _close_chat(session: Session, profile: Profile) -> None:
    profile.reachable = False
    session.unit.empty(Box.of_user(profile.user_id))
    for table, player in await session.places_of(profile):
        member = table.roster.members[player]
        member.reachable = False
        table.match.marked.pop(player, None)
        if member.seat is Seat.TAKEN and table.playing:
            table.tell(notices.Unreachable(to=None, player=player))
        elif member.seat is Seat.TAKEN and table.open:
            member.seat = Seat.HELD
            table.lobby.drop_claims(player)
