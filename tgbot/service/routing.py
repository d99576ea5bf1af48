"""Which part of the service each request belongs to."""

from engine.pacing import MINUTE_MS
from tgbot.screens import guide, preferences, records
from tgbot.screens.callbacks import Callback, Kind, unpack
from tgbot.screens.guide import Menu
from tgbot.screens.language import translator
from tgbot.screens.message import Message
from tgbot.screens.names import group_label
from tgbot.screens.replies import Reply
from tgbot.service import (
    controls,
    decks,
    erasure,
    groups,
    lobbies,
    moves,
    people,
    scheduling,
    seats,
    texts,
)
from tgbot.service.desk import Desk, Refused
from tgbot.service.play import Play
from tgbot.service.requests import (
    Blocked,
    BotStanding,
    Command,
    Dropped,
    LeftGroup,
    Migrated,
    Request,
    Said,
    Tap,
)
from tgbot.store.documents import Alias, Group, Match, Phase, Profile

PRIVATE_COMMANDS = ("timezone", "quiet", "privacy", "forgetme")


def first_document(request: Request) -> str:
    """What the request will most likely change: it is fetched first, and queued on."""
    match request:
        case Tap(data=data) if data[:2] in ("g:", "l:", "c:") and (callback := unpack(data)):
            return f"{Match.kind}:{callback.id}"
        case Migrated():
            return f"{Alias.kind}:{request.old_chat_id}"
        case Blocked():
            return f"{Profile.kind}:{request.user_id}"
        case Dropped():
            return f"{Profile.kind}:{request.person.user_id}"
    if request.place:
        return f"{Alias.kind}:{request.place.chat_id}"
    assert isinstance(request, Command | Tap | Said) and request.person
    return f"{Profile.kind}:{request.person.user_id}"


async def route(desk: Desk, request: Request) -> None:
    match request:
        case Tap():
            await _tap(desk, request)
        case Command(place=None) | Said(place=None):
            assert request.person
            profile, just_seated = await people.arrive(desk, request.person)
            if isinstance(request, Said):
                await texts.in_private(desk, profile, request, just_seated=just_seated)
            elif not (just_seated and request.name == "start"):
                await _private_command(desk, profile, request)
        case Command(place=place, person=person):
            assert place
            group = await groups.visit(desk, place, person.language if person else "en")
            desk.box, desk.t = groups.box_of(group), translator(group.language)
            await _group_command(desk, group, request)
        case Said(place=place):
            if place and (found := await desk.group_at(place.chat_id)):
                desk.box = groups.box_of(found)
                await texts.in_group(desk, request)
        case BotStanding():
            await groups.change_standing(desk, request)
        case Migrated():
            await groups.migrate(desk, request)
        case LeftGroup():
            await groups.member_left(desk, request)
        case Blocked():
            await people.set_blocked(desk, request.user_id, request.blocked)
        case Dropped():
            await people.explain(desk, request.person, request.reason)


async def wake(desk: Desk, name: str) -> None:
    """The write path with no action: opening a match settles it."""
    kind, _, id = name.partition(":")
    desk.unit.rewake(name)
    if kind == Match.kind:
        await desk.play(id)
    elif kind == Alias.kind:
        await groups.greet_if_new(desk, int(id))
    elif kind == Group.kind:
        await erasure.expire(desk, await desk.unit.get(Group, id))
    else:
        await erasure.expire(desk, await desk.unit.get(Profile, id))


async def _private_command(desk: Desk, profile: Profile, command: Command) -> None:
    t, catalogue, argument = desk.t, desk.catalogue, command.argument
    match command.name:
        case "start" if argument == decks.DECK:
            await decks.command(desk, profile, "")
        case "start" if argument == scheduling.SCHEDULE and profile.asking:
            pass  # The times are in the chat already.
        case "start":
            plays = await desk.plays_of(profile)
            if any(play.open and play.seat_of(profile.user_id) for play in plays):
                await people.status(desk, profile)
            elif argument == seats.JOIN:
                desk.reply(Reply.JOIN_IN_GROUP)
            else:
                desk.send(guide.welcome(catalogue, desk.bot_link, t))
        case "status":
            await people.status(desk, profile)
        case "leave":
            choices = [
                (f"{play.screens.title(t)} · {group_label(play.match.group_title)}", play.match.id)
                for play in await desk.plays_of(profile)
                if play.open and seats.holds_seat(play, profile.user_id)
            ]
            if not choices:
                raise Refused(Reply.IN_NO_GAME)
            desk.send(guide.which_game(choices, "leave", t))
        case "timezone":
            await people.answer_zone(desk, profile, argument)
        case "quiet":
            await people.answer_quiet(desk, profile, argument)
        case "settings":
            desk.send(preferences.own_settings(profile.hours, desk.now_ms, t))
        case "stats":
            desk.send(records.own_records(profile.tallies, catalogue, t))
        case "deck":
            await decks.command(desk, profile, argument)
        case "rules":
            _rules(desk, argument, [play for play in await desk.plays_of(profile) if play.open])
        case "help":
            desk.send(guide.help_page(Menu.PRIVATE, catalogue, t))
        case "privacy":
            desk.send(guide.privacy(t))
        case "forgetme":
            desk.send(guide.confirm_erasure(t))
        case name if name in ("play", *catalogue, *controls.COMMANDS):
            desk.send(guide.with_add_link(Reply.GROUP_ONLY.say(t), desk.bot_link, t))
        case _:
            desk.reply(Reply.UNKNOWN_COMMAND)


