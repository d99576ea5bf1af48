"""The page's addresses. All lie under the path of APP_URL."""

from dataclasses import dataclass
from importlib.resources import files
from string import Template
from urllib.parse import urlsplit

import msgspec
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import BaseRoute, Route, WebSocketRoute

from tgbot.miniapp.door import Door
from tgbot.screens.language import LANGUAGES, translator
from tgbot.screens.yesss.page import words

# By this, `yesnope doctor` knows the page from whatever else an address may lead to.
MARK = '<meta name="generator" content="yesnope">'

MEDIA_TYPES = {
    "css": "text/css",
    "js": "text/javascript",
    "ttf": "font/ttf",
    "webp": "image/webp",
}


@dataclass(frozen=True, slots=True)
class _File:
    content: bytes
    media_type: str


def live_url(page_url: str) -> str:
    return f"{page_url.replace('http', 'ws', 1).rstrip('/')}/live"


def page_routes(page_url: str, door: Door) -> list[BaseRoute]:
    base = urlsplit(page_url).path.rstrip("/")
    code = _read_folder("tgbot.miniapp", "static")
    assets = _read_folder("tgbot.screens", "assets/objects", "assets/font")
    html = _html(base, [name for name in code if name.endswith(".js")])
    headers = {"X-Content-Type-Options": "nosniff", "Referrer-Policy": "no-referrer"}
    fresh = headers | {"Cache-Control": "no-cache"}
    lasting = headers | {"Cache-Control": "public, max-age=604800"}
    guarded = fresh | {"Content-Security-Policy": _policy(page_url)}

    async def index(request: Request) -> Response:
        return HTMLResponse(html, headers=guarded)

    async def static(request: Request) -> Response:
        name = request.path_params["name"]
        if (file := code.get(name) or assets.get(name)) is None:
            return Response(status_code=404)
        return Response(file.content, 200, fresh if name in code else lasting, file.media_type)

    return [
        *(Route(path, index) for path in {base or "/", f"{base}/"}),
        Route(f"{base}/static/{{name}}", static),
        WebSocketRoute(f"{base}/live", door.serve),
    ]


def _policy(page_url: str) -> str:
    rules = (
        "default-src 'none'",
        *(f"{kind}-src 'self'" for kind in ("script", "style", "img", "font")),
        # Safari before 15.4 does not take 'self' to include a WebSocket.
        f"connect-src 'self' {live_url(page_url)}",
        "base-uri 'none'",
        "form-action 'none'",
        # Telegram's web apps show the page in a frame, and the playground does so on its own site.
        "frame-ancestors 'self' https://*.telegram.org",
        "require-trusted-types-for 'script'",
    )
    return "; ".join(rules)


def _html(base: str, modules: list[str]) -> str:
    """It holds every language's texts, since some are needed just when the bot is out of reach."""
    texts = {language: words.texts(translator(language)) for language in LANGUAGES}
    preloads = (f'<link rel="modulepreload" href="{base}/static/{name}">' for name in modules)
    source = files("tgbot.miniapp").joinpath("index.html").read_text(encoding="utf-8")
    return Template(source).substitute(
        base=base,
        mark=MARK,
        preloads="\n  ".join(preloads),
        texts=msgspec.json.encode(texts).decode().replace("<", "\\u003c"),
    )


def _read_folder(package: str, *folders: str) -> dict[str, _File]:
    return {
        file.name: _File(file.read_bytes(), media_type)
        for folder in folders
        for file in files(package).joinpath(folder).iterdir()
        if (media_type := MEDIA_TYPES.get(file.name.rpartition(".")[2]))
    }
