"""The Bot API over HTTP."""

import asyncio
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import msgspec
import uvicorn
from starlette.datastructures import UploadFile
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from tgbot.playground.telegram import errors, wire
from tgbot.playground.telegram.api import BotApi, read_fields
from tgbot.playground.telegram.errors import Refusal
from tgbot.playground.telegram.faults import Intercepted, Lost
from tgbot.playground.telegram.messaging import Uploads
from tgbot.playground.telegram.world import World


class Server:
    _uvicorn: uvicorn.Server

    def __init__(self, token: str, world: World, api: BotApi) -> None:
        self.routes = [
            Route("/bot{token}/{method}", self._call, methods=["GET", "POST"]),
            Route("/file/bot{token}/{folder:path}/{file_id}", self._download),
        ]
        self.token = token
        self._world = world
        self._api = api

    @asynccontextmanager
    async def listening(self, app: ASGIApp, host: str, port: int) -> AsyncIterator[int]:
        """Serve in the running loop, leaving signals and logging to whoever owns the process."""
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family)
        # Without this, a reply's body waits 40 ms for its head to be acknowledged.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

        async def until_stopped(scope: Scope, receive: Receive, send: Send) -> None:
            # uvicorn would log a traceback for each request that is cut short by a stop.
            with suppress(asyncio.CancelledError):
                await app(scope, receive, send)

        config = uvicorn.Config(
            until_stopped,
            lifespan="off",
            ws="websockets-sansio",
            log_config=None,
            access_log=False,
            proxy_headers=False,
            timeout_keep_alive=3600,
        )
        config.load()
        server = self._uvicorn = uvicorn.Server(config)
        server.lifespan = config.lifespan_class(config)
        await server.startup([listener])
        try:
            yield listener.getsockname()[1]
        finally:
            for accepting in server.servers:
                accepting.close()
            for connection in list(server.server_state.connections):
                connection.transport.abort()
            self._api.remove_webhook()
            await asyncio.sleep(0)  # Lets the connections learn that they are lost.
            for request in server.server_state.tasks:
                request.cancel()
            await asyncio.gather(*server.server_state.tasks, return_exceptions=True)

    async def _call(self, request: Request) -> Response:
        if request.path_params["token"] != self.token:
            return _refusal(errors.UNAUTHORIZED)
        try:
            fields, uploads = await _read(request)
        except (ValueError, ClientDisconnect):
            return _refusal(errors.bad_request("the request's body cannot be read"))
        result = await self._api.call(request.path_params["method"], fields, uploads)
        if isinstance(result, Refusal):
            return _refusal(result)
        if isinstance(result, Intercepted):
            return Response(result.body, result.status)
        if isinstance(result, Lost):
            await self._lose_reply(request, result)
            return Response()
        return _json(200, {"ok": True, "result": result})

    async def _lose_reply(self, request: Request, how: Lost) -> None:
        if how is Lost.CONNECTION_DROPS:
            for connection in list(self._uvicorn.server_state.connections):
                if connection.transport.get_extra_info("peername")[:2] == request.client:
                    connection.transport.abort()
        while (await request.receive())["type"] != "http.disconnect":
            pass

    async def _download(self, request: Request) -> Response:
        if page := self._world.faults.on_download:
            return Response(page.body, page.status)
        file = self._world.files.get(request.path_params["file_id"])
        served = self._world.file_store.served and request.path_params["token"] == self.token
        if file is None or not served:
            return _refusal(Refusal(404, "Not Found"))
        return Response(file.content, media_type="application/octet-stream")


async def _read(request: Request) -> tuple[dict[str, object], Uploads]:
    content_type = request.headers.get("content-type", "")
    if not content_type.startswith("multipart/"):
        body = await request.body() or request.scope["query_string"]
        return read_fields(content_type, body), {}
    fields: dict[str, object] = {}
    uploads = {}
    async with request.form() as form:
        for name, value in form.items():
            if isinstance(value, UploadFile):
                uploads[f"attach://{name}"] = value.filename or "", await value.read()
            else:
                fields[name] = value
    # A file is a field of its own, unless another field refers to it, as `media` does.
    others = " ".join(map(str, fields.values()))
    fields |= {key.removeprefix("attach://"): key for key in uploads if f'"{key}"' not in others}
    return fields, uploads


def _refusal(refusal: Refusal) -> Response:
    parameters = wire.present(
        retry_after=refusal.retry_after_s, migrate_to_chat_id=refusal.migrate_to_chat_id
    )
    body = wire.present(
        ok=False,
        error_code=refusal.code,
        description=refusal.description,
        parameters=parameters or None,
    )
    return _json(refusal.code, body)


def _json(status: int, body: wire.Json) -> Response:
    return Response(msgspec.json.encode(body), status, media_type="application/json")
