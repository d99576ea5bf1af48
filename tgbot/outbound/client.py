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

import aiohttp
import certifi
import msgspec
from telegram import Bot
from telegram.error import NetworkError, RetryAfter, TimedOut
from telegram.request import BaseRequest, RequestData
from telegram.warnings import PTBUserWarning

from tgbot.settings import Settings

# Telegram can sit on an edit for many seconds, and giving up early would repeat the message.
TIMEOUT_S = 30.0


@asynccontextmanager
async def open_client(settings: Settings, timeout_s: float = TIMEOUT_S) -> AsyncIterator[Bot]:
    """One client serves any number of tasks at once."""
    # The library warns of its own use of `retry_after` at every 429, and of `do_api_request`.
    warnings.filterwarnings("ignore", ".*`retry_after`|Please use 'Bot", PTBUserWarning)
    url, token = settings.telegram_api_url, settings.token
    # Some Pythons, such as macOS's from python.org, come with no certificates of their own.
    tls = ssl.create_default_context() if url.startswith("https:") else None
    if tls:
        tls.load_verify_locations(certifi.where())
    async with aiohttp.ClientSession(
        connector=aiohttp.TCPConnector(limit=0, ssl=tls or True),
        cookie_jar=aiohttp.DummyCookieJar(),
        timeout=aiohttp.ClientTimeout(),
        # A proxy in the environment is for the way out, and not for loopback.
        trust_env=settings.serves_real_telegram,
    ) as session:
        transport = _Transport(session, timeout_s)
        yield Bot(
            token, f"{url}/bot", f"{url}/file/bot", request=transport, get_updates_request=transport
        )


def wait_s(error: RetryAfter) -> float:
    wait = error.retry_after
    return wait.total_seconds() if isinstance(wait, timedelta) else wait


class _Transport(BaseRequest):
    def __init__(self, session: aiohttp.ClientSession, timeout_s: float) -> None:
        self._session = session
        self._timeout_s = timeout_s

    @property
    def read_timeout(self) -> float:
        return self._timeout_s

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
            raise TimedOut from None
        except (aiohttp.ClientError, OSError) as error:
            # Its own message may quote the address, and the token is a part of that.
            raise NetworkError(type(error).__name__) from None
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
