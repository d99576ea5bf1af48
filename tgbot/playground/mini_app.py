"""The playground's part as a Telegram app that opens the bot's Mini App."""

import asyncio
import hashlib
import hmac
import json
from contextlib import suppress
from urllib.parse import quote, urlencode, urlsplit

import aiohttp
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import BaseRoute, Route, WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

from tgbot.playground.telegram import LocalTelegram, Person

PATH = "/sprint"
PASSED_ON = ("Content-Type", "Content-Security-Policy")


def init_data(token: str, person: Person, now_ms: int) -> str:
    """Signed as Telegram does it. It shares no code with the bot's check."""
    user = {"id": person.id, "first_name": person.name, "language_code": person.language_code}
    fields = {
        "auth_date": str(now_ms // 1000),
        "chat_type": "sender",
        "user": json.dumps(user, ensure_ascii=False, separators=(",", ":")),
    }
    key = hmac.new(b"WebAppData", token.encode(), hashlib.sha256).digest()
    signed = "\n".join(f"{name}={fields[name]}" for name in sorted(fields))
    fields["hash"] = hmac.new(key, signed.encode(), hashlib.sha256).hexdigest()
    return urlencode(fields, quote_via=quote)


def relay_routes(telegram: LocalTelegram) -> list[BaseRoute]:
    """The bot listens on loopback alone, so its page is passed on at the playground's address."""

    def at_the_bot(path: str) -> str:
        return urlsplit(telegram.webhook_url or "")._replace(path=path, query="").geturl()

    async def fetch(request: Request) -> Response:
        name = request.path_params.get("name")
        path = f"{PATH}/static/{quote(name)}" if name else PATH
        try:
            async with aiohttp.request("GET", at_the_bot(path), allow_redirects=False) as reply:
                headers = {key: reply.headers[key] for key in PASSED_ON if key in reply.headers}
                return Response(await reply.read(), reply.status, headers)
        except aiohttp.ClientError:
            return PlainTextResponse("The bot is not answering.", 502)

    async def converse(page: WebSocket) -> None:
        await page.accept()
        with suppress(aiohttp.ClientError, OSError, WebSocketDisconnect):
            async with (
                aiohttp.ClientSession() as session,
                session.ws_connect(at_the_bot(f"{PATH}/live")) as bot,
            ):
                upwards = asyncio.create_task(_pass_up(page, bot))
                try:
                    async for message in bot:
                        await page.send_text(message.data)
                finally:
                    upwards.cancel()

    return [
        Route(PATH, fetch),
        Route(f"{PATH}/static/{{name}}", fetch),
        WebSocketRoute(f"{PATH}/live", converse),
    ]


async def _pass_up(page: WebSocket, bot: aiohttp.ClientWebSocketResponse) -> None:
    with suppress(aiohttp.ClientError, OSError):
        async for text in page.iter_text():
            await bot.send_str(text)
    await bot.close()
