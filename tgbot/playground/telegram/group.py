"""What can happen to a group. An action is its owner's unless somebody else is named.

Each returns once the bot has acknowledged its updates; with `wait=False`, once they are queued.
"""

from functools import partial
from typing import Literal

from tgbot.playground.telegram import wire
from tgbot.playground.telegram.model import Chat, Message, Status, User
from tgbot.playground.telegram.updates import Update, Updates
from tgbot.playground.telegram.world import World

GroupKind = Literal["group", "supergroup"]


class Group(Chat):
    def __init__(
        self, world: World, updates: Updates, kind: GroupKind, title: str, owner: User
    ) -> None:
        first_id = -1_002_000_000_000 if kind == "supergroup" else -4_000_000_000
        super().__init__(first_id - next(world.serial), kind, title, members={owner: "creator"})
        self.owner = owner
        self._world = world
        self._updates = updates
        # A supergroup's first message is its creation, so no topic has the id 1.
        self.last_message_id = 1
        world.chats[self.id] = self

    async def add_bot(
        self, by: User | None = None, *, admin: bool = False, notice: bool = True, wait: bool = True
    ) -> None:
        """In a large group, or one that hides its members, there may be no `notice` of it."""
        by, bot = by or self.owner, self._world.bot
        self.known_to_bot = True
        status = await self._set_bot_status("administrator" if admin else "member", by)
        text = f"{by.name} added {bot.name}"
        fields: wire.Json = {"new_chat_members": [wire.user(bot)]}
        told = self._tell(self._notice(by, text, fields)) if notice else None
        await self._finish(wait, status, told)

    async def remove_bot(
        self, by: User | None = None, *, ban: bool = True, wait: bool = True
    ) -> None:
        by, bot = by or self.owner, self._world.bot
        status = await self._set_bot_status("kicked" if ban else "left", by)
        text = f"{bot.name} left" if by is bot else f"{by.name} removed {bot.name}"
        notice = self._notice(by, text, {"left_chat_member": wire.user(bot)})
        await self._finish(wait, status, self._updates.emit_message(notice))

    async def restrict_bot(
        self, *, muted: bool = False, photos: bool = True, tell: bool = True, wait: bool = True
    ) -> None:
        """Set the bot's rights; with no argument, restore them.

        A bot is told of its own restriction, but not of a change to everybody's (`tell=False`).
        """
        await self._world.read_clock()
        before = wire.bot_member(self._world.bot, self)
        self.bot_muted, self.photos_allowed = muted, photos
        if tell:
            await self._finish(wait, self._updates.emit_bot_status(self, self.owner, before))

    def promote(self, user: User, *, anonymous: bool = False) -> None:
        """Make an admin. An anonymous one writes as the group, but presses as themselves."""
        if user is not self.owner:
            self.members[user] = "administrator"
        if anonymous:
            self.anonymous_admins.add(user)
        else:
            self.anonymous_admins.discard(user)

    async def join(self, user: User, *, wait: bool = True) -> None:
        await self._world.read_clock()
        self.members[user] = "member"
        fields: wire.Json = {"new_chat_members": [wire.user(user)]}
        await self._finish(wait, self._tell(self._notice(user, f"{user.name} joined", fields)))

    async def leave(self, user: User, *, tell: bool = True, wait: bool = True) -> None:
        """Telegram does not always post the notice: `tell=False`."""
        await self._world.read_clock()
        self.members[user] = "left"
        if tell:
            notice = self._notice(user, f"{user.name} left", {"left_chat_member": wire.user(user)})
            await self._finish(wait, self._tell(notice))

    async def other_bot_says(self, text: str) -> Message:
        """Another bot posts, and so takes the bare commands until this one posts again."""
        world = self._world
        now_ms = await world.read_clock()
        other = self.last_bot_to_post = User(999, "Other bot", "other_bot", is_bot=True)
        return world.post(Message(world.next_message_id(self), self, other, now_ms, text))

    async def create_topic(self, name: str, topic: int | None = None, *, wait: bool = True) -> int:
        """Returns the topic's id, which is that of the message that created it."""
        await self._world.read_clock()
        topic = topic or self.last_message_id + 1
        if not self.forum or topic <= self.last_message_id:
            raise ValueError("A topic needs a forum, and an id above that of the last message.")
        self.last_message_id = topic - 1
        self.open_topics[topic] = True
        fields: wire.Json = {"forum_topic_created": {"name": name, "icon_color": 0x6FB9F0}}
        notice = self._notice(self.owner, f"Topic {name} created", fields, topic)
        await self._finish(wait, self._tell(notice))
        return topic

    async def close_topic(self, topic: int | None, *, wait: bool = True) -> None:
        """`None` is General."""
        await self._set_topic_open(topic, False, wait)

    async def reopen_topic(self, topic: int | None, *, wait: bool = True) -> None:
        await self._set_topic_open(topic, True, wait)

    async def delete_topic(self, topic: int) -> None:
        """Its messages go with it. A bot is never told."""
        await self._world.read_clock()
        del self.open_topics[topic]
        for message in self.messages:
            if message.topic == topic:
                self._world.delete(message)

    def switch_topics_off(self) -> None:
        """All messages now stand in one chat. A bot sees it only in the `chat` of later updates."""
        self.forum = False
        self.open_topics.clear()
        for message in self.messages:
            message.topic = None

    async def migrate(
        self, first: Literal["old", "new", "status", "neither"] = "old", *, wait: bool = True
    ) -> "Group":
        """Become a supergroup, which is returned.

        The bot gets a notice in the `old` chat, one in the `new`, and its `status` in the new as
        if it had been added. `first` names the one that leads. With `neither` it gets nothing,
        and learns of it from a refusal.
        """
        if self.kind != "group":
            raise ValueError("Only a basic group can migrate: make it with kind='group'.")
        await self._world.read_clock()
        new = Group(self._world, self._updates, "supergroup", self.title, self.owner)
        new.members, new.anonymous_admins = dict(self.members), set(self.anonymous_admins)
        new.bot_status, new.known_to_bot = self.bot_status, self.known_to_bot
        new.bot_muted, new.photos_allowed = self.bot_muted, self.photos_allowed
        self.migrated_to = new.id
        text = "The group became a supergroup"
        in_old = self._notice(self.owner, text, {"migrate_to_chat_id": new.id})
        in_new = new._notice(self.owner, text, {"migrate_from_chat_id": self.id})
        outside = wire.member(self._world.bot, "left")
        news = {
            "old": partial(self._tell, in_old),
            "new": partial(self._tell, in_new),
            "status": partial(self._updates.emit_bot_status, new, self.owner, outside),
        }
        if self.has_bot and first != "neither":
            for send in (news.pop(first), *news.values()):
                await self._finish(wait, send())
        return new

    async def delete(self, *, tell: bool = True, wait: bool = True) -> None:
        self.deleted = True
        if tell:
            await self._finish(wait, await self._set_bot_status("left", self.owner))

    async def _set_topic_open(self, topic: int | None, is_open: bool, wait: bool) -> None:
        await self._world.read_clock()
        self.open_topics[topic] = is_open
        change = "reopened" if is_open else "closed"
        notice = self._notice(self.owner, f"Topic {change}", {f"forum_topic_{change}": {}}, topic)
        await self._finish(wait, self._tell(notice))

    async def _set_bot_status(self, status: Status, by: User) -> Update | None:
        await self._world.read_clock()
        before = wire.bot_member(self._world.bot, self)
        self.bot_status = status
        return self._updates.emit_bot_status(self, by, before)

    def _notice(self, by: User, text: str, fields: wire.Json, topic: int | None = None) -> Message:
        world = self._world
        notice = Message(world.next_message_id(self), self, by, world.now_ms, text, silent=True)
        notice.service, notice.topic = fields, topic
        return world.post(notice)

    def _tell(self, notice: Message) -> Update | None:
        return self._updates.emit_message(notice) if self.has_bot else None

    async def _finish(self, wait: bool, *updates: Update | None) -> None:
        if wait:
            await self._updates.acknowledged(*updates)
