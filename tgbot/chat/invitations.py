"""/notify, accepting and stopping invitations, and a table that is full."""

from dataclasses import replace

from tgbot.chat import lobbies
from tgbot.chat.exchange import Exchange
from tgbot.requests import Membership, Tap, Toast
from tgbot.screens import invitations, lobby
from tgbot.screens.callbacks import Kind, unpack
from tgbot.screens.message import Message
from tgbot.screens.names import labels
from tgbot.screens.replies import Reply
from tgbot.service.groups.group import Group
from tgbot.service.groups.subscriptions import Notify, StopInvitations
from tgbot.service.match.open_match import OpenMatch
from tgbot.service.match.seats import Seated, has_seat_for
from tgbot.service.match.waiting import NextGame
from tgbot.service.refusals import Refused, Why

# The payload of the link that opens the private chat.
INVITE_ME = "invite"


async def notify(x: Exchange, group: Group) -> None:
    subscribed, profile = await x.do(Notify()), await x.session.profile()
    name = labels({1: x.person.name if x.person else ""}, x.t)[1]
    if subscribed:
        _require_known_member(x, group.chat_id)
        x.send(invitations.subscribed(name, None if profile.reachable else _link(x), x.t))
    else:
        x.send(invitations.unsubscribed(name, x.t))


async def stop(x: Exchange, command: StopInvitations) -> None:
    await x.do(command)
    x.reply(Reply.INVITATIONS_STOPPED)


async def next_game(x: Exchange, table: OpenMatch, command: NextGame) -> None:
    outcome = await x.do(command)
    if isinstance(outcome, Seated):
        lobbies.tell_seating(x, outcome)
        return
    _require_known_member(x, table.venue.chat_id)
    if outcome.reachable:
        x.toast = Toast(Reply.IN_LINE.say(x.t, number=outcome.number), alert=True)
    else:
        x.toast = Toast(url=_link(x))


def require_invitation(x: Exchange, table: OpenMatch) -> None:
    """For a way to a seat that is pressed in private, perhaps long after it was sent."""
    if x.user_id not in table.lobby.invited:
        raise Refused(Why.NOT_INVITED)
    lobbies.require_member(x, table)


def is_full_for_asker(x: Exchange, table: OpenMatch) -> bool:
    """Nobody is to be told to /join a table that would then refuse them."""
    if not x.place or not table.open or x.place.chat_id != table.venue.chat_id:
        return False
    return not (table.roster.place_of(x.user_id) or has_seat_for(table, x.user_id))


def tell_full(x: Exchange, table: OpenMatch) -> None:
    """A tap in the group gets a toast. Otherwise the answer is a message, with Next game."""
    has_topics = not x.place.topics_off if x.place else table.venue.topic is not None
    callback = unpack(x.request.data) if isinstance(x.request, Tap) else None
    on_lobby = callback is not None and callback.kind is Kind.LOBBY
    gets_button = not x.is_tap or (on_lobby and not x.place)
    has_button = gets_button or (on_lobby and table.in_lobby)
    text = invitations.table_full(
        x.screens(table), x.t, has_button=has_button, has_topics=has_topics
    )
    if gets_button:
        x.send(Message(text, [[lobby.next_game_button(replace(x.scene(table), t=x.t))]]))
    else:
        x.answer(text)


def _require_known_member(x: Exchange, chat_id: int) -> None:
    """The courier sends no invitation unless Telegram confirms this, so none is promised."""
    if x.membership(chat_id) in (Membership.HIDDEN, Membership.LEFT):
        raise Refused(Why.MEMBERS_HIDDEN)


def _link(x: Exchange) -> str:
    return f"{x.bot_link}?start={INVITE_ME}"
