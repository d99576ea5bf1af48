"""The service's two doors: requests from Telegram, and wake-ups from the worker."""

import logging
from collections.abc import Awaitable, Callable

from tgbot.screens.game import Catalogue
from tgbot.service import erasure, routing
from tgbot.service.closing import close_all
from tgbot.service.desk import Desk, Known, NeedsAdmins, NeedsFile, Refused, Unsettled
from tgbot.service.requests import Handled, Lookups, Request, Spoken
from tgbot.store.documents import for_logs
from tgbot.store.store import Once, Store
from tgbot.store.unit import Corrupt, Unit

logger = logging.getLogger(__name__)


class Service:
    def __init__(self, store: Store, catalogue: Catalogue, bot_link: str = "") -> None:
        """With no `bot_link`, each match keeps the one that it has."""
        self._store = store
        self._catalogue = catalogue
        self.bot_link = bot_link

    async def handle(
        self, request: Request, lookups: Lookups, once: Once | None = None
    ) -> Handled | None:
        """Returns when all is stored. None for a repeat."""
        known = Known()
        spoken = request if isinstance(request, Spoken) else None

        async def work(unit: Unit) -> Handled:
            desk = Desk(unit, self._catalogue, self.bot_link, spoken, known)
            try:
                await routing.route(desk, request)
            except Refused as refused:
                desk.reply(refused.reply, **refused.values)
            await close_all(desk)
            moved_in = next((play.match.game for play in desk.plays.values() if play.moved), None)
            return Handled(desk.toast, moved_in)

        while True:
            try:
                return await self._run(work, routing.first_document(request), once)
            except NeedsAdmins as need:
                known.admins[need.chat_id] = await lookups.admins(need.chat_id)
            except NeedsFile as need:
                known.files[need.file_id] = await lookups.file(need.file_id)
            except Unsettled as stuck:
                # The match is kept for a mended release, and its players can still move or end it.
                logger.exception("The deadlines of match:%s cannot be settled", stuck.match_id)
                known.unsettled.add(stuck.match_id)

    async def wake(self, name: str) -> int:
        """Settle one document. Early, late or twice, it does no harm. Returns the time."""
        now_ms = 0

        async def work(unit: Unit) -> None:
            nonlocal now_ms
            now_ms = unit.now_ms
            # While no bot is up nobody can move, so no deadline may pass.
            if unit.bot_is_up:
                desk = self._desk(unit)
                await routing.wake(desk, name)
                await close_all(desk)

        await self._run(work, name, None)
        return now_ms

    async def _run(
        self, work: Callable[[Unit], Awaitable[Handled | None]], name: str, once: Once | None
    ) -> Handled | None:
        while True:
            try:
                return await self._store.run(work, [name], once)
            except Corrupt as corrupt:
                await self._set_aside(corrupt.name)

    async def _set_aside(self, name: str) -> None:
        async def work(unit: Unit) -> None:
            await erasure.set_aside(self._desk(unit), name)

        logger.error("Setting aside %s: it cannot be read", for_logs(name))
        await self._run(work, name, None)

    def _desk(self, unit: Unit) -> Desk:
        return Desk(unit, self._catalogue, self.bot_link, None, Known())
