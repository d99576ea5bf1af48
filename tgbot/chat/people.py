"""A person's own commands: their games, their settings, and being forgotten."""

from math import inf

from tgbot.chat import history, questions, scheduling
from tgbot.chat.entries import Acted, Unbutton
from tgbot.chat.exchange import Exchange
from tgbot.requests import Command
from tgbot.screens import guide, hosting, preferences
from tgbot.screens.language import translator
from tgbot.screens.message import Message, paragraphs
from tgbot.screens.replies import Reply
from tgbot.service.erasure import ForgetMe
from tgbot.service.marks import CHANGED, Mark
from tgbot.service.match.open_match import OpenMatch
from tgbot.service.people.profile import Profile, Question
from tgbot.service.people.settings import SetLanguage, SetQuietHours, SetZone
from tgbot.service.refusals import Refused, Why
from tgbot.store import keys
from tgbot.store.boxes import Priority
from tgbot.typed.times import QuietFault, quiet_choices, read_quiet
from tgbot.typed.zones import read_zone

# These ask for a confirming tap, so their question stays at the bottom of a sprinter's chat.
_WAYS_OUT = ("leave", "end", "forgetme")


async def status(x: Exchange, profile: Profile) -> None:
    """A hand says all that there is to say of its game. Any other game gets a line."""
    seats = [
        (table, player)
        for table in await x.session.matches_of(profile)
        if table.open and (player := table.roster.seat_of(profile.user_id))
    ]
    if not seats:
        raise Refused(Why.IN_NO_GAME)
    with_hands, standings = [], []
    for table, player in seats:
        table.roster.members[player].missed_ms = None
        if table.playing and x.screens(table).has_hand:
            with_hands.append(table)
            continue
        standings.append(hosting.standing(table.playing, x.scene(table, player)))
        waits = table.clock.dues_of(player) or player in table.away or table.life.waiting_ms
        if waits or table.policies.one_clock:
            table.send_again(player)
        if table.policies.one_clock and table.playing:
            x.subject = table.id  # The answer then goes above the prompts, not below them.
    if standings:
        x.send(Message(paragraphs(*standings)))
    for table in _by_urgency(x, with_hands):
        x.tell_hand(table, Acted(again=True))


def explain(x: Exchange, tables: list[OpenMatch], *, only_if_owed: bool = False) -> bool:
    """Bring back the most urgent hand, with its move explained in full. False if there is none."""
    with_hands = [
        table
        for table in tables
        if table.playing
        and x.screens(table).has_hand
        and (player := table.roster.seat_of(x.user_id))
        and (table.clock.dues_of(player) or not only_if_owed)
    ]
    if with_hands:
        x.tell_hand(_by_urgency(x, with_hands)[-1], Acted(explain=True, again=True))
    return bool(with_hands)


async def uncover_sprint(x: Exchange) -> None:
    """A reply buries the board of a running sprint, which is drawn again once that has gone out."""
    is_quitting = isinstance(x.request, Command) and x.request.name in _WAYS_OUT
    if x.place or is_quitting or not (x.box and x.has_replied):
        return
    profile = await x.session.unit.get(Profile, x.user_id)
    for table in await x.session.matches_of(profile) if profile else ():
        if table.playing and table.policies.one_clock:
            x.session.unit.file(x.box, table.id, Mark(), Priority.PROMPT, key=CHANGED, lasting=True)


def _by_urgency(x: Exchange, tables: list[OpenMatch]) -> list[OpenMatch]:
    """The one with the asker's first deadline comes last."""

    def deadline_ms(table: OpenMatch) -> float:
        dues = table.clock.dues_of(table.roster.seat_of(x.user_id) or 0)
        return min((due.deadline_ms for due in dues), default=inf)

    return sorted(tables, key=deadline_ms, reverse=True)


async def ask(x: Exchange, question: Question) -> None:
    profile = await x.session.profile()
    if question is Question.ZONE:
        message = preferences.ask_zone(profile.hours, x.now_ms, x.t)
    else:
        message = preferences.ask_quiet(profile.hours, x.t)
    questions.ask(x, profile, question, message)


async def answer_zone(x: Exchange, profile: Profile, text: str) -> None:
    match read_zone(text, x.now_ms):
        case (zone,):
            await set_zone(x, SetZone(zone))
        case ():
            questions.ask(x, profile, Question.ZONE, Message(Reply.ZONE_UNREADABLE.say(x.t)))
        case zones:
            questions.ask(x, profile, Question.ZONE, preferences.choose_zone(zones, x.now_ms, x.t))


async def answer_quiet(x: Exchange, profile: Profile, text: str) -> None:
    if choices := quiet_choices(text):
        questions.ask(x, profile, Question.QUIET, preferences.choose_quiet(choices, x.t))
    elif isinstance(quiet := read_quiet(text), QuietFault):
        reply = Reply.QUIET_TOO_LONG if quiet is QuietFault.TOO_LONG else Reply.QUIET_UNREADABLE
        questions.ask(x, profile, Question.QUIET, Message(reply.say(x.t)))
    else:
        await set_quiet_hours(x, SetQuietHours(*quiet))


async def set_zone(x: Exchange, command: SetZone) -> None:
    x.show(preferences.zone_set(await x.do(command), x.now_ms, x.t))
    profile = await x.session.profile()
    # The question may have buried a hand, whose deadline has also changed.
    for table, player in await x.session.places_of(profile):
        if table.clock.dues_of(player) and x.screens(table).has_hand:
            x.tell_hand(table, Acted(again=True))
    try:
        await scheduling.resume(x, profile)
    except Refused:
        # Scheduling refuses before it changes anything, and the new zone is to stand.
        profile.stop_asking(Question.SCHEDULE)
        x.reply(Reply.PROMPT_CLOSED)


async def set_quiet_hours(x: Exchange, command: SetQuietHours) -> None:
    x.show(preferences.quiet_set(await x.do(command), x.t))


async def set_language(x: Exchange, command: SetLanguage) -> None:
    changed = await x.do(command)
    x.t = translator(command.language)
    x.reply(Reply.CHOSEN)
    if changed:
        x.show(preferences.own_settings((await x.session.profile()).hours, x.now_ms, x.t))


async def forget(x: Exchange) -> None:
    assert x.box is not None
    prompts = (await history.read(x)).with_buttons()
    await x.do(ForgetMe())
    for message_id in prompts:
        unbutton = Unbutton(message_id)
        x.session.unit.file(x.box, keys.REPLIES, unbutton, Priority.ANSWER, lasting=True)
    x.show(guide.erased(x.t), last=True)
