"""The doors of the service. Whatever comes through one is stored in one commit, or not at all."""

import logging
from collections.abc import Awaitable, Callable, Mapping
from functools import lru_cache
from typing import TypeVar

from engine.crowd import Report
from engine.game import AnyGame
from tgbot.service import erasure
from tgbot.service.askers import NOBODY, Asker, Owners
from tgbot.service.closing import close_all
from tgbot.service.commands import Command
from tgbot.service.computers import thinking
from tgbot.service.crowd import reports
from tgbot.service.crowd import upkeep as crowds
from tgbot.service.crowd.documents import Onlooker, Roll
from tgbot.service.groups import nights, standing
from tgbot.service.groups.group import Alias, Group, NightAlarm
from tgbot.service.match import timers
from tgbot.service.match.document import Match
from tgbot.service.match.open_match import OpenMatch, Rulebooks
from tgbot.service.people.profile import Profile
from tgbot.service.refusals import Refused
from tgbot.service.session import Findings, NeedsAdmins, Session, Unsettled
from tgbot.store.documents import for_logs
from tgbot.store.store import Store
from tgbot.store.unit import Corrupt, Row, Unit, decode
from tgbot.store.writes import Dedupe

logger = logging.getLogger(__name__)

T = TypeVar("T")

READ_KEPT = 64

# Gives the user ids of a group's admins. It is asked between attempts, never under a lock.
Admins = Callable[[int], Awaitable[frozenset[int]]]


class Service:
    def __init__(
        self,
        store: Store,
        games: Mapping[str, AnyGame],
        admins: Admins | None = None,
        owners: Owners | None = None,
    ) -> None:
        self._store = store
        self._rulebooks = Rulebooks(games)
        self._admins = admins
        self._owners = owners or Owners()
        # A change is drawn in each of a match's chats, and mostly within moments.
        self._decode = lru_cache(READ_KEPT)(lambda name, row: decode(Match, name, list(row)))

    async def execute(
        self, command: Command[T], asker: Asker, about: str, dedupe: Dedupe | None = None
    ) -> T | Refused | None:
        """Carry out one command. Returns once it is stored, and with None if it had been before.

        `about` names the document that it will most likely change.
        """

        async def work(session: Session) -> T | Refused:
            try:
                return await command.run(session)
            except Refused as refused:
                session.undo()
                return refused

        return await self.transact(work, asker, about, dedupe)

    async def transact(
        self,
        work: Callable[[Session], Awaitable[T]],
        asker: Asker,
        about: str,
        dedupe: Dedupe | None = None,
    ) -> T | None:
        """Like `execute`, for a face that stores its answers with the commands that it runs.

        The work may be done several times. If it catches `Refused`, it must undo the session.
        """
        findings = Findings()
        while True:
            try:
                return await self._attempt(work, asker, findings, about, dedupe)
            except NeedsAdmins as need:
                found = await self._admins(need.chat_id) if self._admins else frozenset()
                findings.admins[need.chat_id] = found
            except Unsettled as stuck:
                # The match is kept for a mended release, and its players can still move or end it.
                logger.exception("The deadlines of match:%s cannot be settled", stuck.match_id)
                findings.unsettled.add(stuck.match_id)

    async def wake(self, name: str) -> int:
        """Settle one document. Early, late or twice, it does no harm. Returns the time."""

        async def work(session: Session) -> int:
            # While no bot is up nobody can move, so no deadline may pass.
            if session.unit.bot_is_up:
                await _wake(session, name)
            return session.now_ms

        return await self._attempt(work, NOBODY, Findings(), name, unattended=True) or 0

    async def give_time_back(self, match_id: str) -> Row:
        """Restart the clocks of the prompts that still wait in the outbox. Returns the match."""

        async def work(session: Session) -> None:
            if session.unit.bot_is_up and (table := await session.open(match_id)) and table.playing:
                await timers.give_back_waits(session.unit, table)

        name = f"{Match.kind}:{match_id}"
        await self._attempt(work, NOBODY, Findings(), name, unattended=True)
        return await self._store.row(name)

    def read(self, match_id: str, row: Row, now_ms: int) -> OpenMatch | None:
        """A match as it is stored, only to look at. None if it is gone or damaged."""
        name = f"{Match.kind}:{match_id}"
        try:
            match = self._decode(name, tuple(row))
            return OpenMatch(match, self._rulebooks, now_ms) if match else None
        except Corrupt:
            return None

    async def crowd_of(self, table: OpenMatch) -> Report:
        return await reports.report(self._store, table)

    def seems_seated(self, match_id: str, user_id: int) -> bool:
        """A hint from this process's memory, good only for choosing what to queue on."""
        row = self._store.memory.recall(f"{Match.kind}:{match_id}")
        table = self.read(match_id, row, 0) if row else None
        return bool(table and table.roster.seat_of(user_id))

    async def _attempt(
        self,
        work: Callable[[Session], Awaitable[T]],
        asker: Asker,
        findings: Findings,
        about: str,
        dedupe: Dedupe | None = None,
        *,
        unattended: bool = False,
    ) -> T | None:
        async def in_session(unit: Unit) -> T:
            session = Session(
                unit, self._rulebooks, asker, findings, self._owners, self._store.survey
            )
            result = await work(session)
            await close_all(session)
            return result

        while True:
            try:
                return await self._store.run(in_session, [about], dedupe, unattended=unattended)
            except Corrupt as corrupt:
                await self._set_aside(corrupt.name)

    async def _set_aside(self, name: str) -> None:
        logger.error("Setting aside %s: it cannot be read", for_logs(name))
        await self._attempt(lambda s: erasure.set_aside(s, name), NOBODY, Findings(), name)


async def _wake(session: Session, name: str) -> None:
    kind, _, id = name.partition(":")
    session.unit.rewake(name)
    if kind == Match.kind:
        await session.open(id)  # which settles it
    elif kind == thinking.Minds.kind:
        await thinking.think(session, id)
    elif kind == Roll.kind:
        await crowds.disperse(session, id)
    elif kind == Onlooker.kind:
        await crowds.expire(session, int(id))
    elif kind == Alias.kind:
        await standing.greet_if_new(session, int(id))
    elif kind == NightAlarm.kind:
        await nights.wake(session, id)
    elif kind == Group.kind:
        await erasure.expire(session, await session.unit.get(Group, id))
    else:
        await erasure.expire(session, await session.unit.get(Profile, id))
