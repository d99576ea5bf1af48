"""A person's own commands: their games, their settings, and being forgotten."""

from tgbot.chat import history, questions, scheduling
from tgbot.chat.entries import Unbutton
from tgbot.chat.exchange import Exchange
from tgbot.screens import guide, hosting, preferences
from tgbot.screens.language import translator
from tgbot.screens.message import Message, paragraphs
from tgbot.screens.replies import Reply
from tgbot.service.erasure import ForgetMe
from tgbot.service.people.profile import Profile, Question
from tgbot.service.people.settings import SetLanguage, SetQuietHours, SetZone
from tgbot.service.refusals import Refused, Why
from tgbot.store import keys
from tgbot.store.boxes import Priority
from tgbot.typed.times import QuietFault, quiet_choices, read_quiet
from tgbot.typed.zones import read_zone


async def status(x: Exchange, profile: Profile) -> None:
    standings = []
    for table in await x.session.matches_of(profile):
        if table.open and (player := table.roster.seat_of(profile.user_id)):
            table.roster.members[player].missed_ms = None
            standings.append(hosting.standing(table.playing, x.scene(table, player)))
            waits = table.clock.dues_of(player) or player in table.away or table.life.waiting_ms
            if waits or table.policies.one_clock:
                table.send_again(player)
            if table.policies.one_clock and table.playing:
                x.subject = table.id  # The answer then goes above the prompts, not below them.
    if not standings:
        raise Refused(Why.IN_NO_GAME)
    x.send(Message(paragraphs(*standings)))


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
            _ask_again(x, profile, Question.ZONE, Message(Reply.ZONE_UNREADABLE.say(x.t)))
        case zones:
            _ask_again(x, profile, Question.ZONE, preferences.choose_zone(zones, x.now_ms, x.t))


async def answer_quiet(x: Exchange, profile: Profile, text: str) -> None:
    if choices := quiet_choices(text):
        _ask_again(x, profile, Question.QUIET, preferences.choose_quiet(choices, x.t))
    elif isinstance(quiet := read_quiet(text), QuietFault):
        reply = Reply.QUIET_TOO_LONG if quiet is QuietFault.TOO_LONG else Reply.QUIET_UNREADABLE
        _ask_again(x, profile, Question.QUIET, Message(reply.say(x.t)))
    else:
        await set_quiet_hours(x, SetQuietHours(*quiet))


async def set_zone(x: Exchange, command: SetZone) -> None:
    x.show(preferences.zone_set(await x.do(command), x.now_ms, x.t))
    profile = await x.session.profile()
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


def _ask_again(x: Exchange, profile: Profile, question: Question, message: Message) -> None:
    asking = profile.open_question(x.now_ms)
    if asking and asking.question is question and questions.is_fresh(x, asking):
        x.send(message)
    else:
        questions.ask(x, profile, question, message)