async def _group_command(desk: Desk, group: Group, command: Command) -> None:
    t, catalogue = desk.t, desk.catalogue
    topic = command.place.topic if command.place else None
    match command.name:
        case "start" if group.greeted_ms is None:
            groups.greet(desk, group, topic)
        case "start" if (
            command.argument == guide.ADDED and desk.now_ms < (group.greeted_ms or 0) + MINUTE_MS
        ):
            pass  # The link that added the bot sends this, right after the greeting.
        case "start" | "play":
            desk.send(guide.game_menu(catalogue, t))
        case name if name in catalogue:
            await lobbies.host_game(desk, group, name)
        case name if name in controls.COMMANDS:
            await controls.command(desk, group, command)
        case "status":
            if not (plays := await desk.plays_here(group, topic)):
                raise Refused(Reply.NO_GAME)
            for play in plays:
                play.match.gagged = False
                play.resend.add(None)
        case "settings":
            await groups.configure(desk, group, command.argument.lower())
        case "stats":
            regulars = [(regular.name, regular.tallies) for regular in group.regulars.values()]
            desk.send(records.group_records(group.tallies, regulars, catalogue, t))
        case "deck":
            await decks.begin(desk, group)
        case "rules":
            _rules(desk, command.argument, await desk.plays_here(group, topic))
        case "help":
            desk.send(guide.help_page(Menu.ADMINS, catalogue, t))
        case name if name in PRIVATE_COMMANDS:
            desk.send(guide.private_link(Reply.PRIVATE_ONLY.say(t), desk.bot_link, t))
        # A bare command that this bot does not know may be another's.
        case name if command.addressed:
            desk.reply(Reply.UNKNOWN_COMMAND)


def _rules(desk: Desk, argument: str, plays: list[Play]) -> None:
    keys = ({argument.lower()} & desk.catalogue.keys()) or {play.match.game for play in plays}
    if len(keys) == 1:
        desk.show(guide.rules_page(desk.catalogue[keys.pop()], desk.catalogue, desk.chat_t))
    else:
        desk.show(guide.rules_menu(desk.catalogue, desk.chat_t))


async def _tap(desk: Desk, tap: Tap) -> None:
    callback = unpack(tap.data)
    # A move is the one tap that must be fast: its match has all that it needs.
    if callback and callback.kind is Kind.MOVE and (play := await desk.play(callback.id)):
        moves.tap(desk, play, callback)
        return
    if profile := await desk.unit.get(Profile, tap.person.user_id):
        desk.t = translator(profile.language)
    elif not tap.place:
        # They have been erased, and an answer in their chat would store their id again.
        raise Refused(Reply.STALE_BUTTON)
    group = await desk.group_at(tap.place.chat_id) if tap.place else None
    if group and tap.place:
        desk.box, desk.group_language = groups.box_of(group), group.language
        await groups.follow_topics(desk, group, tap.place)
    match callback:
        case Callback(kind=Kind.MOVE | Kind.LOBBY | Kind.CONTROL):
            await _match_tap(desk, callback)
        case Callback(kind=Kind.AGAIN):
            await lobbies.play_again(desk, callback)
        case Callback(kind=Kind.RULES) if callback.id in desk.catalogue:
            _rules(desk, callback.id, [])
        case Callback(kind=Kind.PROFILE, verb="cancel") if tap.message_id:
            desk.show(Message(Reply.CANCELLED.say(desk.chat_t)))
        case Callback(kind=Kind.OPEN) if group:
            await lobbies.host_game(desk, group, callback.id)
        case Callback(kind=Kind.SETTINGS) if group:
            await groups.configure(desk, group, callback.argument)
        case Callback(kind=Kind.PROFILE, verb="forget") if profile and not tap.place:
            await erasure.forget_person(desk, profile)
            desk.show(guide.erased(desk.t), last=True)
        case Callback(kind=Kind.PROFILE) if profile and not tap.place:
            await people.tap(desk, profile, callback)
        case Callback(kind=Kind.DRAFT) if profile and not tap.place:
            await texts.confirm(desk, profile, callback)
        case Callback(kind=Kind.DECK) if profile and not tap.place:
            await decks.tap(desk, profile, callback)
        case _:
            raise Refused(Reply.STALE_BUTTON)


async def _match_tap(desk: Desk, callback: Callback) -> None:
    play = await desk.play(callback.id)
    if play is None or not play.open:
        raise Refused(Reply.GAME_OVER)
    # What a match answers must not reach a chat that is neither its group nor a player's own.
    if desk.place and desk.place.chat_id != play.match.chat_id:
        raise Refused(Reply.STALE_BUTTON)
    if not desk.place and not seats.holds_seat(play, desk.user_id):
        raise Refused(Reply.NOT_SEATED)
    if callback.kind is Kind.CONTROL or callback.verb in ("join", "leave"):
        await controls.control(desk, play, callback.verb, callback.argument)
        if callback.kind is Kind.CONTROL and callback.verb in ("join", "leave"):
            # These stand only on the question of which game was meant.
            desk.show(Message((Reply.DONE if desk.place else Reply.LEFT).say(desk.chat_t)))
    elif play.match.phase is not Phase.LOBBY:
        raise Refused(Reply.ALREADY_STARTED)
    elif callback.verb == "start":
        await lobbies.press_start(desk, play)
    elif callback.verb == "schedule":
        await scheduling.offer(desk, play)
    elif callback.verb == "at" and callback.argument.isdecimal():
        await scheduling.schedule(desk, play, int(callback.argument) * 1000)
    else:
        lobbies.choose(desk, play, callback)
