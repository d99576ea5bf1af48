"""Bot API clients."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

import httpx
from telegram import Bot
from telegram.error import RetryAfter
from telegram.request import HTTPXRequest
from telegram.warnings import PTBDeprecationWarning

from tgbot.settings import Settings

# Telegram can sit on an edit for many seconds, and giving up early would repeat the message.
TIMEOUT_S = 30.0


class Clients:
    """Lends each task a client with one connection. In a shared pool, httpcore's search for a free
    connection takes more CPU than the call."""

    def __init__(self, settings: Settings, timeout_s: float = TIMEOUT_S) -> None:
        # python-telegram-bot warns of its own use of this at every 429.
        warnings.filterwarnings("ignore", ".*`retry_after`", PTBDeprecationWarning)
        self._settings = settings
        self._timeout_s = timeout_s
        self._tls = httpx.create_ssl_context()
        self._idle: list[Bot] = []
        self._requests: list[HTTPXRequest] = []

    @contextmanager
    def borrow(self) -> Iterator[Bot]:
        bot = self._idle.pop() if self._idle else self._make()
        try:
            yield bot
        finally:
            self._idle.append(bot)

    async def close(self) -> None:
        for request in self._requests:
            await request.shutdown()

    def _make(self) -> Bot:
        settings = self._settings
        request = HTTPXRequest(
            connection_pool_size=1,
            read_timeout=self._timeout_s,
            write_timeout=self._timeout_s,
            media_write_timeout=self._timeout_s,
            # A proxy in the environment is for the way out, and not for loopback.
            httpx_kwargs={"verify": self._tls, "trust_env": settings.serves_real_telegram},
        )
        self._requests.append(request)
        return Bot(
            settings.token,
            base_url=f"{settings.telegram_api_url}/bot",
            base_file_url=f"{settings.telegram_api_url}/file/bot",
            request=request,
            get_updates_request=request,
        )


def wait_s(error: RetryAfter) -> float:
    # The public attribute warns until python-telegram-bot has changed its type.
    wait: timedelta = error._retry_after
    return wait.total_seconds()
