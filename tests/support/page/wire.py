"""A page with no browser: it speaks the protocol, and keeps all that it is sent."""

import asyncio
import json
from itertools import count
from urllib.parse import parse_qs, urlsplit

from tgbot.playground.mini_app import init_data

PATIENCE_S = 30
_ids = count()


def page_address(person):
    """Behind the newest `Open the sprint` in their chat, in whichever language."""
    buttons = (button for message in reversed(person.chat.messages) for button in message.buttons)
    return next(button.web_app.url for button in buttons if button.web_app)


def match_in(address):
    return parse_qs(urlsplit(address).query)["match"][0]


async def signed(telegram, person):
    return init_data(telegram.token, person, await telegram.now_ms())


async def until(condition):
    async with asyncio.timeout(PATIENCE_S):
        while not (found := condition()):
            await asyncio.sleep(0.005)
    return found


class Wire:
    def __init__(self, socket):
        self.socket, self.received = socket, []
        self._tasks = [asyncio.create_task(self._read()), asyncio.create_task(self._ping())]

    @classmethod
    async def open(cls, session, address, init_data):
        """Returns once the bot has answered the greeting, with a view or a goodbye."""
        wire = await cls.connect(session, address)
        await wire.send(do="hello", init_data=init_data, match=match_in(address))
        await until(lambda: wire.received)
        return wire

    @classmethod
    async def connect(cls, session, address):
        return cls(await session.ws_connect(f"{address.partition('?')[0]}/live"))

    @property
    def view(self):
        return self._last("show", "view")

    @property
    def bye(self):
        return self._last("bye", "why")

    @property
    def closed(self):
        return self._tasks[0].done()

    async def send(self, **message):
        await self.socket.send_json(message)

    async def ask(self, do, id=None, **fields):
        """Returns the refusal, or None."""
        id, known = id or f"r{next(_ids)}", len(self.received)
        await self.send(do=do, id=id, **fields)
        done = await until(lambda: [m for m in self.received[known:] if m.get("id") == id])
        return done[0].get("refusal")

    async def answer(self, word, pair):
        await until(lambda: self.view.get("asked", {}).get("word") == word)
        return await self.ask("guess", clue=self.view["asked"]["clue"], pair=list(map(int, pair)))

    def fall_silent(self):
        self._tasks[1].cancel()

    async def close(self):
        self.fall_silent()
        await self.socket.close()
        await asyncio.wait(self._tasks)

    def _last(self, kind, field):
        return next((m[field] for m in reversed(self.received) if m["is"] == kind), None)

    async def _read(self):
        async for message in self.socket:
            self.received.append(json.loads(message.data))
        self.fall_silent()

    async def _ping(self):
        while True:
            await asyncio.sleep(2)
            if self.view and not self.socket.closed:
                await self.send(do="ping")
