"""Choosing a time for a game. It is done in private, where times are in their reader's zone."""

from msgspec.structs import replace

from tgbot.chat import questions
from tgbot.chat.exchange import Exchange
from tgbot.requests import Toast
from tgbot.screens import lobby, preferences
from tgbot.screens.message import paragraphs
from tgbot.screens.replies import Reply
from tgbot.service.match.open_match import OpenMatch
from tgbot.service.match.scheduling import Schedule, WeighTimes
from tgbot.service.people.profile import Asking, Profile, Question
from tgbot.typed.times import read_time

# The payload of the link that opens the private chat.
SCHEDULE = "schedule"


async def offer(x: Exchange, table: OpenMatch, command: WeighTimes) -> None:
    times = await x.do(command)
    message = lobby.offer_times(times.asleep, x.scene(table, times.scheduler))
    questions.ask(x, await x.session.profile(), Question.SCHEDULE, message, about=table.id)
    x.toast = Toast(url=f"{x.bot_link}?start={SCHEDULE}")


async def answer(
    x: Exchange, profile: Profile, match_id: str, text: str, *, sure: bool = True
) -> None:
    """A typed time is shown back for a tap if it is unclear, or if somebody would be asleep."""
    table = await x.session.open(match_id)
    if table is None or not table.in_lobby or table.roster.seat_of(x.user_id) is None:
        profile.stop_asking(Question.SCHEDULE)
        x.reply(Reply.PROMPT_CLOSED)
        return
    times_ms = read_time(text, x.now_ms, profile.hours.zone or "UTC")
    if not times_ms:
        x.reply(Reply.TIME_UNREADABLE)
        return
    times = await x.do(WeighTimes(match_id, times_ms))
    if profile.hours.zone is None:
        profile.asking = Asking(Question.SCHEDULE, x.now_ms, match_id, typed=text)
        profile.asked_zone = True
        where = preferences.ask_zone(profile.hours, x.now_ms, x.t)
        ask = replace(where, text=paragraphs(Reply.TIME_NEEDS_ZONE.say(x.t), where.text))
        questions.ask(x, profile, Question.ZONE, ask)
    elif sure and list(times.asleep.values()) == [0]:
        await schedule(x, Schedule(match_id, times_ms[0]))
    else:
        x.send(lobby.offer_times(times.asleep, x.scene(table, times.scheduler), typed=True))


async def resume(x: Exchange, profile: Profile) -> None:
    """Read the time that was waiting for its writer's zone, if one was."""
    asking = profile.open_question(x.now_ms)
    if asking and asking.typed:
        profile.asking = Asking(Question.SCHEDULE, x.now_ms, asking.about)
        await answer(x, profile, asking.about, asking.typed, sure=questions.is_fresh(x, asking))


async def schedule(x: Exchange, command: Schedule) -> None:
    times = await x.do(command)
    (await x.session.profile()).stop_asking(Question.SCHEDULE)
    if not x.place:
        x.show(lobby.scheduled(times.asleep[command.at_ms], x.t))
    x.acknowledge(Reply.CHOSEN)
