"""Lets a page in, or turns it away, and ends its connection in good order."""

from contextlib import suppress

import msgspec
from starlette.websockets import WebSocket, WebSocketDisconnect, WebSocketState

from tgbot.miniapp.init_data import OLDEST_MS, read_init_data
from tgbot.miniapp.protocol import Bye, Hello, Parted, Parting
from tgbot.miniapp.visit import Services, Visit, receive, send
from tgbot.store.store import TRANSIENT

# With the bot's other connections, this stays below the usual limit of 1,024 open files.
MOST_PAGES = 800
MOST_FOR_A_PERSON = 3
# Real init data is under 2 KB, even with the longest name in the widest letters.
MOST_BYTES = 8192
HELLO_S = 5

_read_hello = msgspec.json.Decoder(Hello).decode


class Door:
    def __init__(self, services: Services, token: str) -> None:
        self._services = services
        self._token = token
        self._connections = 0
        # By user id, the oldest first.
        self._visits: dict[int, list[Visit]] = {}

    async def serve(self, socket: WebSocket) -> None:
        self._connections += 1
        why = None
        try:
            await socket.accept()
            await self._admit(socket)
        except* Parted as partings:
            why = next(each.why for each in partings.exceptions if isinstance(each, Parted))
        except* (WebSocketDisconnect, *TRANSIENT):
            pass  # If the page is still there, it connects again and repeats what was unanswered.
        finally:
            self._connections -= 1
        if socket.client_state is socket.application_state is WebSocketState.CONNECTED:
            with suppress(WebSocketDisconnect, OSError):
                if why:
                    await send(socket, Bye(why))
                await socket.close()

    async def _admit(self, socket: WebSocket) -> None:
        if self._connections > MOST_PAGES:
            raise Parted(Parting.FULL)
        try:
            hello = _read_hello(await receive(socket, HELLO_S))
        except (ValueError, RecursionError):
            raise Parted(Parting.UNREADABLE) from None
        launch = read_init_data(hello.init_data, self._token)
        if launch is None:
            raise Parted(Parting.FORGED)
        user_id = launch.person.user_id
        if not self._services.admits(user_id):
            raise Parted(Parting.TOO_FAST)
        if await self._services.pages.now_ms() - launch.at_ms > OLDEST_MS:
            raise Parted(Parting.OLD)
        visit = Visit(self._services, socket, launch.person, hello.match)
        visits = self._visits.setdefault(user_id, [])
        visits.append(visit)
        for older in visits[:-MOST_FOR_A_PERSON]:
            older.displace()
        try:
            await visit.run()
        finally:
            visits.remove(visit)
            if not visits:
                del self._visits[user_id]
