"""Which part of the chat face each request belongs to."""

from collections.abc import Callable

from tgbot.chat import owners, slash, taps, texts
from tgbot.chat.buttons import Move, OpenTap, read_button
from tgbot.chat.exchange import Exchange
from tgbot.requests import Blocked, Command, Migrated, Request, Said, Tap
from tgbot.screens.callbacks import Kind, unpack
from tgbot.screens.language import translator
from tgbot.service.crowd.documents import Crowd, Onlooker
from tgbot.service.groups.group import Admission, Alias
from tgbot.service.groups.standing import Visit, follow_topics
from tgbot.service.match.document import Match
from tgbot.service.people.presence import Arrive
from tgbot.service.people.profile import Profile

_ABOUT_A_MATCH = (Kind.MOVE, Kind.LOBBY, Kind.CONTROL, Kind.HAND, Kind.APPLAUSE)


def first_document(request: Request, is_seated: Callable[[str, int], bool] | None = None) -> str:
    """What the request will most likely change: it is fetched first, and queued on."""
    match request:
        case Tap(data=data) if (callback := unpack(data)) and callback.kind in _ABOUT_A_MATCH:
            return f"{Match.kind}:{callback.id}"
        case Tap(data=data) if (callback := unpack(data)) and callback.kind is Kind.CROWD:
            # The crowd has a queue of its own, so that no player waits behind it.
            plays = is_seated is None or is_seated(callback.id, request.person.user_id)
            return f"{Match.kind if plays else Crowd.kind}:{callback.id}"
        case Migrated():
            return f"{Alias.kind}:{request.old_chat_id}"
        case Blocked():
            return f"{Profile.kind}:{request.user_id}"
    if request.place:
        return f"{Alias.kind}:{request.place.chat_id}"
    assert isinstance(request, Command | Tap | Said) and request.person
    return f"{Profile.kind}:{request.person.user_id}"


async def route(x: Exchange) -> None:
    just_seated = await receive(x)
    # A group has a box only once it has been read, which it never is for a player's move.
    group = await x.session.group_at(x.place.chat_id) if x.place and x.box else None
    if group and group.admission is not Admission.ALLOWED:
        await owners.keep_out(x, group)
        return
    match x.request:
        case Tap(data=data):
            await taps.press(x, read_button(data))
        case Said(place=None) as said:
            await texts.in_private(x, said, just_seated=just_seated)
        case Said() as said:
            await texts.in_group(x, said)
        case Command(place=None) as command:
            if not (just_seated and command.name == "start"):
                await slash.in_private(x, command)
        case Command() as command:
            await slash.in_group(x, command)


async def receive(x: Exchange) -> bool:
    """Note that somebody is here, and find where and in which language to answer them.

    Returns whether their arrival completed a join.
    """
    request = x.request
    if x.box and not isinstance(request, Tap) and request.message_id:
        x.session.unit.heard(x.box, request.message_id)
    if isinstance(request, Tap):
        await _receive_tap(x, request)
    elif x.place is None:
        arrived = await x.do(Arrive())
        x.t = translator(arrived.profile.language)
        return arrived.just_seated
    elif isinstance(request, Command):
        group = await x.do(Visit(x.place, x.person.language if x.person else "en"))
        x.box, x.t = group.box, translator(group.language)
    elif found := await x.session.group_at(x.place.chat_id):
        x.box = found.box
    return False


async def _receive_tap(x: Exchange, tap: Tap) -> None:
    # A move is the one tap that must be fast, and its match has all that it needs.
    if isinstance(move := read_button(tap.data), Move):
        table = await x.session.open(move.match_id)
        if table and (player := table.roster.seat_of(x.user_id)):
            x.t = translator(table.roster.members[player].language)
            return
    if isinstance(move, OpenTap):
        await _receive_open_tap(x, move.match_id, tap.person.user_id)
        return
    if profile := await x.session.unit.get(Profile, tap.person.user_id):
        x.t = translator(profile.language)
    elif not tap.place:
        x.box = None  # They have been erased, and an answer in their chat would store their id.
    if tap.place and (group := await x.session.group_at(tap.place.chat_id)):
        x.box, x.group_language = group.box, group.language
        await follow_topics(x.session, group, tap.place)


async def _receive_open_tap(x: Exchange, match_id: str, user_id: int) -> None:
    """It is answered by its toast alone, so its group is not read."""
    session, x.box = x.session, None
    if f"{Match.kind}:{match_id}" not in session.unit.rows:
        own = (f"{kind.kind}:{user_id}" for kind in (Profile, Onlooker))
        await session.unit.fetch(f"{Match.kind}:{match_id}", *own)
    table = await session.look_at(match_id)
    if table and (player := table.roster.seat_of(user_id)):
        x.t = translator(table.roster.members[player].language)
    elif profile := await session.unit.get(Profile, user_id):
        x.t = translator(profile.language)
