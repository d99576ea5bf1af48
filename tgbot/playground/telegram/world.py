"""The state that the Bot API and the people share, and the log of its changes."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from copy import copy
from itertools import count

from tgbot.playground.telegram.faults import Faults
from tgbot.playground.telegram.file_store import FileStore
from tgbot.playground.telegram.log import Deleted, Edited, Entry, Posted
from tgbot.playground.telegram.model import Chat, File, FileKind, Message, Press, User
from tgbot.playground.telegram.profile import Profile

# The message effects that need no Premium, by their ids. Telegram documents none of them.
EFFECTS = {
    "5046509860389126442": "🎉",
    "5104841245755180586": "🔥",
    "5107584321108051014": "👍",
    "5104858069142078462": "👎",
    "5159385139981059251": "❤️",
    "5046589136895476101": "💩",
}


class World:
    def __init__(self, bot: User, now_ms: Callable[[], Awaitable[int]]) -> None:
        self.bot = bot
        self.users: dict[int, User] = {bot.id: bot}
        self.chats: dict[int, Chat] = {}
        self.files: dict[str, File] = {}
        self.file_store = FileStore()
        self.open_presses: dict[str, Press] = {}
        self.profile = Profile()
        self.effects = dict(EFFECTS)
        self.log: list[Entry] = []
        self.faults = Faults()
        self.serial = count(1)
        self.revision = 0
        self.now_ms = 0
        """The latest reading of the clock."""
        self._clock = now_ms
        self._read_at_s: float | None = None
        self._message_ids = count(1)
        self._changed = asyncio.Event()

    async def read_clock(self) -> int:
        """Every call and action starts with this, and then changes the world without a pause."""
        try:
            self.now_ms = await self._clock()
        except Exception:
            # The clock lives in the bot's Redis, and Telegram does not stop when that does.
            if self._read_at_s is None:
                raise
            self.now_ms += round((time.monotonic() - self._read_at_s) * 1000)
        self._read_at_s = time.monotonic()
        return self.now_ms

    def next_message_id(self, chat: Chat) -> int:
        """A supergroup numbers its own messages. All other chats share one sequence."""
        own = chat.kind == "supergroup"
        chat.last_message_id = chat.last_message_id + 1 if own else next(self._message_ids)
        return chat.last_message_id

    def forget_bot(self) -> None:
        """Drop all that belongs to one bot: its files, its profile and its private chats."""
        self.files.clear()
        self.profile = Profile()
        self._message_ids = count(1)
        for chat in self.chats.values():
            chat.bot_status, chat.known_to_bot = "left", False
            if chat.kind != "supergroup":
                chat.by_id.clear()
                chat.last_message_id = 0

    def store(
        self, kind: FileKind, content: bytes, name: str = "", size: tuple[int, int] = (0, 0)
    ) -> File:
        file = File(f"file-{next(self.serial)}", kind, content, name, *size)
        self.files[file.id] = file
        return file

    def post(self, message: Message) -> Message:
        message.chat.by_id[message.id] = message
        self.record(Posted(self.now_ms, copy(message)))
        return message

    def mark_edited(self, message: Message) -> None:
        message.edits += 1
        message.edited_ms = self.now_ms
        self.record(Edited(self.now_ms, copy(message)))

    def delete(self, message: Message) -> None:
        del message.chat.by_id[message.id]
        message.deleted = True
        self.record(Deleted(self.now_ms, message))

    def record(self, entry: Entry) -> None:
        self.log.append(entry)
        self.touch()

    def touch(self) -> None:
        self.revision += 1
        self._changed.set()
        self._changed.clear()

    async def changed(self, since: int) -> int:
        while self.revision == since:
            await self._changed.wait()
        return self.revision
