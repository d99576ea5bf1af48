"""The bot's HTTP face: the webhook, and /healthz and /metrics for the operator."""

import asyncio
import hmac
from collections.abc import Awaitable, Callable

import msgspec
from redis import RedisError
from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from tgbot.inbound.intake import Answer, Intake, TryLater
from tgbot.metrics import Metrics
from tgbot.service.owners.census import RecentCensus
from tgbot.store.health import Health

# Ten times the largest real update: a message of 4,096 escaped characters that quotes another.
MOST_BYTES = 1024 * 1024
# A Redis that is frozen never answers, and whoever checks on the bot should not wait for it.
HEALTH_TIMEOUT_S = 1.5
SECRET_HEADER = "x-telegram-bot-api-secret-token"


def webhook_route(path: str, secret: str, intake: Intake) -> Route:
    expected = secret.encode()

    async def receive(request: Request) -> Response:
        if not hmac.compare_digest(request.headers.get(SECRET_HEADER, "").encode(), expected):
            return PlainTextResponse("Wrong secret.", 403)
        body = b""
        try:
            async for chunk in request.stream():
                body += chunk
                if len(body) > MOST_BYTES:
                    # Any status but 2xx would make Telegram send it again for a day.
                    return PlainTextResponse("Ignored: over 1 MB.", headers={"connection": "close"})
            answer = await intake.take(body)
        except (TryLater, ClientDisconnect):
            return PlainTextResponse("Not stored. Send it again.", 503)
        return Response(_method(answer), media_type="application/json") if answer else Response()

    return Route(path, receive, methods=["POST"])


def make_app(
    webhook: Route | None,
    read_health: Callable[[], Awaitable[Health]],
    census: RecentCensus,
    metrics: Metrics,
) -> Starlette:
    async def report(request: Request) -> Response:
        try:
            async with asyncio.timeout(HEALTH_TIMEOUT_S):
                health = await read_health()
            if request.url.path == "/healthz":
                return PlainTextResponse("ok")
            figures = await census.get()
        except (RedisError, OSError, TimeoutError):
            return PlainTextResponse("Redis cannot be reached.", 503)
        return Response(metrics.report(health, figures), media_type="text/plain; version=0.0.4")

    routes = [Route("/healthz", report), Route("/metrics", report)]
    return Starlette(routes=[webhook, *routes] if webhook else routes)


def _method(answer: Answer) -> bytes:
    """Telegram carries out a call that stands in the response, which spares a round trip."""
    toast = answer.toast
    fields = {"text": toast.text, "url": toast.url, "show_alert": toast.alert}
    return msgspec.json.encode(
        {"method": "answerCallbackQuery", "callback_query_id": answer.query_id}
        | {name: value for name, value in fields.items() if value}
    )
