"""Puts a bot process together, and runs it."""

import asyncio
import gc
import logging
import os
import signal
import socket
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, closing, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from urllib.parse import unquote, urlsplit

import uvicorn
from redis import RedisError
from starlette.applications import Starlette

from tgbot.catalogue import catalogue, draw_picture, rules_of
from tgbot.chat.chat import Chat
from tgbot.chat.exchange import Identity
from tgbot.chat.projector.projector import Projector
from tgbot.chat.scenes import scene_of
from tgbot.errors import SetupError
from tgbot.inbound.intake import Intake
from tgbot.inbound.polling import Poller
from tgbot.inbound.throttle import MOST_A_MINUTE, Throttle
from tgbot.inbound.webhook import make_app, webhook_route
from tgbot.launcher.doctor import warn_at_start
from tgbot.metrics import Metrics
from tgbot.miniapp.attendance import Attendance
from tgbot.miniapp.door import MOST_BYTES, Door
from tgbot.miniapp.news import News
from tgbot.miniapp.routes import page_routes
from tgbot.miniapp.visit import Services
from tgbot.outbound import presentation, registration
from tgbot.outbound.client import TIMEOUT_S, open_client
from tgbot.outbound.courier import Courier
from tgbot.outbound.delivery import Delivery
from tgbot.outbound.lookups import TelegramLookups
from tgbot.outbound.photos import Photos
from tgbot.service.askers import Owners
from tgbot.service.owners.census import RecentCensus
from tgbot.service.owners.watch import keep_watch
from tgbot.service.service import Service
from tgbot.settings import Settings
from tgbot.store.clock import Clock
from tgbot.store.connection import connect, require_reachable
from tgbot.store.health import read_health
from tgbot.store.identity import adopt
from tgbot.store.inbox import Inbox
from tgbot.store.outbox import Outbox
from tgbot.store.pages import Pages
from tgbot.store.poller import PollerLease
from tgbot.store.presented import Presented
from tgbot.store.store import Store
from tgbot.store.text_marks import TextMarks

logger = logging.getLogger(__name__)

# Python looks for garbage after every 700 new objects, which is more than once for each move.
YOUNG_OBJECTS = 20_000


@dataclass(frozen=True, kw_only=True)
class Tuning:
    """What tests and benchmarks change. No variable sets these."""

    flood_limits: bool = True
    updates_a_minute: int = MOST_A_MINUTE
    call_timeout_s: float = TIMEOUT_S
    menus: bool = True  # and the rest of the bot's profile


async def run_bot(settings: Settings, tuning: Tuning | None = None) -> None:
    """Until SIGTERM or SIGINT. Updates and calls that are under way are finished first."""

    async def serve() -> None:
        async with running_bot(settings, tuning or Tuning()):
            await asyncio.to_thread(warn_at_start, settings)
            # What start-up made lives for good, and searching it for garbage would delay taps.
            gc.freeze()
            gc.set_threshold(YOUNG_OBJECTS)
            await asyncio.Event().wait()

    serving = asyncio.create_task(serve())

    def stop() -> None:
        if not serving.cancelling():
            serving.cancel()

    for number in (signal.SIGTERM, signal.SIGINT):
        asyncio.get_running_loop().add_signal_handler(number, stop)
    with suppress(asyncio.CancelledError):
        await serving


