"""A lobby and the clock: scheduled starts, and closing one that nobody uses."""

from functools import partial

from engine.pacing import DAY_MS, MINUTE_MS, common_waking_times
from tgbot.screens import lobby
from tgbot.screens.message import Message
from tgbot.screens.moments import moment
from tgbot.screens.replies import Reply
from tgbot.service import lobbies, questions
from tgbot.service.authority import require_host, require_seat
from tgbot.service.desk import Desk, Refused
from tgbot.service.play import Play
from tgbot.service.requests import Toast
from tgbot.store.documents import Match, Phase, Profile, Question, Seat
from tgbot.typed.times import read_time

UNUSED_MS = 3 * DAY_MS
SUMMONS_MS = 5 * MINUTE_MS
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
    message = lobby.offer_times(times_ms, play.scene(player))
    questions.ask(desk, await desk.profile(), Question.SCHEDULE, message, about=match.id)
    desk.toast = Toast(url=f"{match.bot_link}?start={SCHEDULE}")


async def answer(desk: Desk, profile: Profile, match_id: str, text: str) -> None:
    play = await desk.play(match_id)
    if play is None or play.match.phase is not Phase.LOBBY:
        questions.close(profile, Question.SCHEDULE)
        raise Refused(Reply.PROMPT_CLOSED)
    if profile.hours.zone is None:
        raise Refused(Reply.TIME_NEEDS_ZONE)
    match read_time(text, desk.now_ms, profile.hours.zone):
        case ():
            raise Refused(Reply.TIME_UNREADABLE)
        case (at_ms,):
            await schedule(desk, play, at_ms)
        case times_ms:
            scene = play.scene(require_seat(desk, play))
            desk.send(lobby.offer_times(times_ms, scene, typed=True))


async def schedule(desk: Desk, play: Play, at_ms: int) -> None:
    match = play.match
    _require_scheduler(desk, play)
    if not desk.now_ms < at_ms <= desk.now_ms + FURTHEST_MS:
        raise Refused(Reply.TIME_GONE)
    match.scheduled_ms, match.summoned, match.used_ms = at_ms, False, desk.now_ms
    profile = await desk.profile()
    questions.close(profile, Question.SCHEDULE)
    if not desk.place:
        time = moment(at_ms, desk.t.language, profile.hours.zone)
        desk.show(Message(Reply.SCHEDULED.say(desk.t, time=time)))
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
            match.scheduled_ms, match.used_ms = None, now_ms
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
