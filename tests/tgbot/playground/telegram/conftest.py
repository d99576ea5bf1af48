import asyncio
import json
from contextlib import suppress

import pytest
from telegram import InlineKeyboardButton, InlineKeyboardMarkup
from telegram.error import TelegramError

from tests.tgbot.playground.conftest import TOKEN, client
from tgbot.playground.telegram import LocalTelegram


class Hook:
    """A webhook that keeps what it is sent, and replies as `reply` says."""

    def __init__(self):
        self.updates = []
        self.headers = {}
        self.connections = 0

    async def reply(self, update):
        if query := update.get("callback_query"):
            answer = {"callback_query_id": query["id"], "text": f"Got {query['data']}"}
            return 200, {"method": "answerCallbackQuery", **answer}
        return 200, None

    @property
    def messages(self):
        return [update["message"] for update in self.updates if "message" in update]

    @property
    def texts(self):
        return [message["text"] for message in self.messages if "text" in message]

    async def serve(self, reader, writer):
        self.connections += 1
        with suppress(asyncio.IncompleteReadError, ConnectionError):
            while True:
                lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
                self.headers = dict(line.split(": ") for line in lines[1:])
                update = json.loads(await reader.readexactly(int(self.headers["Content-Length"])))
                self.updates.append(update)
                status, call = await self.reply(update)
                body = json.dumps(call) if call else ""
                head = f"Content-Type: application/json\r\nContent-Length: {len(body)}"
                writer.write(f"HTTP/1.1 {status} X\r\n{head}\r\n\r\n{body}".encode())
        writer.close()


@pytest.fixture
async def telegram(clock):
    async with LocalTelegram(TOKEN, clock.now_ms, patience_s=5).serve() as telegram:
        yield telegram


@pytest.fixture
async def bot(telegram):
    async with client(telegram) as bot:
        yield bot


@pytest.fixture
async def hook(bot, clock):
    hook = Hook()
    async with await asyncio.start_server(hook.serve, "127.0.0.1", 0) as server:
        hook.url = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}/hook"
        await bot.set_webhook(hook.url, secret_token="s3cret")
        clock.ms += 1000
        yield hook
        await bot.delete_webhook()
        await asyncio.sleep(0.001)


@pytest.fixture
async def ann(telegram, hook):
    ann = telegram.user("Ann", username="ann")
    await ann.say("/start")
    hook.updates.clear()
    return ann


@pytest.fixture
def bob(telegram):
    """A member of the group who has never written to the bot."""
    return telegram.user("Bob")


@pytest.fixture
async def group(telegram, hook, ann, bob):
    group = telegram.group("Friends", ann, bob)
    await group.add_bot()
    hook.updates.clear()
    return group


def keyboard(*labels):
    return InlineKeyboardMarkup([[InlineKeyboardButton(x, callback_data=x) for x in labels]])


@pytest.fixture
def refusal(telegram):
    """Make a call that must fail, and return Telegram's description of why."""

    async def refusal(call):
        with pytest.raises(TelegramError):
            await call
        return telegram.refused[-1].error.description

    return refusal
