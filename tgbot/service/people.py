"""A person: arriving in private, blocking the bot, and their own settings."""

from functools import partial

from msgspec.structs import replace

from engine.pacing import Hours
from tgbot.screens import hosting, lobby, preferences
from tgbot.screens.callbacks import Callback
from tgbot.screens.language import LANGUAGES, translator
from tgbot.screens.message import Message, paragraphs
from tgbot.screens.replies import Reply
from tgbot.service import deadlines, questions, scheduling, seats
from tgbot.service.desk import Desk, Refused
from tgbot.service.requests import Person
from tgbot.store.documents import Profile, Question, Seat
from tgbot.store.posts import Box, Post
from tgbot.typed.times import QuietFault, quiet_choices, read_quiet
from tgbot.typed.zones import is_zone, read_zone


async def arrive(desk: Desk, person: Person) -> tuple[Profile, bool]:
    """Somebody writes in private. Also tells whether that completed a join."""
    profile = await desk.profile()
    language = profile.language if profile.chose_language else person.language
    changed = (profile.full_name, profile.language) != (person.name, language)
    profile.full_name, profile.language = person.name, language
    desk.t = translator(language)
    if changed:
        await _copy_to_matches(desk, profile)
    return profile, await _open_chat(desk, profile)


async def set_blocked(desk: Desk, user_id: int, blocked: bool) -> None:
    profile = await desk.unit.get(Profile, user_id)
    if profile is None:
        return
    if not blocked:
        await _open_chat(desk, profile)
    elif profile.reachable:
        profile.reachable = False
        desk.unit.empty(Box.of_user(user_id))
        for play in await desk.plays_of(profile):
            player = play.match.player_of(user_id)
            assert player is not None
            member = play.match.members[player]
            member.reachable = False
            play.match.shown.pop(player, None)
            if member.seat is Seat.TAKEN and play.playing:
                play.tell(None, partial(hosting.unreachable, player))
            elif member.seat is Seat.TAKEN and play.open:
                member.seat = Seat.HELD
                play.match.first = None if play.match.first == player else play.match.first


async def explain(desk: Desk, person: Person, reason: Reply) -> None:
    profile = await desk.unit.get(Profile, person.user_id)
    if profile and profile.reachable:
        warning = Message(reason.say(translator(profile.language)))
        desk.unit.post(Box.of_user(person.user_id), Post(warning))


async def status(desk: Desk, profile: Profile) -> None:
    standings = []
    for play in await desk.plays_of(profile):
        if play.open and (player := play.seat_of(profile.user_id)):
            play.match.members[player].missed_ms = None
            standings.append(hosting.standing(play.playing, play.scene(player)))
            if (
                play.dues_of(player)
                or play.game.timed
                or play.is_away(player)
                or play.match.stalled_ms
            ):
                play.resend.add(player)
    if not standings:
        raise Refused(Reply.IN_NO_GAME)
    desk.send(Message(paragraphs(*standings)))


async def answer_zone(desk: Desk, profile: Profile, text: str) -> None:
    """With no text, ask."""
    if not text:
        ask = preferences.ask_zone(profile.hours, desk.now_ms, desk.t)
        questions.ask(desk, profile, Question.ZONE, ask)
        return
    match read_zone(text, desk.now_ms):
        case (zone,):
            await _set_zone(desk, profile, zone)
        case ():
            _ask_again(desk, profile, Question.ZONE, Message(Reply.ZONE_UNREADABLE.say(desk.t)))
        case zones:
            choices = preferences.choose_zone(zones, desk.now_ms, desk.t)
            _ask_again(desk, profile, Question.ZONE, choices)


async def answer_quiet(desk: Desk, profile: Profile, text: str) -> None:
    """With no text, ask."""
    if not text:
        questions.ask(desk, profile, Question.QUIET, preferences.ask_quiet(profile.hours, desk.t))
        return
    if choices := quiet_choices(text):
        _ask_again(desk, profile, Question.QUIET, preferences.choose_quiet(choices, desk.t))
        return
    quiet = read_quiet(text)
    if isinstance(quiet, QuietFault):
        reply = Reply.QUIET_TOO_LONG if quiet is QuietFault.TOO_LONG else Reply.QUIET_UNREADABLE
        _ask_again(desk, profile, Question.QUIET, Message(reply.say(desk.t)))
        return
    profile.hours = Hours(profile.hours.zone, *quiet)
    questions.close(profile, Question.QUIET)
    await _copy_to_matches(desk, profile)
    desk.show(preferences.quiet_set(profile.hours, desk.t))


async def tap(desk: Desk, profile: Profile, callback: Callback) -> None:
    match callback.verb, callback.argument:
        case "zone", zone if is_zone(zone):
            await _set_zone(desk, profile, zone)
        case "quiet", hours if not isinstance(read_quiet(hours), QuietFault):
            await answer_quiet(desk, profile, hours)
        case "ask", "zone":
            await answer_zone(desk, profile, "")
        case "ask", "quiet":
            await answer_quiet(desk, profile, "")
        case "set", language if language in LANGUAGES:
            changed = language != profile.language
            profile.language, profile.chose_language = language, True
            desk.t = translator(language)
            desk.reply(Reply.CHOSEN)
            if changed:
                await _copy_to_matches(desk, profile)
                desk.show(preferences.own_settings(profile.hours, desk.now_ms, desk.t))
        case _:
            raise Refused(Reply.STALE_BUTTON)


def _ask_again(desk: Desk, profile: Profile, question: Question, message: Message) -> None:
    asking = questions.open_question(desk, profile)
    if asking and asking.question is question and questions.is_fresh(desk, asking):
        desk.send(message)
    else:
        questions.ask(desk, profile, question, message)


async def _set_zone(desk: Desk, profile: Profile, zone: str) -> None:
    profile.hours = replace(profile.hours, zone=zone)
    questions.close(profile, Question.ZONE)
    await _copy_to_matches(desk, profile)
    desk.show(preferences.zone_set(profile.hours, desk.now_ms, desk.t))
    await scheduling.resume(desk, profile)


async def _open_chat(desk: Desk, profile: Profile) -> bool:
    if profile.reachable:
        return False
    profile.reachable, seated = True, False
    for play in await desk.plays_of(profile):
        player = play.match.player_of(profile.user_id)
        assert player is not None
        member = play.match.members[player]
        member.reachable = True
        if member.seat is Seat.HELD and play.open:
            play.tell(player, partial(lobby.seated_in_private, play.playing))
            seats.take_seat(desk, play, player, profile)
            seated = True
    return seated


async def _copy_to_matches(desk: Desk, profile: Profile) -> None:
    for play in await desk.plays_of(profile):
        player = play.match.player_of(profile.user_id)
        assert player is not None
        member = play.match.members[player]
        member.name, member.language = profile.full_name, profile.language
        if member.hours != profile.hours:
            deadlines.change_hours(play, player, profile.hours)
