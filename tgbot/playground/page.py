"""The page's routes, served beside the Bot API."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import msgspec
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from tgbot.playground.actions import Action, Outcome, perform
from tgbot.playground.guard import SameOriginOnly, is_loopback
from tgbot.playground.mini_app import relay_routes
from tgbot.playground.party import Party
from tgbot.playground.telegram import NotPossibleError
from tgbot.playground.view import view

STATIC = Path(__file__).with_name("static")
MAX_FILE_MB = 5
MAX_ACTION_BYTES = MAX_FILE_MB * 2**20 * 4 // 3 + 2_000  # A file travels in base64.
# A browser opens six connections to a host, for all its tabs, so none may be held for long.
WAIT_FOR_CHANGE_S = 2
GATHER_CHANGES_S = 0.03


@asynccontextmanager
async def playground(party: Party, host: str = "127.0.0.1", port: int = 0) -> AsyncIterator[str]:
    """Serve the page and the Bot API, and run the party. Gives the address."""
    app = create_app(party, beyond_loopback=not is_loopback(host))
    async with party.telegram.serve(port, host=host, app=app), asyncio.TaskGroup() as tasks:
        running = tasks.create_task(party.run())
        yield party.telegram.url
        running.cancel()


def create_app(party: Party, *, beyond_loopback: bool = False) -> ASGIApp:
    telegram = party.telegram
    decoder = msgspec.json.Decoder(Action)

    async def index(request: Request) -> Response:
        return FileResponse(STATIC / "index.html")

    async def get_view(request: Request) -> Response:
        """One player's view, as soon as it is newer than `since`."""
        query = request.query_params
        if query.get("since") == str(telegram.revision):
            with suppress(TimeoutError):
                async with asyncio.timeout(WAIT_FOR_CHANGE_S):
                    await telegram.changed(telegram.revision)
            if query["since"] == str(telegram.revision):
                return Response(status_code=204)
            await asyncio.sleep(GATHER_CHANGES_S)
        asked = (player for player in party.players if str(player.person.id) == query.get("player"))
        me = next(asked, party.players[0])
        zone = await party.zone_of(me.person.id) if party.zone_of else None
        return _json(view(party, me, await telegram.now_ms(), zone))

    async def act(request: Request) -> Response:
        body = bytearray()
        async for chunk in request.stream():
            body += chunk
            if len(body) > MAX_ACTION_BYTES:
                return _json(Outcome(f"A file may be {MAX_FILE_MB} MB at most."), 413)
        try:
            action = decoder.decode(body)
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
            return _json(Outcome(f"That cannot be read: {error}"), 400)
        try:
            return _json(await perform(party, action))
        except NotPossibleError as error:
            return _json(Outcome(str(error)), 409)
        finally:
            telegram.touch()

    async def download(request: Request) -> Response:
        if (file := telegram.files.get(request.path_params["file_id"])) is None:
            return Response(status_code=404)
        if file.kind == "photo":
            # A browser tells one picture format from another by itself.
            return Response(file.content, media_type="image/jpeg")
        saved = {"Content-Disposition": "attachment"}
        return Response(file.content, media_type="application/octet-stream", headers=saved)

    routes = [
        *telegram.routes,
        *relay_routes(telegram),
        Route("/", index),
        Route("/view", get_view),
        Route("/act", act, methods=["POST"]),
        Route("/files/{file_id}", download),
        Mount("/static", StaticFiles(directory=STATIC)),
    ]
    return SameOriginOnly(Starlette(routes=routes), beyond_loopback=beyond_loopback)


def _json(content: msgspec.Struct, status: int = 200) -> Response:
    return Response(msgspec.json.encode(content), status, media_type="application/json")
