"""Keeps other web sites away from the playground, which has no log-in."""

from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    # File ids and the page's own files differ from one run to the next.
    "Cache-Control": "no-cache",
}


def is_loopback(host: str) -> bool:
    try:
        return host == "localhost" or ip_address(host).is_loopback
    except ValueError:
        return False


class SameOriginOnly:
    """A site can point its own name at this machine, so the only name accepted is `localhost`."""

    def __init__(self, app: ASGIApp, *, beyond_loopback: bool) -> None:
        self._app = app
        self._beyond_loopback = beyond_loopback

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                # The bot's Mini App brings a policy of its own.
                for name, value in HEADERS.items():
                    MutableHeaders(scope=message).setdefault(name, value)
            await send(message)

        headers = Headers(scope=scope)
        host = headers.get("host", "")
        app = self._app
        if not self._is_ours(host) or headers.get("origin") not in (None, f"http://{host}"):
            app = PlainTextResponse("Open the playground at the address that it printed.", 403)
        await app(scope, receive, send_with_headers)

    def _is_ours(self, host: str) -> bool:
        try:
            name = urlsplit(f"//{host}").hostname or ""
            return is_loopback(name) or (self._beyond_loopback and bool(ip_address(name)))
        except ValueError:
            return False
