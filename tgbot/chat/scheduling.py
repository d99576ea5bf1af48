"""Choosing a time for a game. It is done in private, where times are in their reader's zone."""

import re

from msgspec.structs import replace

from tgbot.chat import questions
from tgbot.chat.exchange import Exchange
from tgbot.requests import Toast
from tgbot.screens import preferences, scheduling
from tgbot.screens.message import Message, paragraphs
from tgbot.screens.replies import Reply
from tgbot.service.match.open_match import OpenMatch
from tgbot.service.match.scheduling import Schedule, Unschedule, WeighTimes
from tgbot.service.people.profile import Asking, Profile, Question
from tgbot.typed.starts import StartFault, read_start

# The payload of the link that opens the private chat.
SCHEDULE = "schedule"

# These are faults in any zone.
_HOPELESS = (StartFault.UNREADABLE, StartFault.NO_TIME_OF_DAY, StartFault.NO_SUCH_DATE)
# A date like 3/4. Even if only one of its readings is in reach, the other may be what is meant.
_DAY_OR_MONTH_FIRST = r"(?<!\d)(?:0?[1-9]|1[0-2])[./-](?:0?[1-9]|1[0-2])(?!\d)"


async def offer(x: Exchange, table: OpenMatch, command: WeighTimes) -> None:
    times, scheduled = await x.do(command), table.lobby.scheduled_ms is not None
    scene = x.scene(table, times.scheduler)
    message = scheduling.offer_times(times.asleep, scene, scheduled=scheduled)
    questions.ask(x, await x.session.profile(), Question.SCHEDULE, message, about=table.id)
    if x.place:
        x.toast = Toast(url=f"{x.bot_link}?start={SCHEDULE}")


def could_answer(x: Exchange, profile: Profile, text: str) -> bool:
    return read_start(text, x.now_ms, profile.hours.zone or "UTC") is not StartFault.UNREADABLE


async def answer(
    x: Exchange, profile: Profile, match_id: str, text: str, *, sure: bool = True
) -> None:
    """A typed time is shown back for a tap if it is unclear, or if somebody would be asleep."""
    table, zone = await x.session.open(match_id), profile.hours.zone
    if table is None or not table.in_lobby or table.roster.seat_of(x.user_id) is None:
        profile.stop_asking(Question.SCHEDULE)
        x.reply(Reply.PROMPT_CLOSED)
        return
    read = read_start(text, x.now_ms, zone or "UTC")
    if zone is None and read not in _HOPELESS:
        _ask_zone_first(x, profile, match_id, text)
    elif isinstance(read, StartFault):
        questions.ask(x, profile, Question.SCHEDULE, Message(scheduling.fault(read, x.t)), match_id)
    else:
        times = await x.do(WeighTimes(match_id, read))
        if sure and list(times.asleep.values()) == [0] and not re.search(_DAY_OR_MONTH_FIRST, text):
            await schedule(x, table, Schedule(match_id, read[0]))
        else:
            x.send(scheduling.show_back(times.asleep, x.scene(table, times.scheduler)))


async def resume(x: Exchange, profile: Profile) -> None:
    """Read the time that was waiting for its writer's zone, if one was."""
    asking = profile.open_question(x.now_ms)
    if asking and asking.typed:
        profile.asking = Asking(Question.SCHEDULE, x.now_ms, asking.about)
        await answer(x, profile, asking.about, asking.typed, sure=questions.is_fresh(x, asking))


async def schedule(x: Exchange, table: OpenMatch, command: Schedule) -> None:
    done = await x.do(command)
    (await x.session.profile()).stop_asking(Question.SCHEDULE)
    x.acknowledge(Reply.CHOSEN)
    if x.place:
        return
    x.subject = table.id
    scene, is_night = x.scene(table, done.scheduler), table.lobby.next_night_ms is not None
    if done.changed:
        x.show(
            scheduling.scheduled(done.asleep, scene, is_night=is_night, every_week=done.every_week)
        )
    else:
        x.show(scheduling.unchanged(command.at_ms, scene))


async def unschedule(x: Exchange, command: Unschedule) -> None:
    await x.do(command)
    (await x.session.profile()).stop_asking(Question.SCHEDULE)
    x.acknowledge(Reply.DONE)
    if not x.place:
        x.show(Message(Reply.TIME_DROPPED.say(x.t)))


def _ask_zone_first(x: Exchange, profile: Profile, match_id: str, text: str) -> None:
    profile.asking = Asking(Question.SCHEDULE, x.now_ms, match_id, typed=text)
    profile.asked_zone = True
    where = preferences.ask_zone(profile.hours, x.now_ms, x.t)
    ask = replace(where, text=paragraphs(Reply.TIME_NEEDS_ZONE.say(x.t), where.text))
    questions.ask(x, profile, Question.ZONE, ask)
