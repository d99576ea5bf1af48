"""The updates that the bot has yet to acknowledge, and their delivery by polling."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count, islice

import msgspec

from tgbot.playground.telegram import errors, wire
from tgbot.playground.telegram.errors import Refusal, RefusedError
from tgbot.playground.telegram.model import Chat, Message, User
from tgbot.playground.telegram.world import World

PRESS_LIFETIME_MS = 150_000
LIFETIME_MS = 24 * 3_600_000
HASTY_POLL_MS = 500


@dataclass(eq=False, slots=True)
class Update:
    queue: tuple[str, int]
    """Order is kept within a queue, and nowhere else."""
    expires_ms: int
    deliveries_left: int
    id: int = 0
    body: bytes = b""
    handed_out: bool = False
    responded: bool = False
    done: asyncio.Event = field(default_factory=asyncio.Event)


class Updates:
    def __init__(self, world: World) -> None:
        self.pending: dict[int, Update] = {}
        self.allowed: tuple[str, ...] = ()
        """The kinds that the bot asked for. Empty means all."""
        self.forward: Callable[[Update], None] | None = None
        """The webhook's intake, while there is one."""
        self.patience_s = 30.0
        self._world = world
        self._held_back = 0
        self._ids = count(2_000_000)
        self._poll: asyncio.Future[Refusal | None] | None = None
        self._last_offset: int | None = None
        self._last_poll_ms = 0

    def __len__(self) -> int:
        return len(self.pending) + self._held_back

    def emit(self, kind: str, queue: tuple[str, int], content: wire.Json) -> Update | None:
        if self.allowed and kind not in self.allowed:
            return None
        faults = self._world.faults
        lifetime_ms = PRESS_LIFETIME_MS if kind == "callback_query" else LIFETIME_MS
        update = Update(queue, self._world.now_ms + lifetime_ms, 2 if faults.deliver_twice else 1)
        self._held_back += 1
        if faults.update_delay_s:
            loop = asyncio.get_running_loop()
            loop.call_later(faults.update_delay_s(), self._release, update, kind, content)
        else:
            self._release(update, kind, content)
        return update

    def emit_message(self, message: Message, kind: str = "message") -> Update | None:
        self.introduce(message.sender)
        content = wire.message(message, self._world.users)
        return self.emit(kind, ("messages", message.chat.id), content)

    def emit_bot_status(self, chat: Chat, by: User, before: wire.Json) -> Update | None:
        self.introduce(by)
        change: wire.Json = {
            "chat": wire.chat(chat),
            "from": wire.user(by),
            "date": self._world.now_ms // 1000,
            "old_chat_member": before,
            "new_chat_member": wire.bot_member(self._world.bot, chat),
        }
        return self.emit("my_chat_member", ("status", chat.id), change)

    def introduce(self, user: User) -> None:
        """A bot knows only of the users that it has been shown."""
        if private := self._world.chats.get(user.id):
            private.known_to_bot = True

    async def acknowledged(self, *updates: Update | None) -> None:
        try:
            async with asyncio.timeout(self.patience_s):
                for update in updates:
                    if update:
                        await update.done.wait()
        except TimeoutError:
            raise TimeoutError(f"The bot took no update for {self.patience_s} s") from None

    def acknowledge(self, update: Update) -> None:
        update.handed_out = False
        update.deliveries_left -= 1
        if not update.deliveries_left:
            self.drop(update)

    def drop(self, update: Update) -> None:
        self.pending.pop(update.id, None)
        update.done.set()
        self._world.touch()

    async def poll(self, offset: int, limit: int, timeout_s: float) -> list[msgspec.Raw]:
        if self.forward:
            raise RefusedError(errors.WEBHOOK_ACTIVE)
        self.end_poll(errors.OTHER_POLLER)
        # A bot that asks again at once, having confirmed nothing, is held to the oldest update.
        if offset == self._last_offset and self._world.now_ms < self._last_poll_ms + HASTY_POLL_MS:
            limit = 1
        self._last_offset, self._last_poll_ms = offset, self._world.now_ms
        for update in list(self.pending.values()):
            if update.expires_ms < self._world.now_ms:
                self.drop(update)
            elif update.id < offset and update.handed_out:
                self.acknowledge(update)
        if not self.pending and timeout_s > 0:
            self._poll = asyncio.get_running_loop().create_future()
            with suppress(TimeoutError):
                if refusal := await asyncio.wait_for(self._poll, timeout_s):
                    raise RefusedError(refusal)
        batch = list(islice(self.pending.values(), min(max(limit, 1), 100)))
        for update in batch:
            update.handed_out = True
        return [msgspec.Raw(update.body) for update in batch]

    def end_poll(self, refusal: Refusal | None = None) -> None:
        if self._poll and not self._poll.done():
            self._poll.set_result(refusal)

    def _release(self, update: Update, kind: str, content: wire.Json) -> None:
        self._held_back -= 1
        update.id = next(self._ids)
        update.body = msgspec.json.encode({"update_id": update.id, kind: content})
        self.pending[update.id] = update
        if self.forward:
            self.forward(update)
        self.end_poll()
