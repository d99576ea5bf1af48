"""One request from a chat, and the way back to whoever made it."""

from dataclasses import dataclass, field
from typing import TypeVar

from engine.pacing import MINUTE_MS, Pace
from tgbot.chat.entries import Acted, Post
from tgbot.chat.scenes import scene_of
from tgbot.requests import Membership, NoFile, Spoken, Tap, Toast
from tgbot.screens.game import AnyScreens, Catalogue
from tgbot.screens.language import Translator, translator
from tgbot.screens.message import Message, plain
from tgbot.screens.replies import Reply
from tgbot.screens.scene import Scene
from tgbot.service.commands import Command
from tgbot.service.marks import DRAWN
from tgbot.service.match.open_match import OpenMatch, Viewer
from tgbot.service.session import Session
from tgbot.store import keys
from tgbot.store.boxes import Box, Priority

T = TypeVar("T")

LONGEST_TOAST = 200
# A toast shows for a moment. More than this is read in a box that waits for a tap.
LONGEST_GLANCE = 110
# Nobody is still waiting for the reply to a command after this.
GROUP_REPLY_KEPT_MS = 10 * MINUTE_MS
PRIVATE_REPLY_KEPT_MS = 60 * MINUTE_MS


class NeedsFile(Exception):
    """The session is given up, the file is fetched, and a new session begins."""

    def __init__(self, file_id: str) -> None:
        self.file_id = file_id


class NeedsMembership(Exception):
    """Like `NeedsFile`, to ask Telegram whether the asker is in a group."""

    def __init__(self, chat_id: int) -> None:
        self.chat_id = chat_id


@dataclass
class Fetched:
    """What has been asked of Telegram for this request."""

    files: dict[str, bytes | NoFile] = field(default_factory=dict)
    memberships: dict[int, Membership] = field(default_factory=dict)  # by chat id


@dataclass(frozen=True, slots=True)
class Identity:
    """The bot that speaks, and the games that it knows."""

    bot_link: str
    catalogue: Catalogue
    # The address of the sprint's page, if the bot serves one.
    page_url: str | None = None


class Exchange:
    def __init__(
        self,
        session: Session,
        request: Spoken,
        identity: Identity,
        fetched: Fetched,
    ) -> None:
        self.session = session
        self.request = request
        self.now_ms = session.now_ms
        self.identity = identity
        self.catalogue, self.bot_link = identity.catalogue, identity.bot_link
        self.person, self.place = request.person, request.place
        self.user_id = session.asker.user_id
        self.t = translator(self.person.language if self.person else "en")
        # Where answers go. For a group it is known only once the group has been read.
        self.box = Box.of_user(self.person.user_id) if self.person and not self.place else None
        # Set for a tap in a group, whose toast and whose messages differ in language.
        self.group_language: str | None = None
        # Answers about a match are filed with it, and so keep their order among its messages.
        self.subject = keys.REPLIES
        self.toast = Toast()
        # An answer that belongs to no match has been filed for the asker's own chat.
        self.has_replied = False
        self._fetched = fetched
        self._menu_id = request.message_id if isinstance(request, Tap) else None

    @property
    def chat_t(self) -> Translator:
        """For what everybody in the chat will read."""
        return translator(self.group_language) if self.group_language else self.t

    @property
    def topic(self) -> int | None:
        return self.place.topic if self.place else None

    @property
    def is_tap(self) -> bool:
        return isinstance(self.request, Tap)

    @property
    def tapped_id(self) -> int | None:
        """The message in the private chat that holds the button which was pressed."""
        request = self.request
        return request.message_id if isinstance(request, Tap) and not self.place else None

    async def do(self, command: Command[T]) -> T:
        return await command.run(self.session)

    def screens(self, table: OpenMatch) -> AnyScreens:
        return self.catalogue[table.match.game]

    def scene(self, table: OpenMatch, viewer: Viewer = None) -> Scene:
        return scene_of(table, viewer, self.screens(table), self.bot_link)

    def file(self, file_id: str) -> bytes | NoFile:
        if file_id not in self._fetched.files:
            raise NeedsFile(file_id)
        return self._fetched.files[file_id]

    def membership(self, chat_id: int) -> Membership:
        if chat_id not in self._fetched.memberships:
            raise NeedsMembership(chat_id)
        return self._fetched.memberships[chat_id]

    def reply(self, reply: Reply, **values: object) -> None:
        self.answer(reply.say(self.t, **values))

    def answer(self, text: str) -> None:
        """A toast for a tap, and a message for anything else."""
        if self.is_tap:
            text = plain(text)
            if len(text) > LONGEST_TOAST:
                text = text[: LONGEST_TOAST - 1] + "…"
            self.toast = Toast(text, alert=len(text) > LONGEST_GLANCE)
        else:
            self.send(Message(text))

    def hint(self, table: OpenMatch, text: str) -> None:
        """Say why a game did not take a move. Against the clock, that must not bury its prompt."""
        if self.is_tap or not (self.box and table.policies.one_clock and table.playing):
            self.answer(text)
            return
        post = Post(Message(text), expires_ms=self.now_ms + PRIVATE_REPLY_KEPT_MS, is_hint=True)
        self.session.unit.file(self.box, table.id, post, Priority.LIVE, key=post.key)

    def acknowledge(self, reply: Reply) -> None:
        """A toast for a tap. A command needs none where its effect shows in the chat."""
        if self.is_tap:
            self.reply(reply)

    def send(self, message: Message) -> None:
        kept_ms = GROUP_REPLY_KEPT_MS if self.place else PRIVATE_REPLY_KEPT_MS
        self.post(Post(message, self.topic, expires_ms=self.now_ms + kept_ms))

    def show(self, message: Message, *, last: bool = False, slot: str | None = None) -> None:
        """Put the first message in the place of the menu that was tapped, or else send it."""
        tapped, self._menu_id = self._menu_id, None
        if self.box and (tapped or last or slot):
            self.post(Post(message, self.topic, tapped, self.box.chat_id, slot, last=last))
        else:
            self.send(message)

    def tell_hand(self, table: OpenMatch, acted: Acted) -> None:
        """Have the asker's hand drawn. Its note may name somebody, so it is filed as drawn."""
        player = table.roster.seat_of(self.user_id)
        if player and (box := table.box(player)):
            live = table.lobby.pace is Pace.LIVE
            priority = Priority.LIVE if live else Priority.ANSWER
            self.session.unit.file(box, table.id, acted, priority, key=f"{DRAWN}acted")

    def post(self, post: Post, box: Box | None = None) -> None:
        """Into another box than the asker's, a post goes among the replies."""
        subject = keys.REPLIES if box or post.slot else self.subject
        if box := box or self.box:
            self.has_replied |= box == self.box and subject == keys.REPLIES
            self.session.unit.file(box, subject, post, Priority.ANSWER, key=post.key)
