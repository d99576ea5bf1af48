"""Time in a running game: deadlines, alarms, reminders, mornings, pauses and outages."""

from functools import partial

from engine.pacing import (
    DAY_MS,
    HOUR_MS,
    MINUTE_MS,
    REMINDER_SHARE,
    Hours,
    Pace,
    deadline_ms,
    is_quiet,
    next_morning_ms,
    postponed_ms,
    quiet_ends_ms,
)
from engine.table import Player, Presence
from tgbot.screens import hosting
from tgbot.service.play import Play
from tgbot.store.documents import Match, Profile

PAUSE_MS = 7 * DAY_MS


async def credit_outages(play: Play) -> None:
    match = play.match
    for outage in await play.unit.outages_after(match.credited_ms):
        from_ms = max(outage.from_ms, match.credited_ms)
        if not play.playing:
            match.since_ms += outage.until_ms - from_ms
            match.used_ms += outage.until_ms - from_ms
        elif match.paused_ms is None:
            _postpone(match, from_ms, outage.until_ms)
        match.credited_ms = outage.until_ms


def settle(play: Play) -> None:
    """Carry out all that has come due, in the order in which it did."""
    match, now_ms = play.match, play.unit.now_ms
    if match.paused_ms is not None:
        if match.bot_removed or now_ms < match.paused_ms + PAUSE_MS:
            return
        resume(play)
    while play.playing:
        alarm = min(play.game.alarms(play.state), key=lambda each: each.at_ms, default=None)
        alarm_ms = alarm.at_ms + match.lag_ms if alarm else now_ms + 1
        late = min(match.dues, key=lambda move_id: match.dues[move_id].deadline_ms, default=None)
        if late and match.dues[late].deadline_ms <= min(now_ms, alarm_ms - 1):
            time_out(play, late)
        elif alarm and alarm_ms <= now_ms:
            play.take(play.game.ring(play.state, alarm, play.game_ms))
        else:
            break
    ends_ms = waiting_ends_ms(match)
    if play.playing and ends_ms and ends_ms <= now_ms:
        play.take(play.game.stop(play.state, play.game_ms))


async def nudge(play: Play) -> None:
    """Send the reminders and morning messages that are due, to those who still owe a move."""
    match, now_ms = play.match, play.unit.now_ms
    owing = {due.player for due in match.dues.values()} if match.paused_ms is None else set()
    for player, member in match.members.items():
        if player not in owing:
            member.morning_ms = None
            continue
        dues = play.dues_of(player)
        morning = member.morning_ms is not None and member.morning_ms <= now_ms
        if any(not due.reminded and due.remind_ms <= now_ms for due in dues):
            for due in dues:
                due.reminded = True
            ring = player != play.looking
            play.tell(player, partial(hosting.reminder, play.screens, morning=False), ring=ring)
        elif morning and player != play.looking and not is_quiet(now_ms, member.hours):
            # Somebody in several games is rung once.
            profile = await play.unit.get(Profile, member.user_id)
            ring = profile is None or profile.morning_ms != member.morning_ms
            if profile and member.morning_ms:
                profile.morning_ms = member.morning_ms
            play.tell(player, partial(hosting.reminder, play.screens, morning=True), ring=ring)
        if (morning or member.morning_ms is None) and match.pace is not Pace.LIVE:
            member.morning_ms = next_morning_ms(now_ms, member.hours)


def note_stall(play: Play) -> None:
    match = play.match
    if not play.game.stalled(play.state):
        match.stalled_ms, match.will_wait = None, False
    elif match.stalled_ms is None:
        match.stalled_ms = match.paused_ms or play.unit.now_ms


def waiting_ends_ms(match: Match) -> int | None:
    """When a game with too few players ends by itself."""
    if match.stalled_ms is None:
        return None
    return match.stalled_ms + (10 * MINUTE_MS if match.pace is Pace.LIVE else 7 * DAY_MS)


def next_wake_ms(play: Play) -> int | None:
    match = play.match
    if match.paused_ms is not None:
        return None if match.bot_removed else match.paused_ms + PAUSE_MS
    times = [
        *(alarm.at_ms + match.lag_ms for alarm in play.game.alarms(play.state)),
        *(due.deadline_ms if due.reminded else due.remind_ms for due in match.dues.values()),
        *(member.morning_ms for member in match.members.values()),
        waiting_ends_ms(match),
    ]
    return min((at_ms for at_ms in times if at_ms is not None), default=None)


def resume(play: Play) -> None:
    match = play.match
    if match.paused_ms is not None:
        _postpone(match, match.paused_ms, play.unit.now_ms)
        match.paused_ms, match.paused_by_removal = None, False
        play.tell(None, hosting.resumed)
        for player in {due.player for due in match.dues.values()}:
            play.tell(player, hosting.resumed, ring=True)


def change_hours(play: Play, player: Player, hours: Hours) -> None:
    """Count the player's open moves again. No deadline gets shorter, or falls in their sleep."""
    match, member = play.match, play.match.members[player]
    member.hours, member.morning_ms = hours, None
    if match.pace is Pace.LIVE:
        return
    for due in play.dues_of(player):
        remind_ms = deadline_ms(due.opened_ms, match.pace, hours, REMINDER_SHARE)
        due.remind_ms = quiet_ends_ms(max(due.remind_ms, remind_ms), hours)
        due.deadline_ms = max(due.deadline_ms, deadline_ms(due.opened_ms, match.pace, hours))
        if is_quiet(due.deadline_ms - 1, hours) or due.deadline_ms <= due.remind_ms:
            due.deadline_ms = quiet_ends_ms(due.deadline_ms, hours) + HOUR_MS


def time_out(play: Play, move_id: str) -> None:
    """Settle a move as missed, which counts towards being away."""
    due = play.match.dues[move_id]
    member = play.match.members[due.player]
    play_on_without = member.missed_ms is not None and due.opened_ms >= member.missed_ms
    if play_on_without:
        # This settles the move too, and keeps them out of a turn that it would open.
        play.tell(None, partial(hosting.went_away, due.player))
        play.set_presence(due.player, Presence.AWAY)
    else:
        member.missed_ms = member.missed_ms or play.unit.now_ms
        play.miss(move_id)


def _postpone(match: Match, from_ms: int, until_ms: int) -> None:
    lost_ms = until_ms - from_ms
    match.lag_ms += lost_ms
    if match.stalled_ms is not None:
        match.stalled_ms += lost_ms
    for member in match.members.values():
        if member.missed_ms is not None:
            member.missed_ms += lost_ms
    for due in match.dues.values():
        hours = match.members[due.player].hours
        due.opened_ms += lost_ms
        due.remind_ms = postponed_ms(due.remind_ms, from_ms, until_ms, match.pace, hours)
        due.deadline_ms = postponed_ms(due.deadline_ms, from_ms, until_ms, match.pace, hours)
