"""One attempt at one request: the documents it opens, and the way back to whoever asked."""

import secrets
from dataclasses import dataclass, field

from engine.pacing import DAY_MS
from tgbot.screens.game import Catalogue
from tgbot.screens.language import Translator, translator
from tgbot.screens.message import Message, plain
from tgbot.screens.replies import Reply
from tgbot.service import deadlines
from tgbot.service.play import Play
from tgbot.service.requests import Command, NoFile, Spoken, Tap, Toast
from tgbot.store.documents import Alias, Group, Match, Profile
from tgbot.store.formats import NewerFormat
from tgbot.store.posts import Box, Post
from tgbot.store.unit import Unit

IDLE_MS = 400 * DAY_MS
LONGEST_TOAST = 200
# A toast shows for a moment. More than this is read in a box that waits for a tap.
LONGEST_GLANCE = 110


class Refused(Exception):
    """Raised before anything is changed. It becomes a toast or a message."""

    def __init__(self, reply: Reply, **values: object) -> None:
        super().__init__(reply.name)
        self.reply = reply
        self.values = values


class NeedsAdmins(Exception):
    def __init__(self, chat_id: int) -> None:
        self.chat_id = chat_id


class NeedsFile(Exception):
    def __init__(self, file_id: str) -> None:
        self.file_id = file_id


class Unsettled(Exception):
    """A fault in the code keeps this match's deadlines from being settled."""

    def __init__(self, match_id: str) -> None:
        super().__init__(match_id)
        self.match_id = match_id


@dataclass
class Known:
    """What earlier attempts at this request have found out."""

    admins: dict[int, frozenset[int]] = field(default_factory=dict)
    files: dict[str, bytes | NoFile] = field(default_factory=dict)
    unsettled: set[str] = field(default_factory=set)


def new_id() -> str:
    return secrets.token_urlsafe(6)


class Desk:
    def __init__(
        self, unit: Unit, catalogue: Catalogue, bot_link: str, request: Spoken | None, known: Known
    ) -> None:
        self.unit = unit
        self.now_ms = unit.now_ms
        self.catalogue = catalogue
        self.bot_link = bot_link
        self.request = request
        self.person = request.person if request else None
        self.place = request.place if request else None
        self.t = translator(self.person.language if self.person else "en")
        # Where answers go: the router sets it for a group.
        self.box = Box.of_user(self.person.user_id) if self.person and not self.place else None
        # Set for a tap in a group, whose toast and whose messages differ in language.
        self.group_language: str | None = None
        self.toast = Toast()
        self.plays: dict[str, Play] = {}
        self._known = known
        self._menu_id = request.message_id if isinstance(request, Tap) else None

    @property
    def user_id(self) -> int | None:
        return self.person.user_id if self.person else None

    @property
    def chat_t(self) -> Translator:
        """For what everybody in the chat will read."""
        return translator(self.group_language) if self.group_language else self.t

    @property
    def anonymous_admin(self) -> bool:
        return isinstance(self.request, Command) and self.request.anonymous_admin

    def is_admin(self, chat_id: int) -> bool:
        if self.person is None:
            return self.anonymous_admin
        if chat_id not in self._known.admins:
            raise NeedsAdmins(chat_id)
        return self.person.user_id in self._known.admins[chat_id]

    def file(self, file_id: str) -> bytes | NoFile:
        if file_id not in self._known.files:
            raise NeedsFile(file_id)
        return self._known.files[file_id]

    def idle_until_ms(self) -> int:
        """In whole days, so that being used does not rewrite a document each time."""
        return self.now_ms - self.now_ms % DAY_MS + DAY_MS + IDLE_MS

    async def profile(self) -> Profile:
        """The asker's, made if need be."""
        person = self.person
        if person is None:
            raise Refused(Reply.NAMELESS)
        profile = await self.unit.get(Profile, person.user_id)
        if profile is None:
            profile = Profile(
                id=str(person.user_id), full_name=person.name, language=person.language
            )
            self.unit.add(profile)
        profile.wake_ms = self.idle_until_ms()
        return profile

    async def group_at(self, chat_id: int) -> Group | None:
        alias = await self.unit.get(Alias, chat_id)
        return await self.unit.get(Group, alias.group_id) if alias else None

    async def play(self, match_id: str) -> Play | None:
        """A match, with all that came due before this request already settled."""
        if match_id not in self.plays:
            match = await self.unit.get(Match, match_id)
            if match is None:
                return None
            play = self.open(match)
            await deadlines.credit_outages(play)
            try:
                if play.playing and match_id not in self._known.unsettled:
                    deadlines.settle(play)
            except Exception as error:
                raise Unsettled(match_id) from error
        play = self.plays[match_id]
        return None if play.discarded else play

    def open(self, match: Match) -> Play:
        if match.game not in self.catalogue:
            raise NewerFormat(f"this release has no game called {match.game}")
        play = self.plays[match.id] = Play(self.unit, match, self.catalogue[match.game])
        if self.user_id and not self.place:
            play.looking = match.player_of(self.user_id)
        if self.bot_link and match.bot_link != self.bot_link:
            # Another bot serves this data now, and has shown no chat anything of this match.
            match.bot_link, match.shown = self.bot_link, {}
        return play

    async def plays_in(self, group: Group) -> list[Play]:
        """The open matches of a group, in every topic."""
        plays = [await self.play(room.match_id) for room in group.rooms]
        group.rooms = [room for room, play in zip(group.rooms, plays, strict=True) if play]
        return [play for play in plays if play and play.open]

    async def plays_here(self, group: Group, topic: int | None) -> list[Play]:
        plays = [await self.play(room.match_id) for room in group.rooms if room.topic == topic]
        return [play for play in plays if play and play.open]

    async def plays_of(self, profile: Profile) -> list[Play]:
        """Every stored match that names this person."""
        plays = [await self.play(match_id) for match_id in profile.match_ids]
        return [play for play in plays if play and play.match.player_of(profile.user_id)]

    def reply(self, reply: Reply, **values: object) -> None:
        self.answer(reply.say(self.t, **values))

    def answer(self, text: str) -> None:
        """A toast for a tap, and a message for anything else."""
        if isinstance(self.request, Tap):
            text = plain(text)
            if len(text) > LONGEST_TOAST:
                text = text[: LONGEST_TOAST - 1] + "…"
            self.toast = Toast(text, alert=len(text) > LONGEST_GLANCE)
        else:
            self.send(Message(text))

    def acknowledge(self, reply: Reply) -> None:
        """A toast for a tap. A command needs none where its effect shows in the chat."""
        if isinstance(self.request, Tap):
            self.reply(reply)

    def send(self, message: Message) -> None:
        if self.box:
            self.unit.post(self.box, Post(message, topic=self.place.topic if self.place else None))

    def show(self, message: Message, *, last: bool = False) -> None:
        """Put the first message in the place of the menu that was tapped, or else send it."""
        tapped, self._menu_id = self._menu_id, None
        if self.box:
            topic = self.place.topic if self.place else None
            post = Post(message, topic=topic, replaces=tapped, last=last)
            self.unit.post(self.box, post, f"menu{tapped}" if tapped else "")
