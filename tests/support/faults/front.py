"""The one webhook address before both bots. It notes what they acknowledge, and can misbehave."""

import asyncio
import json
import re
from collections import Counter
from contextlib import asynccontextmanager, suppress
from enum import Enum

from tgbot.playground.telegram.connection import Connection, Reply

BAD_GATEWAY = 502
RESPONSE = b"HTTP/1.1 %d -\r\nContent-Type: application/json\r\nContent-Length: %d\r\n\r\n%b"


class Mishap(Enum):
    REFUSED = "updates refused"
    REPLY_LOST = "acknowledgements lost"
    TO_BOTH = "updates sent to both bots at once"
    REPEATED_LATER = "updates repeated later"


class Front:
    def __init__(self, ports, chance):
        self.updates = {}
        self.acknowledged = set()
        self.statuses = Counter()
        self.mishap = lambda: None
        self.forwarding = asyncio.Event()  # pulses as a bot is handed an update
        self.retry_is_due = False
        self._ports, self._chance = ports, chance
        self._at_work = set()
        self._connections = set()

    @property
    def is_busy(self):
        return bool(self._at_work)

    @asynccontextmanager
    async def serve(self):
        server = await asyncio.start_server(self._converse, "127.0.0.1", 0)
        try:
            yield f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}/telegram"
        finally:
            server.close()
            tasks = self._at_work | self._connections
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    async def _converse(self, reader, writer):
        self._connections.add(asyncio.current_task())
        with suppress(asyncio.IncompleteReadError, OSError, asyncio.CancelledError):
            while True:
                head = await reader.readuntil(b"\r\n\r\n")
                body = await reader.readexactly(int(re.search(rb"Length: (\d+)", head)[1]))
                update = json.loads(body)
                self.updates[update["update_id"]] = update
                reply = await self._begin(self._answer(update["update_id"], head + body))
                self.retry_is_due |= reply.status != 200
                writer.write(RESPONSE % (reply.status, len(reply.body), reply.body))
        writer.close()

    def _begin(self, work):
        task = asyncio.create_task(work)
        self._at_work.add(task)
        task.add_done_callback(self._at_work.discard)
        return task

    async def _answer(self, update_id, request):
        ports = self._chance.sample(self._ports, 2)
        mishap = self.mishap()
        if mishap is Mishap.REFUSED:
            return Reply(BAD_GATEWAY)
        if mishap is Mishap.TO_BOTH:
            self._begin(self._forward(update_id, request, ports[::-1]))
        reply = await self._forward(update_id, request, ports)
        if mishap is Mishap.REPEATED_LATER:
            self._begin(self._forward(update_id, request, ports[::-1], self._chance.random() / 20))
        return Reply(BAD_GATEWAY) if mishap is Mishap.REPLY_LOST else reply

    async def _forward(self, update_id, request, ports, delay_s=0):
        """To the first bot that takes the connection."""
        await asyncio.sleep(delay_s)
        loop, reply = asyncio.get_running_loop(), Reply(BAD_GATEWAY)
        for port in ports:
            try:
                _, connection = await loop.create_connection(Connection, "127.0.0.1", port)
            except OSError:
                continue
            self.forwarding.set()
            self.forwarding.clear()
            with suppress(OSError):
                if connection.is_open:
                    reply = await connection.exchange(request)
            connection.close()
            break
        self.statuses[reply.status] += 1
        if reply.status == 200:
            self.acknowledged.add(update_id)
        return reply
