"""What every session does last with each match that it opened.

The match goes on to whichever phase is due, its chats are marked, and its next wake-up is set.
"""

from engine.game import Outcome
from engine.pacing import DAY_MS, MINUTE_MS
from engine.table import Player
from tgbot.service import dealing, notices
from tgbot.service.computers import alone, thinking
from tgbot.service.computers import records as computer_records
from tgbot.service.computers.seats import dismiss_unwanted, seat_computer, seat_those_due
from tgbot.service.crowd.upkeep import send_home
from tgbot.service.groups import records
from tgbot.service.groups.group import Group
from tgbot.service.match import invitations, marking, opening, seats, stage, timers, upkeep, waiting
from tgbot.service.match.document import Match
from tgbot.service.match.lifecycle import Phase
from tgbot.service.match.open_match import OpenMatch
from tgbot.service.match.roster import Seat
from tgbot.service.owners.census import count_finish
from tgbot.service.people.profile import Profile
from tgbot.service.session import Session

# How long a finished match takes what changes no score.
LINGER_MS = DAY_MS
# How often to look whether the chats of a retired match, or of a leaver, have been drawn.
DRAWN_CHECK_MS = MINUTE_MS


async def close_all(session: Session) -> None:
    closed: set[str] = set()
    # Closing one match can open another: a game that is called off gets a new lobby.
    while unclosed := [table for key, table in session.tables.items() if key not in closed]:
        for table in unclosed:
            closed.add(table.id)
            await _close(session, table)


async def _close(session: Session, table: OpenMatch) -> None:
    life, match, now_ms = table.life, table.match, session.now_ms
    if player := table.roster.player_of(session.asker.user_id):
        table.note_act(player)
    dismiss_unwanted(table)
    if table.lobby.computers_due:
        await waiting.offer_seats(session, table)  # People in line come before computers.
    seat_those_due(table)
    alone.end_if_left(table)
    if life.phase is Phase.LOBBY:
        await upkeep.settle(session, table)
    if life.phase is Phase.LOBBY:
        match.wake_ms = upkeep.next_wake_ms(table)
        if await _forget_leavers(session, table):
            match.wake_ms = min(match.wake_ms, now_ms + DRAWN_CHECK_MS)
    if life.phase is Phase.PLAYING:
        await dealing.note_drawn(session, table)
        if outcome := table.game.outcome(table.state):
            await _finish(session, table, outcome)
        else:
            life.note_too_few(table.game.stalled(table.state) or table.deserted, now_ms)
            await stage.follow_cue(session.unit, table)
            await timers.remind(session.unit, table)
            match.wake_ms = alone.wake_ms(table, timers.next_wake_ms(table))
    await thinking.follow(session, table)
    await invitations.withdraw_lapsed(session, table)
    await waiting.offer_seats(session, table)
    await invitations.send(session, table)
    if life.phase is Phase.OVER:
        # It no longer has a room in its group, and so is not told if that moves or is gone.
        group = await session.group_of(table)
        table.venue.chat_id = group.chat_id if group else table.venue.chat_id
        table.venue.bot_removed = group is None or group.removed_ms is not None
        match.wake_ms = life.since_ms + _lingers_ms(table)
        if now_ms >= match.wake_ms:
            life.retire(now_ms)
    if life.phase is Phase.RETIRED:
        await _delete_if_drawn(session, table)
    # The last drawing forgets what a chat was given, so a second would send all of it again.
    if not table.was_retired:
        marking.mark_chats(session.unit, table, session.asker)


def _lingers_ms(table: OpenMatch) -> int:
    if table.game.lingers(table.state) or table.game.performances(table.state):
        return LINGER_MS
    return marking.AFTERMATH_MS if table.policies.takes_all_text else 0


async def _forget_leavers(session: Session, table: OpenMatch) -> bool:
    """Returns whether any is kept for now, since their chat may still show a time, or Start."""
    roster, lobby, kept = table.roster, table.lobby, False
    for player in roster.players(Seat.LEFT):
        box = table.box(player)
        if roster.members[player].kicked:
            continue
        just_left = lobby.used_ms == session.now_ms and (lobby.scheduled_ms or lobby.times_ready)
        if box and (just_left or await session.unit.any_waiting([box], table.id)):
            kept = True
        else:
            await seats.forget_leaver(session, table, player)
    return kept


async def _finish(session: Session, table: OpenMatch, outcome: Outcome) -> None:
    table.life.finish(session.now_ms)
    await stage.release(session.unit, table)
    if group := await session.group_of(table):
        group.free_room(table.id)
    if outcome.called_off:
        if group and group.removed_ms is None:
            await _reopen(session, table, group)
        elif table.alone:
            table.tell_players(notices.Finished(to=None))
        return
    count_finish(session, table)
    seated = table.roster.people(Seat.TAKEN)
    if group:
        records.remember(table, group, await _profiles(session, table, seated))
    # A team game with no score never began.
    if outcome.for_the_record and (outcome.team_score is not None or not table.policies.team):
        # A leaver counts too, or leaving would keep a lost game out of their record.
        played = [p for p in outcome.scores or seated if not table.roster.members[p].kicked]
        profiles = await _profiles(session, table, played)
        if group and not table.roster.has_had_computers:
            records.count(table, group, outcome, profiles)
        elif table.roster.has_had_computers and seated and not alone.is_left(table):
            computer_records.count(table.match.game, outcome, profiles)
    table.tell(notices.Finished(to=None))
    table.tell_players(notices.Finished(to=None), ring=True)


async def _reopen(session: Session, old: OpenMatch, group: Group) -> None:
    new = opening.new_lobby(session, group, old.match.game, old.venue.topic)
    new.lobby.choices, new.lobby.next_night_ms = old.lobby.choices, old.lobby.next_night_ms
    new.roster.inherit_bars(old.roster)
    seated = old.roster.players(Seat.TAKEN, Seat.HELD)
    for was in sorted(seated, key=lambda each: each != old.roster.host):
        if profile := await session.unit.get(Profile, old.roster.members[was].user_id):
            player = seats.hold_seat(new, profile)
            new.roster.members[player].acted_ms = old.roster.members[was].acted_ms
            new.roster.members[player].excused = old.roster.members[was].excused
            if profile.reachable:
                new.roster.take_seat(player)
    for _ in old.roster.computers():
        seat_computer(new)


async def _profiles(
    session: Session, table: OpenMatch, players: list[Player]
) -> dict[Player, Profile]:
    return {
        player: profile
        for player in players
        if (profile := await session.unit.get(Profile, table.roster.members[player].user_id))
    }


async def _delete_if_drawn(session: Session, table: OpenMatch) -> None:
    now_ms, match = session.now_ms, table.match
    if not table.was_retired:
        if group := await session.group_of(table):
            group.free_room(table.id)
    elif match.wake_ms and now_ms < match.wake_ms:
        return
    elif not await session.unit.any_waiting(table.boxes(), table.id):
        for member in table.roster.members.values():
            await seats.unlink(session, table.id, member.user_id)
        if table.game.crowd():
            await send_home(session, table.id)
        session.unit.delete(Match, table.id)
        return
    match.wake_ms = now_ms + DRAWN_CHECK_MS
