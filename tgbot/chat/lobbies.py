"""Opening a lobby and taking a seat, as a chat sees them."""

from tgbot.chat.exchange import Exchange
from tgbot.requests import Membership, Toast
from tgbot.screens import guide
from tgbot.screens.replies import Reply
from tgbot.service.match.open_match import OpenMatch
from tgbot.service.match.opening import OpenLobby, PlayAgain
from tgbot.service.match.seats import Seated, Seating
from tgbot.service.refusals import Refused, Why

# The payload of the link that opens the private chat. It grants nothing.
JOIN = "join"


async def open_lobby(x: Exchange, command: OpenLobby) -> None:
    if seated := await x.do(command):
        tell_seating(x, seated)


async def play_again(x: Exchange, command: PlayAgain) -> None:
    rematched = await x.do(command)
    if x.place is None:
        require_member(x, x.session.tables[rematched.seated.match_id])
    tell_seating(x, rematched.seated)
    if rematched.opened and x.place is None:
        x.reply(Reply.LOBBY_OPENED)


def require_member(x: Exchange, table: OpenMatch) -> None:
    """A button in private outlasts its reader's time in the group."""
    if x.membership(table.venue.chat_id) is Membership.LEFT:
        raise Refused(Why.NOT_IN_GROUP)


def tell_seating(x: Exchange, seated: Seated) -> None:
    match seated.how:
        case Seating.TAKEN:
            x.acknowledge(Reply.JOINED)
        case Seating.TAKEN_LATE:
            x.acknowledge(Reply.JOINED_LATE)
        case Seating.HAD_ONE:
            x.reply(Reply.ALREADY_SEATED)
        case Seating.CAME_BACK:
            x.reply(Reply.WELCOME_BACK)
        case Seating.HELD if x.is_tap:
            # An app opens the link only if the answer has no text.
            x.toast = Toast(url=f"{x.bot_link}?start={JOIN}")
        case Seating.HELD:
            x.subject = seated.match_id
            name = x.scene(x.session.tables[seated.match_id]).mention(seated.player)
            text = f"{name}: {Reply.SEAT_HELD.say(x.t)}"
            x.send(guide.private_link(text, f"{x.bot_link}?start={JOIN}", x.t))
