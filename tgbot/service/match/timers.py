"""What time does to a running match: deadlines, alarms, reminders, and time that is given back."""

from engine.pacing import Hours, Pace, is_quiet, next_morning_ms
from engine.table import Player, Presence
from tgbot.service import marks, notices
from tgbot.service.match.lifecycle import PAUSE_MS, Phase
from tgbot.service.match.open_match import OpenMatch
from tgbot.service.match.roster import Seat
from tgbot.service.people.profile import Profile
from tgbot.store.unit import Unit

# A shared clock waits this long for a cue that only some of its players are missing.
STRAGGLERS_MS = 30_000


async def make_up_lost_time(unit: Unit, table: OpenMatch) -> None:
    """Nobody is charged for a clock set back, a bot that was down, or a prompt that never came."""
    clock = table.clock
    if clock.setback_ms != unit.era.setback_ms:
        ms = clock.set_back(unit.era.setback_ms)
        table.life.set_back(ms)
        _postpone_people(table, -ms)
    for outage in await unit.outages_after(clock.credited_ms):
        if table.life.paused_ms is None:
            _stand_still(table, max(outage.from_ms, clock.credited_ms), outage.until_ms)
        clock.credited_ms = outage.until_ms
    # The outbox is asked only when the answer matters, which spares most moves a round trip.
    if table.playing and (wake_ms := next_wake_ms(table)) and wake_ms <= table.now_ms:
        await give_back_waits(unit, table)


async def give_back_waits(unit: Unit, table: OpenMatch) -> None:
    """A move whose prompt is still in the outbox starts now, and so does a shared clock."""
    clock, now_ms = table.clock, table.now_ms
    if table.life.paused_ms is not None:
        return
    seated = {p: box for p in table.roster.players(Seat.TAKEN) if (box := table.box(p))}
    asked = [p for p in seated if (clock.cue or clock.dues_of(p)) and not table.on_page(p)]
    filed = await unit.filed_ms((seated[player] for player in asked), table.id, marks.ASKS)
    waiting = {
        player: since_ms
        for player, since_ms in zip(asked, filed, strict=True)
        if since_ms is not None and now_ms - since_ms > marks.NOTICEABLE_MS
    }
    for due in clock.dues.values():
        if waiting.get(due.player, now_ms) <= due.opened_ms < now_ms:
            due.postpone(due.opened_ms, now_ms, table.lobby.pace, table.hours_of(due.player))
    if waiting and (cue := clock.cue):
        everybody = len(waiting) == len(seated)
        until_ms = now_ms if everybody else min(now_ms, cue.given_ms + STRAGGLERS_MS)
        if until_ms > cue.waited_ms:
            clock.stand_still(cue.waited_ms, until_ms, table.lobby.pace, table.hours_of)


def settle(table: OpenMatch) -> None:
    """Carry out all that has come due, in the order in which it did."""
    life, clock, now_ms = table.life, table.clock, table.now_ms
    if life.paused_ms is not None:
        if table.venue.bot_removed or now_ms < life.paused_ms + PAUSE_MS:
            return
        resume(table)
    while table.playing:
        alarm = min(table.game.alarms(table.state), key=lambda each: each.at_ms, default=None)
        alarm_ms = alarm.at_ms + clock.lag_ms if alarm else now_ms + 1
        late = min(table.timed_dues, key=lambda key: clock.dues[key].deadline_ms, default=None)
        if late and clock.dues[late].deadline_ms <= min(now_ms, alarm_ms - 1):
            time_out(table, late)
        elif alarm and alarm_ms <= now_ms:
            table.take(table.game.ring(table.state, alarm, table.game_ms))
        else:
            break
    ends_ms = life.waiting_ends_ms(table.lobby.pace)
    if table.playing and ends_ms and ends_ms <= now_ms:
        table.stop()


def time_out(table: OpenMatch, move_id: str) -> None:
    """Settle a move as missed, which counts towards being away."""
    due = table.clock.dues[move_id]
    member = table.roster.members[due.player]
    if member.missed_ms is not None and due.opened_ms >= member.missed_ms:
        # Going away settles the move too, and keeps them out of a turn that it would open.
        table.tell(notices.WentAway(to=None, player=due.player))
        table.set_presence(due.player, Presence.AWAY)
    else:
        member.missed_ms = member.missed_ms or table.now_ms
        table.miss(move_id)


async def remind(unit: Unit, table: OpenMatch) -> None:
    """Send the reminders and morning messages that are due, to those who still owe a move."""
    now_ms, paused = table.now_ms, table.life.paused_ms is not None
    owing = set() if paused else {due.player for due in table.timed_dues.values()}
    for player, member in table.roster.members.items():
        if player not in owing:
            member.morning_ms = None
            continue
        dues = table.clock.dues_of(player)
        morning = member.morning_ms is not None and member.morning_ms <= now_ms
        if any(not due.reminded and due.remind_ms <= now_ms for due in dues):
            for due in dues:
                due.reminded = True
            table.tell(notices.Reminded(to=player, morning=False), ring=player != table.looking)
        elif morning and player != table.looking and not is_quiet(now_ms, member.hours):
            # Somebody in several games is rung once.
            profile = await unit.get(Profile, member.user_id)
            ring = profile is None or profile.morning_ms != member.morning_ms
            if profile and member.morning_ms:
                profile.morning_ms = member.morning_ms
            table.tell(notices.Reminded(to=player, morning=True), ring=ring)
        if (morning or member.morning_ms is None) and table.lobby.pace is not Pace.LIVE:
            member.morning_ms = next_morning_ms(now_ms, member.hours)


def next_wake_ms(table: OpenMatch) -> int | None:
    life, clock = table.life, table.clock
    if life.paused_ms is not None:
        return None if table.venue.bot_removed else life.paused_ms + PAUSE_MS
    times = [
        *(alarm.at_ms + clock.lag_ms for alarm in table.game.alarms(table.state)),
        *(due.deadline_ms if due.reminded else due.remind_ms for due in table.timed_dues.values()),
        *(member.morning_ms for member in table.roster.members.values()),
        life.waiting_ends_ms(table.lobby.pace),
        life.queued_until_ms,
    ]
    return min((at_ms for at_ms in times if at_ms is not None), default=None)


def resume(table: OpenMatch) -> None:
    _stand_still(table, table.life.resume(), table.now_ms)
    table.tell(notices.Resumed(to=None))
    for player in {due.player for due in table.clock.dues.values()}:
        table.tell(notices.Resumed(to=player), ring=True)


def change_hours(table: OpenMatch, player: Player, hours: Hours) -> None:
    member = table.roster.members[player]
    member.hours, member.morning_ms = hours, None
    if table.lobby.pace is not Pace.LIVE:
        for due in table.clock.dues_of(player):
            due.recount(table.lobby.pace, hours)


def _stand_still(table: OpenMatch, from_ms: int, until_ms: int) -> None:
    table.life.postpone(until_ms - from_ms)
    _postpone_people(table, until_ms - from_ms)
    if table.life.phase is Phase.PLAYING:
        table.clock.stand_still(from_ms, until_ms, table.lobby.pace, table.hours_of)


def _postpone_people(table: OpenMatch, lost_ms: int) -> None:
    if table.in_lobby or table.alone:
        table.lobby.used_ms += lost_ms
    for invitee in table.lobby.invited.values():
        invitee.kept_ms = invitee.kept_ms and invitee.kept_ms + lost_ms
    for member in table.roster.members.values():
        if member.missed_ms is not None:
            member.missed_ms += lost_ms
