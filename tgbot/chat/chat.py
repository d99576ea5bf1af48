"""The door for requests from Telegram."""

from tgbot.chat import people, routing
from tgbot.chat.entries import Post
from tgbot.chat.exchange import Exchange, Fetched, Identity, NeedsFile, NeedsMembership
from tgbot.chat.refusals import refuse
from tgbot.requests import (
    Blocked,
    BotStanding,
    Command,
    Handled,
    LeftGroup,
    Lookups,
    Migrated,
    Person,
    Request,
    Spoken,
    Toast,
)
from tgbot.screens.language import translator
from tgbot.screens.message import Message
from tgbot.screens.replies import Reply
from tgbot.service.askers import NOBODY, Asker, Medium
from tgbot.service.commands import Command as ServiceCommand
from tgbot.service.groups.standing import ChangeStanding, Migrate, RemoveMember
from tgbot.service.people.presence import SetBlocked
from tgbot.service.people.profile import Profile
from tgbot.service.refusals import Refused
from tgbot.service.service import Service
from tgbot.service.session import Session
from tgbot.store import keys
from tgbot.store.boxes import Box, Priority
from tgbot.store.writes import Dedupe


class Chat:
    def __init__(self, service: Service, identity: Identity, lookups: Lookups) -> None:
        self._service = service
        self._identity = identity
        self._lookups = lookups

    async def handle(self, request: Request, dedupe: Dedupe | None = None) -> Handled | None:
        """Returns when all is stored. None for a repeat."""
        about = routing.first_document(request, self._service.seems_seated)
        if isinstance(request, Spoken):
            return await self._converse(request, about, dedupe)

        async def work(session: Session) -> Handled:
            await _command_for(request).run(session)
            return Handled(Toast())

        return await self._service.transact(work, NOBODY, about, dedupe)

    async def apologise(self, person: Person, reply: Reply, dedupe: Dedupe | None = None) -> None:
        """Tell somebody in private why a message of theirs was not acted on."""

        async def work(session: Session) -> None:
            profile = await session.unit.get(Profile, person.user_id)
            if profile and profile.reachable:
                post = Post(Message(reply.say(translator(profile.language))))
                box = Box.of_user(person.user_id)
                session.unit.file(box, keys.REPLIES, post, Priority.ANSWER, key=post.key)

        await self._service.transact(work, NOBODY, f"{Profile.kind}:{person.user_id}", dedupe)

    async def _converse(self, request: Spoken, about: str, dedupe: Dedupe | None) -> Handled | None:
        fetched = Fetched()
        anonymous_admin = isinstance(request, Command) and request.anonymous_admin
        asker = Asker(Medium.CHAT, request.person, request.place, anonymous_admin)

        async def work(session: Session) -> Handled:
            exchange = Exchange(session, request, self._identity, fetched)
            try:
                await routing.route(exchange)
            except Refused as refused:
                # All that counts of a refused request is that its sender was here.
                session.undo()
                exchange = Exchange(session, request, self._identity, fetched)
                await routing.receive(exchange)
                await refuse(exchange, refused)
            await people.uncover_sprint(exchange)
            moved = (table for table in session.tables.values() if table.happened.moved)
            return Handled(exchange.toast, next((table.match.game for table in moved), None))

        while True:
            try:
                return await self._service.transact(work, asker, about, dedupe)
            except NeedsFile as need:
                fetched.files[need.file_id] = await self._lookups.file(need.file_id)
            except NeedsMembership as need:
                found = await self._lookups.membership(need.chat_id, asker.user_id or 0)
                fetched.memberships[need.chat_id] = found


def _command_for(request: BotStanding | Blocked | Migrated | LeftGroup) -> ServiceCommand[None]:
    match request:
        case BotStanding():
            return ChangeStanding(request)
        case Blocked():
            return SetBlocked(request.user_id, request.blocked)
        case Migrated():
            return Migrate(request.old_chat_id, request.new_chat_id)
        case LeftGroup():
            return RemoveMember(
                request.place.chat_id, request.user_id, keeps_seats=not request.announced
            )