@asynccontextmanager
async def running_bot(settings: Settings, tuning: Tuning) -> AsyncIterator[Courier]:
    """Runs a bot for the length of the block, which begins once it takes updates."""
    assert settings.redis_url is not None
    try:
        async with AsyncExitStack() as stack:
            listener = stack.enter_context(_listen(settings))
            redis = await stack.enter_async_context(connect(settings.redis_url))
            await require_reachable(redis)
            clock = Clock(redis)
            if settings.serves_real_telegram and await clock.skew_ms():
                raise SetupError(
                    "This Redis holds a playground's or a test's data, with its clock moved. "
                    "Give the real bot another REDIS_URL."
                )
            bot = await stack.enter_async_context(open_client(settings, tuning.call_timeout_s))
            me = await registration.identify(bot)
            await adopt(redis, me.id)

            games, lookups = catalogue(), TelegramLookups(bot, clock)
            metrics = Metrics(games)
            owners = Owners(settings.owner_ids, ask_about_groups=settings.new_groups == "ask")
            identity = Identity(f"https://t.me/{me.username}", games, settings.page_url)
            store = Store(redis, is_bot=True)
            service = Service(store, rules_of(games), lookups.admins, owners)
            chat = Chat(service, identity, lookups)
            throttle, marks = Throttle(tuning.updates_a_minute), TextMarks(redis, settings.token)
            intake = Intake(chat, throttle, marks, metrics, me.id, me.username or "")
            outbox = Outbox(redis, store, flood_limits=tuning.flood_limits)
            photos = Photos(outbox, partial(draw_picture, games), me.id)
            projector = Projector(service, identity, outbox, settings.token)
            courier = Courier(outbox, projector, Delivery(bot, photos, chat.handle), metrics)
            store.on_due = courier.kick_soon

            url = settings.webhook_url
            path = unquote(urlsplit(url or "").path) or "/"
            webhook = webhook_route(path, settings.secret, intake) if url else None
            census = stack.enter_context(closing(RecentCensus(store.survey)))
            app = make_app(webhook, partial(read_health, redis), census, metrics)

            pages = Pages(redis)
            attendance, news = Attendance(service, pages), News(pages)
            if page_url := settings.page_url:
                services = Services(
                    service=service,
                    pages=pages,
                    attendance=attendance,
                    news=news,
                    metrics=metrics,
                    scene_of=lambda table, player: scene_of(
                        table, player, games[table.match.game], identity.bot_link
                    ),
                    admits=Throttle(tuning.updates_a_minute).admits,
                )
                app.routes.extend(page_routes(page_url, Door(services, settings.token)))

            await clock.beat(save=True)
            group = await stack.enter_async_context(asyncio.TaskGroup())
            poller = None if url else Poller(bot, PollerLease(redis), Inbox(redis, me.id), intake)
            hooked = asyncio.Event()
            in_touch = (lambda: poller.in_touch) if poller else hooked.is_set
            loops = [_heartbeat(clock, in_touch), courier.run()]
            loops.append(keep_watch(redis, service, owners.user_ids))
            # Even a bot with no page closes those that were left open before APP_URL was unset.
            loops += [attendance.run(), news.run()] if page_url else [attendance.run()]
            if poller:
                loops.append(poller.run())
            for loop in loops:
                stack.callback(group.create_task(loop).cancel)
            await stack.enter_async_context(_serving(app, listener))
            if url:
                await registration.set_webhook(bot, url, settings.secret)
                hooked.set()
                keeping = registration.keep_webhook(bot, url, settings.secret)
                stack.callback(group.create_task(keeping).cancel)
            if tuning.menus:
                presenting = presentation.present(bot, me.id, games, Presented(redis, me.id))
                stack.callback(group.create_task(presenting).cancel)
            logger.info("@%s is up, %s.", me.username, "on its webhook" if url else "polling")
            yield courier
    except BaseExceptionGroup as errors:
        # Task groups wrap what is raised inside them, and callers know the plain exceptions.
        first: BaseException = errors
        while isinstance(first, BaseExceptionGroup):
            first = first.exceptions[0]
        raise first from None


async def _heartbeat(clock: Clock, in_touch: Callable[[], bool]) -> None:
    """A laptop that has lost its network is as down as one that is off."""
    while True:
        await asyncio.sleep(1)
        if in_touch():
            with suppress(RedisError, OSError):
                await clock.beat()


def _listen(settings: Settings) -> socket.socket:
    family = socket.AF_INET6 if ":" in settings.host else socket.AF_INET
    try:
        return socket.create_server((settings.host, settings.port), family=family, backlog=1024)
    except OSError as error:
        reason = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such address"
        raise SetupError(
            f"Cannot listen on {settings.host}:{settings.port} ({reason}). "
            "Stop whatever uses that port, or set another PORT or HOST."
        ) from None


class _Server(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Signals are for `run_bot`, which has more to stop than the server."""
        yield


@asynccontextmanager
async def _serving(app: Starlette, listener: socket.socket) -> AsyncIterator[None]:
    config = uvicorn.Config(
        app,
        log_config=None,
        access_log=False,
        lifespan="off",
        ws="websockets-sansio",
        ws_max_size=MOST_BYTES,
        # A page pings by itself, and its views are too small to be worth compressing.
        ws_ping_interval=None,
        ws_per_message_deflate=False,
        proxy_headers=False,
        server_header=False,
        timeout_keep_alive=75,
        timeout_graceful_shutdown=5,
    )
    server = _Server(config)
    serving = asyncio.create_task(server.serve([listener]))
    try:
        yield
    finally:
        server.should_exit = True
        await serving
