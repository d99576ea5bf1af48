"""One attempt at one request: who asks, and the documents and matches that it has opened."""

import secrets
from dataclasses import dataclass, field

from engine.pacing import DAY_MS
from engine.table import Player
from tgbot.service.askers import Asker, Owners
from tgbot.service.groups.group import Alias, Group
from tgbot.service.match import timers
from tgbot.service.match.document import Match
from tgbot.service.match.lifecycle import Phase
from tgbot.service.match.open_match import OpenMatch, Rulebooks
from tgbot.service.people.profile import Profile
from tgbot.service.refusals import Refused, Why
from tgbot.store.survey import Survey
from tgbot.store.unit import Unit

IDLE_MS = 400 * DAY_MS


class NeedsAdmins(Exception):
    """The session is given up, the group's admins are fetched, and a new session begins."""

    def __init__(self, chat_id: int) -> None:
        self.chat_id = chat_id


class Unsettled(Exception):
    """A fault in the code keeps this match's deadlines from being settled."""

    def __init__(self, match_id: str) -> None:
        super().__init__(match_id)
        self.match_id = match_id


@dataclass
class Findings:
    """What earlier attempts at this request have found out."""

    admins: dict[int, frozenset[int]] = field(default_factory=dict)
    unsettled: set[str] = field(default_factory=set)


def new_id() -> str:
    return secrets.token_urlsafe(6)


class Session:
    def __init__(
        self,
        unit: Unit,
        rulebooks: Rulebooks,
        asker: Asker,
        findings: Findings,
        owners: Owners,
        survey: Survey,
    ) -> None:
        self.unit = unit
        self.owners = owners
        self.survey = survey
        self.now_ms = unit.now_ms
        self.games = rulebooks.games
        self.asker = asker
        # Every match that was opened, retired ones too.
        self.tables: dict[str, OpenMatch] = {}
        self._rulebooks = rulebooks
        self._findings = findings

    def undo(self) -> None:
        """Forget every change. Documents and matches that were opened must be opened again."""
        self.unit.undo()
        self.tables.clear()

    def is_admin(self, chat_id: int) -> bool:
        if self.asker.person is None:
            return self.asker.anonymous_admin
        if chat_id not in self._findings.admins:
            raise NeedsAdmins(chat_id)
        return self.asker.person.user_id in self._findings.admins[chat_id]

    def is_owner(self) -> bool:
        return self.asker.user_id in self.owners.user_ids

    def idle_until_ms(self) -> int:
        """When what is used now will be erased, in whole days so that use seldom rewrites it."""
        return self.now_ms - self.now_ms % DAY_MS + DAY_MS + IDLE_MS

    async def profile(self) -> Profile:
        """The asker's profile, made if need be."""
        person = self.asker.person
        if person is None:
            raise Refused(Why.NAMELESS)
        profile = await self.unit.get(Profile, person.user_id)
        if profile is None:
            profile = Profile(
                id=str(person.user_id), full_name=person.name, language=person.language
            )
            self.unit.add(profile)
        profile.wake_ms = self.idle_until_ms()
        return profile

    async def group_at(self, chat_id: int) -> Group | None:
        alias = await self.unit.get(Alias, chat_id)
        return await self.unit.get(Group, alias.group_id) if alias else None

    async def group_of(self, table: OpenMatch) -> Group | None:
        group_id = table.venue.group_id
        return await self.unit.get(Group, group_id) if group_id else None

    async def open(self, match_id: str) -> OpenMatch | None:
        """A match that is not retired, with all that came due before now already settled."""
        table = await self.open_even_if_retired(match_id)
        return table if table and table.life.phase is not Phase.RETIRED else None

    async def open_even_if_retired(self, match_id: str) -> OpenMatch | None:
        if match_id not in self.tables:
            match = await self.unit.get(Match, match_id)
            if match is None:
                return None
            table = self.take_up(match)
            await timers.make_up_lost_time(self.unit, table)
            try:
                if table.playing and match_id not in self._findings.unsettled:
                    timers.settle(table)
            except Exception as error:
                raise Unsettled(match_id) from error
        return self.tables[match_id]

    async def look_at(self, match_id: str) -> OpenMatch | None:
        """A match only to read. Nothing is settled, and no chat is marked."""
        if match_id in self.tables:
            return self.tables[match_id]
        match = await self.unit.get(Match, match_id)
        return OpenMatch(match, self._rulebooks, self.now_ms) if match else None

    def take_up(self, match: Match) -> OpenMatch:
        table = self.tables[match.id] = OpenMatch(match, self._rulebooks, self.now_ms)
        if self.asker.place is None:
            table.looking = match.roster.player_of(self.asker.user_id)
        return table

    async def matches_in(self, group: Group) -> list[OpenMatch]:
        """The lobbies and running games of a group, in every topic."""
        tables = [await self.open(room.match_id) for room in group.rooms]
        group.rooms = [room for room, table in zip(group.rooms, tables, strict=True) if table]
        return [table for table in tables if table and table.open]

    async def matches_here(self, group: Group, topic: int | None) -> list[OpenMatch]:
        tables = [await self.open(room.match_id) for room in group.rooms if room.topic == topic]
        return [table for table in tables if table and table.open]

    async def matches_of(self, profile: Profile) -> list[OpenMatch]:
        """Every match that names this person, and is not retired."""
        tables = [await self.open(match_id) for match_id in profile.match_ids]
        return [table for table in tables if table and table.roster.player_of(profile.user_id)]

    async def places_of(self, profile: Profile) -> list[tuple[OpenMatch, Player]]:
        """The same matches, each with this person's number in it."""
        tables = await self.matches_of(profile)
        return [(table, table.roster.player_of(profile.user_id) or 0) for table in tables]
