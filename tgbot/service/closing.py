"""What every commit does last with each match that it opened: post, finish, set the next wake."""

from engine.game import Outcome
from engine.pacing import DAY_MS
from tgbot.screens import hosting
from tgbot.screens.message import Message
from tgbot.screens.scene import Scene
from tgbot.service import deadlines, dealing, lobbies, scheduling, seats
from tgbot.service.desk import Desk
from tgbot.service.play import Play
from tgbot.service.publishing import publish, withdraw_all
from tgbot.store.documents import Group, Match, Phase, Profile, Regular, Rematch, Seat, Tally

LINGER_MS = DAY_MS
REMATCHES_KEPT = 10
REGULARS_KEPT = 200


async def close_all(desk: Desk) -> None:
    closed: set[str] = set()
    # Closing one match can open another: a game that is called off gets a new lobby.
    while waiting := [play for key, play in desk.plays.items() if key not in closed]:
        for play in waiting:
            closed.add(play.match.id)
            await _close(desk, play)


async def _close(desk: Desk, play: Play) -> None:
    match = play.match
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
        await _count(desk, match, group, outcome)
    view = play.view(None)

    def result(scene: Scene) -> Message:
        return hosting.result(play.screens.result(view, scene), match.group_id, scene)

    play.tell(None, result)
    play.tell_players(result, ring=True)


async def _reopen(desk: Desk, play: Play, group: Group) -> None:
    old = play.match
    new = lobbies.new_lobby(desk, group, old.game, old.topic, old.bot_link)
    new.match.choices = old.choices
    for player in sorted(old.players(Seat.TAKEN, Seat.HELD), key=lambda each: each != old.host):
        if profile := await desk.unit.get(Profile, old.members[player].user_id):
            new.match.members[seats.hold_seat(new, profile)].seat = old.members[player].seat


async def _count(desk: Desk, match: Match, group: Group, outcome: Outcome) -> None:
    """This is in the commit that ends the game, so the game counts exactly once."""
    team = outcome.team_score
    _add(group.tallies, match.game, team, won=False)
    user_ids = []
    for player in match.players(Seat.TAKEN):
        member = match.members[player]
        if not (profile := await desk.unit.get(Profile, member.user_id)):
            continue
        user_ids.append(profile.user_id)
        if group.id not in profile.group_ids:
            profile.group_ids.append(group.id)
        # The latest to play stand last, and the first are dropped.
        regular = group.regulars.pop(profile.user_id, None) or Regular(member.name)
        regular.name = member.name
        group.regulars[profile.user_id] = regular
        points = outcome.scores.get(player, 0) if team is None else team
        for tallies in (profile.tallies, regular.tallies):
            _add(tallies, match.game, points, won=player in outcome.winners)
    group.rematches[match.id] = Rematch(
        game=match.game,
        topic=match.topic,
        pace=match.pace,
        choices=match.choices,
        user_ids=user_ids,
    )
    group.rematches = dict(list(group.rematches.items())[-REMATCHES_KEPT:])
    group.regulars = dict(list(group.regulars.items())[-REGULARS_KEPT:])


def _add(tallies: dict[str, Tally], game: str, points: int | None, *, won: bool) -> None:
    tally = tallies.setdefault(game, Tally())
    tally.played += 1
    tally.wins += won
    if points is not None:
        tally.points += points
        tally.best = points if tally.best is None else max(tally.best, points)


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
