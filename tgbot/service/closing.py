"""What every commit does last with each match that it opened: post, finish, set the next wake."""

from engine.game import Outcome
from engine.pacing import DAY_MS
from engine.table import Player
from tgbot.screens import hosting
from tgbot.screens.message import Message
from tgbot.screens.scene import Scene
from tgbot.service import deadlines, dealing, lobbies, records, scheduling, seats
from tgbot.service.desk import Desk
from tgbot.service.play import Play
from tgbot.service.publishing import publish, withdraw_all
from tgbot.store.documents import Group, Match, Phase, Profile, Seat

LINGER_MS = DAY_MS


async def close_all(desk: Desk) -> None:
    closed: set[str] = set()
    # Closing one match can open another: a game that is called off gets a new lobby.
    while waiting := [play for key, play in desk.plays.items() if key not in closed]:
        for play in waiting:
            closed.add(play.match.id)
            await _close(desk, play)


async def _close(desk: Desk, play: Play) -> None:
    match = play.match
    if desk.user_id and (player := match.player_of(desk.user_id)):
        play.note_act(player)
    if match.phase is Phase.LOBBY and not play.discarded:
        await scheduling.settle(desk, play)
    if play.playing:
        deadlines.note_stall(play)
    publish(play)

    if match.phase is Phase.LOBBY:
        await _forget_leavers(desk, play)
        match.wake_ms = scheduling.next_wake_ms(match)
    elif match.phase is Phase.PLAYING and not play.discarded:
        await dealing.note_drawn(play)
        if outcome := play.game.outcome(play.state):
            await _finish(desk, play, outcome)
        else:
            await deadlines.nudge(play)
            match.wake_ms = deadlines.next_wake_ms(play)
    if match.phase is Phase.OVER:
        match.wake_ms = match.since_ms + LINGER_MS
        play.discarded |= desk.now_ms >= match.wake_ms or not play.game.lingers(play.state)
    if play.discarded:
        await _discard(desk, play)


async def _forget_leavers(desk: Desk, play: Play) -> None:
    for player in play.match.players(Seat.LEFT):
        if not play.match.members[player].kicked:
            await _unlink(desk, play.match, play.match.members.pop(player).user_id)


async def _finish(desk: Desk, play: Play, outcome: Outcome) -> None:
    match = play.match
    match.phase, match.since_ms, match.paused_ms = Phase.OVER, desk.now_ms, None
    group = await _free_room(desk, match)
    if outcome.called_off:
        if group and group.removed_ms is None:
            await _reopen(desk, play, group)
        return
    if group:
        seated = match.players(Seat.TAKEN)
        records.remember(match, group, await _profiles(desk, match, seated))
        # A timed game whose clock never ran was not played.
        if outcome.for_the_record and (outcome.team_score is not None or not play.game.timed):
            # A leaver counts too, or leaving would keep a lost game out of their record.
            played = [p for p in outcome.scores or seated if not match.members[p].kicked]
            records.count(match, group, outcome, await _profiles(desk, match, played))
    view = play.view(None)

    def result(scene: Scene) -> Message:
        return hosting.result(play.screens.result(view, scene), match.group_id, scene)

    play.tell(None, result)
    play.tell_players(result, ring=True)


async def _reopen(desk: Desk, play: Play, group: Group) -> None:
    old = play.match
    new = lobbies.new_lobby(desk, group, old.game, old.topic, old.bot_link)
    new.match.choices = old.choices
    new.match.barred, new.match.bar_key = list(old.barred), old.bar_key
    for member in old.members.values():
        if member.kicked and member.user_id:
            seats.bar(new.match, member.user_id)
    for player in sorted(old.players(Seat.TAKEN, Seat.HELD), key=lambda each: each != old.host):
        if profile := await desk.unit.get(Profile, old.members[player].user_id):
            member = new.match.members[seats.hold_seat(new, profile)]
            member.seat = Seat.TAKEN if profile.reachable else Seat.HELD
            member.acted_ms = old.members[player].acted_ms


async def _profiles(desk: Desk, match: Match, players: list[Player]) -> dict[Player, Profile]:
    return {
        player: profile
        for player in players
        if (profile := await desk.unit.get(Profile, match.members[player].user_id))
    }


async def _discard(desk: Desk, play: Play) -> None:
    match = play.match
    withdraw_all(play)
    await _free_room(desk, match)
    for member in match.members.values():
        await _unlink(desk, match, member.user_id)
    desk.unit.delete(Match, match.id)


async def _free_room(desk: Desk, match: Match) -> Group | None:
    if group := await desk.unit.get(Group, match.group_id):
        group.rooms = [room for room in group.rooms if room.match_id != match.id]
    return group


async def _unlink(desk: Desk, match: Match, user_id: int | None) -> None:
    if user_id and (profile := await desk.unit.get(Profile, user_id)):
        profile.match_ids = [each for each in profile.match_ids if each != match.id]
