"""One open page, from its greeting until it closes."""

import asyncio
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import TypeVar

import msgspec
from starlette.websockets import WebSocket, WebSocketDisconnect

from engine.table import Player
from engine.yesss.sprint import Sprint
from engine.yesss.sprint.actions import Ready
from tgbot.metrics import Metrics
from tgbot.miniapp import moves
from tgbot.miniapp.attendance import Attendance
from tgbot.miniapp.news import News
from tgbot.miniapp.protocol import (
    Again,
    AnyRequest,
    Begin,
    Done,
    Parted,
    Parting,
    Ping,
    Pong,
    Show,
    Tell,
    ToPage,
)
from tgbot.requests import Person
from tgbot.screens import computers
from tgbot.screens.message import plain
from tgbot.screens.scene import Scene
from tgbot.screens.yesss.page import PageView, lobby_view, sprint_view, words
from tgbot.service.askers import Asker, Medium
from tgbot.service.commands import Command
from tgbot.service.marks import Notice
from tgbot.service.match.moves import MakeMove
from tgbot.service.match.open_match import OpenMatch
from tgbot.service.match.opening import Start
from tgbot.service.match.roster import Seat
from tgbot.service.notices import ComputerPassed
from tgbot.service.refusals import Refused
from tgbot.service.service import Service
from tgbot.store.documents import MATCH
from tgbot.store.pages import Lease, Pages
from tgbot.store.writes import Dedupe

T = TypeVar("T")

# A page pings every two seconds, so after this it is asleep or out of reach.
SILENCE_S = 7
# A view is sent at least this often, which keeps the page's clock in step.
FRESH_S = 10
# How long a page may stay on a result, or in a lobby, while nothing changes.
IDLE_S = 600
REPEATS_KNOWN_S = 600

_read_message = msgspec.json.Decoder(Ping | AnyRequest).decode


@dataclass(frozen=True, slots=True, kw_only=True)
class Services:
    """What all the pages of one bot share."""

    service: Service
    pages: Pages
    attendance: Attendance
    news: News
    metrics: Metrics
    scene_of: Callable[[OpenMatch, Player], Scene]
    # Counts one message from this user id, and tells whether it is within their limit.
    admits: Callable[[int], bool]


async def receive(socket: WebSocket, patience_s: float) -> str | bytes:
    async with asyncio.timeout(patience_s):
        message = await socket.receive()
    if message["type"] != "websocket.receive":
        raise WebSocketDisconnect
    return message.get("text") or message.get("bytes") or b""


async def send(socket: WebSocket, message: ToPage) -> None:
    async with asyncio.timeout(SILENCE_S):
        await socket.send_text(msgspec.json.encode(message).decode())


