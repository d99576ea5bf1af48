"""What a person chooses for themselves. Each of their matches holds a copy."""

from dataclasses import dataclass

from msgspec.structs import replace

from engine.pacing import Hours
from tgbot.service.commands import Command
from tgbot.service.match import timers
from tgbot.service.people.profile import Profile, Question
from tgbot.service.session import Session


@dataclass(frozen=True)
class SetZone(Command[Hours]):
    zone: str

    async def run(self, session: Session) -> Hours:
        profile = await session.profile()
        profile.hours = replace(profile.hours, zone=self.zone)
        profile.stop_asking(Question.ZONE)
        await copy_to_matches(session, profile)
        return profile.hours


@dataclass(frozen=True)
class SetQuietHours(Command[Hours]):
    from_min: int
    until_min: int

    async def run(self, session: Session) -> Hours:
        profile = await session.profile()
        profile.hours = Hours(profile.hours.zone, self.from_min, self.until_min)
        profile.stop_asking(Question.QUIET)
        await copy_to_matches(session, profile)
        return profile.hours


@dataclass(frozen=True)
class SetLanguage(Command[bool]):
    """Its outcome: whether that is another language than before."""

    language: str

    async def run(self, session: Session) -> bool:
        profile = await session.profile()
        changed = self.language != profile.language
        profile.language, profile.chose_language = self.language, True
        if changed:
            await copy_to_matches(session, profile)
        return changed


async def copy_to_matches(session: Session, profile: Profile) -> None:
    for table, player in await session.places_of(profile):
        member = table.roster.members[player]
        member.name, member.language = profile.full_name, profile.language
        if table.alone:
            table.venue.language = profile.language
        if member.hours != profile.hours:
            timers.change_hours(table, player, profile.hours)
