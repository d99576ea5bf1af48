"""How many people, groups and games there are.

They are counted in the documents themselves, so whoever is erased leaves no trace here. Only games
need counters of their own, since a finished match is deleted.
"""

import asyncio
import time
from collections import Counter

from engine.pacing import DAY_MS
from tgbot.service.groups.group import Group
from tgbot.service.match.document import Match
from tgbot.service.match.lifecycle import Phase
from tgbot.service.match.open_match import OpenMatch
from tgbot.service.match.roster import Seat
from tgbot.service.owners.figures import DAYS, Census
from tgbot.service.people.profile import Profile
from tgbot.service.session import IDLE_MS, Session
from tgbot.store.survey import Survey

STARTED, FINISHED = "started", "finished"
# How long a scrape waits for a new count.
QUICK_S = 1.0
# A count stands for this many times as long as it took, so no rate of scrapes can slow the games.
REST = 100


def count_start(session: Session, table: OpenMatch) -> None:
    session.unit.count(f"{STARTED}:{table.match.game}", kept_days=DAYS)


def count_finish(session: Session, table: OpenMatch) -> None:
    session.unit.count(f"{FINISHED}:{table.match.game}", kept_days=DAYS)


def last_used_day(document: Profile | Group) -> int:
    """Every use puts off the erasure of a person or a group, which therefore tells of the last."""
    return ((document.wake_ms or 0) - IDLE_MS) // DAY_MS - 1


async def take_census(survey: Survey, asker: Profile | None = None) -> Census:
    """The asker is counted as being here, though that is not stored yet."""
    today = await survey.now_ms() // DAY_MS
    days = range(today - DAYS + 1, today + 1)
    # For each, whether it was used in those days.
    people: dict[str, bool] = {}
    groups: dict[str, bool] = {}
    seated: set[str] = set()
    venues: set[str | None] = set()
    playing: Counter[str] = Counter()
    lobbies = 0
    async for document in survey.documents(Profile, Group, Match):
        match document:
            case Profile():
                people[document.id] = last_used_day(document) >= days.start
            case Group(removed_ms=None):
                groups[document.id] = last_used_day(document) >= days.start
            case Match() if document.life.phase is Phase.LOBBY:
                lobbies += 1
            case Match() if document.life.phase is Phase.PLAYING and not document.venue.bot_removed:
                roster = document.roster
                playing[document.game] += 1
                venues.add(document.venue.group_id)
                seated.update(str(roster.members[p].user_id) for p in roster.people(Seat.TAKEN))
    if asker:
        people[asker.id] = True
    counts = await survey.counts(days)
    return Census(
        people=len(people),
        people_playing=len(people.keys() & seated),
        groups=len(groups),
        groups_playing=len(groups.keys() & venues),
        lobbies=lobbies,
        playing=playing,
        people_active=sum(used or id in seated for id, used in people.items()),
        groups_active=sum(used or id in venues for id, used in groups.items()),
        started=_by_game(counts, STARTED),
        finished=_by_game(counts, FINISHED),
    )


class RecentCensus:
    """For whoever asks every few seconds, as Prometheus does. One count runs at a time."""

    def __init__(self, survey: Survey) -> None:
        self._survey = survey
        self._last: Census | None = None
        self._counting: asyncio.Task[Census] | None = None
        self._due_s = 0.0

    async def get(self) -> Census | None:
        """A fresh one if that is quick, or else the last. None until there has been one."""
        if self._counting is None and time.monotonic() >= self._due_s:
            self._counting = asyncio.create_task(self._count())
        if counting := self._counting:
            await asyncio.wait([counting], timeout=QUICK_S)
            if counting.done():
                self._counting = None
                self._last = counting.result()
        return self._last

    def close(self) -> None:
        if self._counting:
            self._counting.cancel()

    async def _count(self) -> Census:
        began_s = time.monotonic()
        census = await take_census(self._survey)
        self._due_s = began_s + REST * (time.monotonic() - began_s)
        return census


def _by_game(counts: Counter[str], event: str) -> Counter[str]:
    parts = ((name.partition(":"), count) for name, count in counts.items())
    return Counter({game: count for (of, _, game), count in parts if of == event})