class Visit:
    _scene: Scene
    _group_id: str | None

    def __init__(
        self, services: Services, socket: WebSocket, person: Person, match_id: str
    ) -> None:
        self._services, self._socket = services, socket
        self._asker = Asker(Medium.PAGE, person)
        self._user_id = person.user_id
        self._match_id = match_id
        self._lease: Lease | None = None
        self._changed = asyncio.Event()
        # Views go out one at a time, so that an older one never follows a newer.
        self._showing = asyncio.Lock()
        self._shown: PageView | None = None
        self._shown_s = self._changed_s = time.monotonic()
        self._displaced = False
        self._untold: list[Notice] = []

    async def run(self) -> None:
        """Ends by raising, perhaps in a group: `Parted`, or whatever broke the connection."""
        self._services.news.follow(self._match_id, self._hear)
        try:
            await self._show()
            async with asyncio.TaskGroup() as group:
                group.create_task(self._follow())
                await self._listen()
        finally:
            self._services.news.unfollow(self._match_id, self._hear)
            await self._services.attendance.give_up(self._lease)

    def displace(self) -> None:
        self._displaced = True
        self._changed.set()

    def _hear(self, notices: Sequence[Notice]) -> None:
        self._untold += notices
        self._changed.set()

    async def _follow(self) -> None:
        while True:
            await self._changed.wait()
            self._changed.clear()
            if self._displaced:
                raise Parted(Parting.ELSEWHERE)
            await self._show()
            while self._untold:
                if text := _worded(self._untold.pop(0), self._scene):
                    await send(self._socket, Tell(text))

    async def _listen(self) -> None:
        while True:
            raw = await receive(self._socket, SILENCE_S)
            if not self._services.admits(self._user_id):
                raise Parted(Parting.TOO_FAST)
            try:
                message = _read_message(raw)
            except (ValueError, RecursionError):
                raise Parted(Parting.UNREADABLE) from None
            if isinstance(message, Ping):
                await self._keep_up()
                continue
            try:
                refusal = await self._carry_out(message)
            except Refused as refused:
                refusal = moves.explain(refused, self._scene)
            await self._show()
            await send(self._socket, Done(message.id, refusal))

    async def _keep_up(self) -> None:
        await send(self._socket, Pong())
        now_s = time.monotonic()
        if now_s - self._changed_s > IDLE_S:
            raise Parted(Parting.IDLE)
        if now_s - self._shown_s > FRESH_S:
            self._changed.set()

    async def _carry_out(self, request: AnyRequest) -> str | None:
        """Returns why it was not done, unless that is for the service to say."""
        # The key names a seat and no person, since it outlasts /forgetme.
        key = f"page:{self._match_id}:{self._scene.reader}:{request.id}"
        once = Dedupe(key, REPEATS_KNOWN_S)
        if isinstance(request, Again):
            # Doing this twice does no harm, and a repeat must learn the new match's id too.
            if self._shown and self._shown.stage == "over":
                await self._play_again()
        elif isinstance(request, Begin):
            if await self._do(Start(self._match_id), once):
                return words.ask_again(self._scene.t)
        else:
            command = moves.command_for(request, self._scene)
            if isinstance(command, str):
                return command
            if await self._do(command, once):
                self._services.metrics.moves.labels(Sprint.key).inc()
        return None

    async def _do(self, command: Command[T], once: Dedupe | None = None) -> T | None:
        """A refusal is raised and stores nothing, so its repeat is never taken for a success."""
        about = f"{MATCH}:{self._match_id}"
        return await self._services.service.transact(command.run, self._asker, about, once)

    async def _play_again(self) -> None:
        async with self._showing:
            rematch = moves.Rematch(self._group_id, self._match_id)
            lease = await self._services.attendance.open(self._match_id, self._asker, rematch)
            old, self._lease = self._lease, lease
            self._services.news.unfollow(self._match_id, self._hear)
            self._services.news.follow(lease.match_id, self._hear)
            self._match_id, self._shown = lease.match_id, None
            await self._services.attendance.give_up(old)

    async def _show(self) -> None:
        async with self._showing:
            seated = await self._look()
            if seated and await self._attend(*seated):
                seated = await self._look()
            if seated is None:
                return
            table, player = seated
            self._scene, self._group_id = (
                self._services.scene_of(table, player),
                table.venue.group_id,
            )
            view, now_s = _view_of(table, player, self._scene), time.monotonic()
            if self._shown is None or view.differs_from(self._shown, now_s - self._shown_s):
                self._changed_s = now_s
            elif now_s - self._shown_s <= FRESH_S:
                return
            self._shown, self._shown_s = view, now_s
            await send(self._socket, Show(view))

    async def _look(self) -> tuple[OpenMatch, Player] | None:
        """None once the match is gone whose result this page is showing."""
        row, now_ms = await self._services.pages.look(self._match_id)
        table = self._services.service.read(self._match_id, row, now_ms)
        if table is None and self._shown and self._shown.stage == "over":
            return None
        player = table.roster.seat_of(self._user_id) if table else None
        if not (table and player and table.match.game == Sprint.key):
            raise Parted(Parting.NO_SEAT)
        if table.state is None and not table.in_lobby:
            raise Parted(Parting.NO_SEAT)
        return table, player

    async def _attend(self, table: OpenMatch, player: Player) -> bool:
        """Put the page on record and make its player ready. Returns whether either was needed."""
        if not table.open:
            return False
        page, old = table.roster.members[player].page, self._lease
        if old and page not in ("", old.page):
            raise Parted(Parting.ELSEWHERE)
        # A lease can run out under a living page, as when Redis was out of this bot's reach.
        absent, unready = not (old and page), table.playing and not table.view(player).ready
        # What is refused, as in a pause, is tried again at the next change.
        with suppress(Refused):
            if absent:
                self._lease = await self._services.attendance.open(self._match_id, self._asker)
                await self._services.attendance.give_up(old)
            if unready:
                await self._do(MakeMove(self._match_id, Ready()))
        return absent or unready


def _worded(notice: Notice, scene: Scene) -> str | None:
    """All other notices tell of something that the view shows by itself."""
    event = notice.event(Sprint())
    if isinstance(event, ComputerPassed) and event.to == scene.reader:
        return plain(computers.passed(event.player, event.word, scene).text)
    return None


def _view_of(table: OpenMatch, player: Player, scene: Scene) -> PageView:
    if table.state is None:
        seated = table.roster.players(Seat.TAKEN)
        return lobby_view(seated, table.roster.host, scene)
    until_ms = table.life.queued_until_ms
    queued_ms = None if until_ms is None else max(0, until_ms - table.now_ms)
    return sprint_view(table.view(None), table.view(player), scene, queued_ms)
