"""Private invitations to a match. Each is one message, which follows the lobby until it lapses.

Whether its reader is still in the group is something that only Telegram knows. The courier asks
that just before it sends one. If Telegram will not say, none is sent, and the lobby says so.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from engine.pacing import HOUR_MS
from tgbot.service import marks
from tgbot.service.commands import MatchCommand
from tgbot.service.groups.group import Group
from tgbot.service.match import seats
from tgbot.service.match.lobby import Cause, Invitee
from tgbot.service.match.open_match import OpenMatch
from tgbot.service.people.profile import Profile
from tgbot.service.session import Session
from tgbot.store.boxes import Box, Priority

# However many lobbies a group opens, its subscribers are rung once in this time.
RING_EVERY_MS = HOUR_MS


@dataclass(frozen=True)
class NoteUnsent(MatchCommand[None]):
    """The courier has dropped this person's invitation."""

    user_id: int

    async def run_at(self, session: Session, table: OpenMatch) -> None:
        # The other causes have been reported by now: a leaver is no longer invited, and somebody
        # who has blocked the bot is not reachable.
        invitee = table.lobby.invited.get(self.user_id)
        profile = await session.unit.get(Profile, self.user_id)
        if invitee and profile and profile.reachable:
            invitee.unconfirmed = True


def try_again(table: OpenMatch) -> None:
    """The bot's rights in the group have changed, so Telegram may now say who is in it."""
    for invitee in table.lobby.invited.values():
        if invitee.unconfirmed:
            invitee.unconfirmed, invitee.told = False, None


async def invite_all(
    session: Session,
    table: OpenMatch,
    group: Group,
    user_ids: Iterable[int] = (),
    cause: Cause = Cause.NOTIFY,
) -> None:
    """To a new lobby: these people, and then the group's subscribers."""
    rings = session.now_ms >= group.announced_ms + RING_EVERY_MS
    if rings and group.subscribers:
        group.announced_ms = session.now_ms
    news = Cause.NIGHT if cause is Cause.NIGHT else Cause.NOTIFY
    wanted = {user_id: Invitee(news, rings) for user_id in group.subscribers}
    for user_id, invitee in (wanted | {each: Invitee(cause) for each in user_ids}).items():
        profile = await session.unit.get(Profile, user_id)
        if profile and group.id not in profile.muted_ids and user_id not in table.lobby.invited:
            invite(table, profile, invitee)


def invite(table: OpenMatch, profile: Profile, invitee: Invitee) -> bool:
    """False for somebody who cannot be written to, or who has had a seat here."""
    roster, user_id = table.roster, profile.user_id
    if not profile.reachable or roster.player_of(user_id) or roster.is_barred(user_id):
        return False
    table.lobby.invited[user_id] = invitee
    if table.id not in profile.match_ids:
        profile.match_ids.append(table.id)
    return True


async def withdraw(
    session: Session, table: OpenMatch, user_id: int, *, stopped: bool = False
) -> None:
    if table.lobby.invited.pop(user_id, None):
        await _mark(session, table, user_id, stopped=stopped)
        await seats.unlink(session, table.id, user_id)


async def withdraw_lapsed(session: Session, table: OpenMatch) -> None:
    """An invitation ends with the lobby, unless it keeps a seat in the game that has started."""
    lobby = table.lobby
    for user_id, invitee in list(lobby.invited.items()):
        if (until_ms := lobby.kept_until_ms(invitee)) and until_ms <= session.now_ms:
            invitee.kept_ms = None
        if not (table.in_lobby or (table.playing and invitee.kept_ms)):
            await withdraw(session, table, user_id)


async def send(session: Session, table: OpenMatch) -> None:
    """Mark the chats whose invitations are new or changed, and wake when a kept seat lapses."""
    match, lobby = table.match, table.lobby
    for user_id, invitee in lobby.invited.items():
        terms = lobby.terms(invitee)
        if terms != invitee.told and not invitee.unconfirmed:
            invitee.told = terms
            await _mark(session, table, user_id)
        if until_ms := terms.kept_until_ms:
            match.wake_ms = min(match.wake_ms or until_ms, until_ms)


async def _mark(session: Session, table: OpenMatch, user_id: int, *, stopped: bool = False) -> None:
    profile = await session.unit.get(Profile, user_id)
    if profile and profile.reachable:
        body = marks.Invitation(profile.language, profile.hours, stopped)
        priority = Priority.ANSWER if user_id == session.asker.user_id else Priority.BACKGROUND
        box = Box.of_user(user_id)
        session.unit.file(box, table.id, body, priority, key=marks.INVITATION, lasting=True)
