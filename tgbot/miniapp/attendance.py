"""Keeps each match's record of its open pages true, even if the bot that served one is killed.

A page has a lease from before it is on record until after it is off. Its own bot renews the lease,
and any bot closes a page whose lease has run out. That is also how a page closes in the usual way,
with a lease that is cut short: a reload is back in time, and so sends nothing to the chat.
"""

import asyncio
import logging
from contextlib import suppress

from tgbot.service.askers import NOBODY, Asker
from tgbot.service.commands import Command
from tgbot.service.match.pages import ClosePage, OpenPage
from tgbot.service.service import Service
from tgbot.service.session import Session, new_id
from tgbot.store.documents import MATCH
from tgbot.store.pages import Lease, Pages
from tgbot.store.store import TRANSIENT

logger = logging.getLogger(__name__)

LEASE_MS = 6000
RELOAD_MS = 2000
ROUND_S = 0.5


class Attendance:
    def __init__(self, service: Service, pages: Pages) -> None:
        self._service = service
        self._pages = pages
        self._held: set[Lease] = set()

    async def open(self, match_id: str, asker: Asker, onward: Command[str] | None = None) -> Lease:
        """Raises `Refused`.

        With `onward`, the page opens in the match to which that command leads from this one. Both
        are one commit, so the chat is sent nothing in between.
        """

        async def work(session: Session) -> Lease:
            lease = Lease(await onward.run(session) if onward else match_id, new_id())
            await self._pages.take(lease, LEASE_MS)
            await OpenPage(lease.match_id, lease.page).run(session)
            return lease

        lease = await self._service.transact(work, asker, f"{MATCH}:{match_id}")
        assert lease is not None
        self._held.add(lease)
        return lease

    async def give_up(self, lease: Lease | None) -> None:
        if lease:
            self._held.discard(lease)
            with suppress(*TRANSIENT):
                await self._pages.renew([lease], RELOAD_MS)

    async def run(self) -> None:
        """Renew this bot's leases and close the pages whose leases have lapsed, until cancelled."""
        loop = asyncio.get_running_loop()
        # After a restart of this bot or of Redis, pages first get the time to connect again.
        patient_until_s = loop.time() + LEASE_MS / 1000
        async with asyncio.TaskGroup() as group:
            closing: asyncio.Task[None] | None = None
            while True:
                await asyncio.sleep(ROUND_S)
                try:
                    lapsed = await self._pages.renew(self._held, LEASE_MS)
                except TRANSIENT:
                    patient_until_s = loop.time() + LEASE_MS / 1000
                    continue
                # Closing all of a killed bot's pages takes a while, and must delay no renewal.
                if lapsed and loop.time() >= patient_until_s and (not closing or closing.done()):
                    closing = group.create_task(self._close(lapsed))

    async def _close(self, leases: list[Lease]) -> None:
        for lease in leases:
            command = ClosePage(lease.match_id, lease.page)
            try:
                await self._service.execute(command, NOBODY, f"{MATCH}:{lease.match_id}")
            except TRANSIENT:
                continue
            except Exception:
                logger.exception("A page of match:%s cannot be closed", lease.match_id)
            with suppress(*TRANSIENT):
                await self._pages.forget(lease)
