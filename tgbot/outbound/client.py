"""The Bot API client: python-telegram-bot, sending through aiohttp.

The library's own transport, httpx, takes several times the CPU for each call, and more still with
many connections in its pool. The courier makes a few calls for every move.
"""

import asyncio
import ssl
import warnings
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from datetime import timedelta
from http import HTTPStatus
from typing import Any
from urllib.parse import unquote

import aiohttp
import certifi
import msgspec
from aiohttp_socks import ProxyConnectionError, ProxyConnector, ProxyError, ProxyTimeoutError
from telegram import Bot
from telegram.error import NetworkError, RetryAfter, TimedOut
from telegram.request import BaseRequest, RequestData
from telegram.warnings import PTBUserWarning

from tgbot.proxy import Proxy, proxy_for_telegram
from tgbot.settings import Settings

# Telegram can sit on an edit for many seconds, and giving up early would repeat the message.
TIMEOUT_S = 30.0
SOCKS_PORT = 1080
SOCKS_ERRORS = (ProxyConnectionError, ProxyError, ProxyTimeoutError)


@asynccontextmanager
async def open_client(settings: Settings, timeout_s: float = TIMEOUT_S) -> AsyncIterator[Bot]:
    """One client serves any number of tasks at once."""
    # The library warns of its own use of `retry_after` at every 429, and of `do_api_request`.
    warnings.filterwarnings("ignore", ".*`retry_after`|Please use 'Bot", PTBUserWarning)
    url, token, proxy = settings.telegram_api_url, settings.token, proxy_for_telegram(settings)
    # Some Pythons, such as macOS's from python.org, come with no certificates of their own.
    tls = ssl.create_default_context() if url.startswith("https:") else None
    if tls:
        tls.load_verify_locations(certifi.where())
    async with aiohttp.ClientSession(
        connector=_connector(proxy, tls),
        proxy=proxy.address.geturl() if proxy and not proxy.is_socks else None,
        cookie_jar=aiohttp.DummyCookieJar(),
        timeout=aiohttp.ClientTimeout(),
    ) as session:
        transport = _Transport(session, timeout_s, proxy)
        yield Bot(
            token, f"{url}/bot", f"{url}/file/bot", request=transport, get_updates_request=transport
        )


def wait_s(error: RetryAfter) -> float:
    wait = error.retry_after
    return wait.total_seconds() if isinstance(wait, timedelta) else wait


def _connector(proxy: Proxy | None, tls: ssl.SSLContext | None) -> aiohttp.TCPConnector:
    """aiohttp speaks to an HTTP proxy by itself, but knows no SOCKS."""
    if proxy is None or not proxy.is_socks:
        return aiohttp.TCPConnector(limit=0, ssl=tls or True)
    address = proxy.address
    return ProxyConnector(
        host=address.hostname or "",
        port=address.port or SOCKS_PORT,
        username=unquote(address.username or ""),
        password=unquote(address.password or ""),
        rdns=True,
        limit=0,
        ssl=tls or True,
    )


class _Transport(BaseRequest):
    def __init__(
        self, session: aiohttp.ClientSession, timeout_s: float, proxy: Proxy | None
    ) -> None:
        self._advice = (
            f". Check the proxy's kind, port and login in {proxy.source}" if proxy else ""
        )
        self._session = session
        self._timeout_s = timeout_s

    @property
    def read_timeout(self) -> float:
        return self._timeout_s

    @staticmethod
    def parse_json_payload(payload: bytes) -> dict[str, Any]:
        """`do_request` has made sure that it is Telegram's JSON."""
        return msgspec.json.decode(payload, type=dict)

    async def initialize(self) -> None:
        """The session is `open_client`'s to open."""

    async def shutdown(self) -> None:
        """And to close."""

    async def do_request(
        self,
        url: str,
        method: str,
        request_data: RequestData | None = None,
        read_timeout: object = None,
        write_timeout: object = None,
        connect_timeout: object = None,
        pool_timeout: object = None,
    ) -> tuple[int, bytes]:
        """The read time-out covers the whole call."""
        timeout_s = read_timeout if isinstance(read_timeout, int | float) else self._timeout_s
        try:
            async with (
                asyncio.timeout(timeout_s),
                self._session.request(method, url, data=_body(request_data)) as response,
            ):
                status, body = response.status, await response.read()
        except TimeoutError:
            raise TimedOut(f"Timed out{self._advice}") from None
        except (aiohttp.ClientError, OSError, EOFError, *SOCKS_ERRORS) as error:
            # Its own message may quote an address, with the token or the proxy's password in it.
            raise NetworkError(type(error).__name__ + self._advice) from None
        # The library makes every call with POST, and only downloads a file with GET.
        if method == "GET" and status == HTTPStatus.OK:
            return status, body
        return _telegrams_status(status, body), body


class _Envelope(msgspec.Struct):
    ok: bool
    result: msgspec.Raw = msgspec.Raw()
    error_code: int = 0
    description: str = ""


def _telegrams_status(status: int, body: bytes) -> int:
    """The library would read a proxy's 403 as a block, and its 404 as a wrong token."""
    with suppress(ValueError):
        answer = msgspec.json.decode(body, type=_Envelope)
        if answer.ok and answer.result:
            return HTTPStatus.OK
        if answer.error_code >= HTTPStatus.BAD_REQUEST and answer.description:
            return answer.error_code
    # The page itself is left out, since it may quote the address and so the token.
    raise NetworkError(f"Something other than Telegram answered, with status {status}")


def _body(data: RequestData | None) -> aiohttp.FormData | aiohttp.BytesPayload | None:
    if data is None:
        return None
    if not data.contains_files:
        encoded = msgspec.json.encode(data.parameters)
        return aiohttp.BytesPayload(encoded, content_type="application/json")
    form = aiohttp.FormData(data.json_parameters)
    for field, (name, content, content_type) in data.multipart_data.items():
        form.add_field(field, content, filename=name, content_type=content_type)
    return form
