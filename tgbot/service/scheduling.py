"""A lobby and the clock: scheduled starts, and closing one that nobody uses."""

from functools import partial

from msgspec.structs import replace

from engine.pacing import DAY_MS, MINUTE_MS, common_waking_times
from tgbot.screens import lobby, preferences
from tgbot.screens.message import paragraphs
from tgbot.screens.replies import Reply
from tgbot.service import appointments, lobbies, questions
from tgbot.service.authority import require_host, require_seat
from tgbot.service.desk import Desk, Refused
from tgbot.service.play import SUMMONS_MS, Play
from tgbot.service.requests import Toast
from tgbot.store.documents import Asking, Match, Phase, Profile, Question, Seat
from tgbot.typed.times import read_time

UNUSED_MS = 3 * DAY_MS
# After a longer outage nobody is still waiting by their phone.
LATEST_START_MS = 15 * MINUTE_MS
FURTHEST_MS = 8 * DAY_MS
OFFERED = 4
SCHEDULE = "schedule"  # the payload of the link that opens the private chat


async def offer(desk: Desk, play: Play) -> None:
    """In private, where a button can show a time in its reader's zone."""
    match, player = play.match, _require_scheduler(desk, play)
    everybody = [match.members[each].hours for each in match.players(Seat.TAKEN)]
    times_ms = common_waking_times(desk.now_ms, everybody, OFFERED)
    message = lobby.offer_times(dict.fromkeys(times_ms, 0), play.scene(player))
    questions.ask(desk, await desk.profile(), Question.SCHEDULE, message, about=match.id)
    desk.toast = Toast(url=f"{match.bot_link}?start={SCHEDULE}")


async def answer(
    desk: Desk, profile: Profile, match_id: str, text: str, *, sure: bool = True
) -> None:
    """A typed time is shown back for a tap if it is unclear, or if somebody would be asleep."""
    play = await desk.play(match_id)
    if play is None or play.match.phase is not Phase.LOBBY:
        questions.close(profile, Question.SCHEDULE)
        raise Refused(Reply.PROMPT_CLOSED)
    player = _require_scheduler(desk, play)
    times_ms = read_time(text, desk.now_ms, profile.hours.zone or "UTC")
    if not times_ms:
        raise Refused(Reply.TIME_UNREADABLE)
    asleep = {at_ms: appointments.asleep_at(play, at_ms, player) for at_ms in times_ms}
    if profile.hours.zone is None:
        profile.asking = Asking(Question.SCHEDULE, desk.now_ms, match_id, typed=text)
        profile.asked_zone = True
        where = preferences.ask_zone(profile.hours, desk.now_ms, desk.t)
        ask = replace(where, text=paragraphs(Reply.TIME_NEEDS_ZONE.say(desk.t), where.text))
        questions.ask(desk, profile, Question.ZONE, ask)
    elif sure and list(asleep.values()) == [0]:
        await schedule(desk, play, times_ms[0])
    else:
        desk.send(lobby.offer_times(asleep, play.scene(player), typed=True))


async def resume(desk: Desk, profile: Profile) -> None:
    """Read the time that was waiting for its writer's zone, if one was."""
    asking = questions.open_question(desk, profile)
    if asking and asking.typed:
        profile.asking = Asking(Question.SCHEDULE, desk.now_ms, asking.about)
        fresh = questions.is_fresh(desk, asking)
        await answer(desk, profile, asking.about, asking.typed, sure=fresh)


async def schedule(desk: Desk, play: Play, at_ms: int) -> None:
    match, player = play.match, _require_scheduler(desk, play)
    if not desk.now_ms < at_ms <= desk.now_ms + FURTHEST_MS:
        raise Refused(Reply.TIME_GONE)
    questions.close(await desk.profile(), Question.SCHEDULE)
    if not desk.place:
        desk.show(lobby.scheduled(appointments.asleep_at(play, at_ms, player), desk.t))
    appointments.change(play, at_ms)
    match.members[player].accepted_ms, match.used_ms = at_ms, desk.now_ms
    desk.acknowledge(Reply.CHOSEN)


async def settle(desk: Desk, play: Play) -> None:
    match, now_ms = play.match, desk.now_ms
    at_ms = match.scheduled_ms
    if at_ms is None:
        if now_ms >= match.used_ms + UNUSED_MS:
            lobbies.close(play)
    elif now_ms >= at_ms:
        enough = len(match.players(Seat.TAKEN)) >= play.game.min_players
        if enough and now_ms < at_ms + LATEST_START_MS:
            await lobbies.start(desk, play)
        else:
            appointments.change(play, None)
            match.used_ms = now_ms
            play.tell(None, lobby.appointment_missed)
            play.tell_players(lobby.appointment_missed)
    elif now_ms >= at_ms - SUMMONS_MS and not match.summoned:
        match.summoned = True
        play.tell_players(partial(lobby.summons, at_ms), ring=True)


def next_wake_ms(match: Match) -> int:
    if match.scheduled_ms is None:
        return match.used_ms + UNUSED_MS
    return match.scheduled_ms - (0 if match.summoned else SUMMONS_MS)


def _require_scheduler(desk: Desk, play: Play) -> int:
    if not play.game.timed:
        raise Refused(Reply.STALE_BUTTON)
    player = require_seat(desk, play)
    require_host(desk, play)
    return player
