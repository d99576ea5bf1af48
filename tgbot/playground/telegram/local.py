"""The local Telegram, put together."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Self, TypeVar

from starlette.applications import Starlette
from starlette.types import ASGIApp

from tgbot.playground.telegram.api import BotApi
from tgbot.playground.telegram.file_store import FileStore
from tgbot.playground.telegram.flood import FloodLimits
from tgbot.playground.telegram.group import Group, GroupKind
from tgbot.playground.telegram.log import Call
from tgbot.playground.telegram.messaging import Messaging
from tgbot.playground.telegram.model import Chat, User
from tgbot.playground.telegram.person import Person
from tgbot.playground.telegram.profile import Profile
from tgbot.playground.telegram.schema import BotCommand
from tgbot.playground.telegram.server import Server
from tgbot.playground.telegram.updates import Updates
from tgbot.playground.telegram.world import World

T = TypeVar("T")

FIRST_USER_ID = 5_000_000_000


class LocalTelegram:
    """Telegram for one bot. Its dates, flood limits, expiries and retries follow `now_ms`."""

    url: str
    """Where it listens, once it does. A bot's base URL is this plus `/bot`."""

    def __init__(
        self,
        token: str,
        now_ms: Callable[[], Awaitable[int]],
        *,
        flood_limits: bool = True,
        patience_s: float = 30,
    ) -> None:
        """`patience_s` is how many real seconds an action waits for the bot before it raises."""
        self.token = token
        self.bot = User(int(token.partition(":")[0]), "yesnope", "yesnope_bot", is_bot=True)
        self._world = world = World(self.bot, now_ms)
        self._updates = Updates(world)
        self._updates.patience_s = patience_s
        messaging = Messaging(world, FloodLimits() if flood_limits else None)
        self._api = BotApi(world, self._updates, messaging)
        self._server = Server(token, world, self._api)
        self.routes = self._server.routes
        self.now_ms = world.read_clock
        self.log = world.log
        self.faults = world.faults
        self.chats = world.chats
        self.files = world.files
        self.effects = world.effects
        """The emoji of each message effect by its id. One that a test takes out is refused."""

    @asynccontextmanager
    async def serve(
        self, port: int = 0, *, host: str = "127.0.0.1", app: ASGIApp | None = None
    ) -> AsyncIterator[Self]:
        """Listen, by default on a free port. An `app` of the caller's must include `routes`."""
        app = app or Starlette(routes=self.routes)
        async with self._server.listening(app, host, port) as bound_port:
            self.url = (
                f"http://[{host}]:{bound_port}" if ":" in host else f"http://{host}:{bound_port}"
            )
            yield self

    def user(
        self,
        name: str,
        *,
        username: str | None = None,
        language_code: str | None = "en",
        last_name: str | None = None,
    ) -> Person:
        """Somebody who has never written to the bot."""
        person = Person(self._world, self._updates, FIRST_USER_ID + next(self._world.serial), name)
        person.username, person.language_code, person.last_name = username, language_code, last_name
        self._world.users[person.id] = person
        self.chats[person.id] = person.chat
        return person

    def group(
        self,
        title: str,
        owner: Person,
        *members: Person,
        kind: GroupKind = "supergroup",
        forum: bool = False,
    ) -> Group:
        """A group that the bot is not yet in."""
        group = Group(self._world, self._updates, kind, title, owner)
        group.forum = forum
        for member in members:
            group.members.setdefault(member, "member")
        return group

    def self_host(self, *, local: bool = False, shared_folder: Path | None = None) -> None:
        """Give files as a self-hosted Bot API server does, with or without its `--local`."""
        self._world.file_store = FileStore(served=False, local=local, shared_folder=shared_folder)

    def replace_bot(self, token: str, username: str) -> None:
        """From now on serve another bot, which is in no group and to which nobody has written.

        Supergroups keep their messages. In all other chats, each bot has message ids of its own.
        """
        world = self._world
        self.token = self._server.token = token
        self.bot = world.bot = User(int(token.partition(":")[0]), "yesnope", username, is_bot=True)
        world.users[self.bot.id] = self.bot
        self._api.remove_webhook()
        world.forget_bot()

    def menu(self, user: User, chat: Chat) -> tuple[BotCommand, ...]:
        """The commands that this user's app offers in this chat."""
        scopes = ["all_private_chats" if chat.kind == "private" else "all_group_chats", "default"]
        if chat.members.get(user) in ("creator", "administrator"):
            scopes.insert(0, "all_chat_administrators")
        for scope in scopes:
            for language in ((user.language_code or "")[:2], ""):
                if commands := self.profile.commands.get((scope, language)):
                    return commands
        return ()

    @property
    def profile(self) -> Profile:
        return self._world.profile

    @property
    def calls(self) -> list[Call]:
        return [entry for entry in self.log if isinstance(entry, Call)]

    @property
    def refused(self) -> list[Call]:
        """The calls that broke one of Telegram's rules. Injected faults are not among them."""
        return [call for call in self.calls if call.error and not call.injected]

    @property
    def undelivered(self) -> int:
        """How many updates the bot has yet to acknowledge."""
        return len(self._updates)

    @property
    def webhook_url(self) -> str | None:
        return self._api.webhook.settings.url if self._api.webhook else None

    @property
    def revision(self) -> int:
        """A number that grows with every change."""
        return self._world.revision

    def touch(self) -> None:
        """Count something outside Telegram as a change, and wake whoever waits for one."""
        self._world.touch()

    async def changed(self, since: int) -> int:
        """Wait for a revision after this one, and return it."""
        return await self._world.changed(since)

    async def until(self, find: Callable[[], T | None], timeout_s: float | None = 10) -> T:
        """Ask `find` after each change, and return the first true value that it gives."""
        async with asyncio.timeout(timeout_s):
            while not (found := find()):
                await self.changed(self.revision)
        return found
