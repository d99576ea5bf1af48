"""The commands that run a game from the group, and the buttons that confirm them."""

from functools import partial

from engine.pacing import HOUR_MS, MINUTE_MS, Pace
from engine.table import Player
from tgbot.screens import guide, hosting, lobby
from tgbot.screens.message import Message, plain
from tgbot.screens.moments import Detail, moment
from tgbot.screens.names import called
from tgbot.screens.replies import Reply
from tgbot.service import deadlines, lobbies, moves, seats
from tgbot.service.authority import require_host, require_seat
from tgbot.service.desk import Desk, Refused
from tgbot.service.play import Play
from tgbot.service.requests import Command
from tgbot.store.documents import Asked, Group, Seat

COMMANDS = ("join", "leave", "skip", "kick", "pause", "resume", "end")
LONG_GAMES_ONLY = ("skip", "pause", "resume")
REPEAT_WITHIN_MS = 5 * MINUTE_MS
SECOND_WITHIN_MS = 24 * HOUR_MS


async def command(desk: Desk, group: Group, request: Command) -> None:
    """With a long game and a timed one on, the first word may say which is meant."""
    verb, argument = request.name, request.argument
    plays = await desk.plays_here(group, desk.place.topic if desk.place else None)
    if not plays:
        raise Refused(Reply.NO_GAME)
    first, _, rest = argument.partition(" ")
    if named := [play for play in plays if play.match.game == first.lower()]:
        plays, argument = named, rest
    plays = [play for play in plays if _could_mean(desk, play, verb)] or plays[:1]
    if len(plays) == 1:
        await control(desk, plays[0], verb, argument)
        if verb in ("join", "leave") and not plays[0].playing:
            plays[0].resend.add(None)  # an edit of a lobby far above would go unseen
    elif desk.person is None:
        commands = ", ".join(f"/{verb} {play.match.game}" for play in plays)
        raise Refused(Reply.NAME_THE_GAME, commands=commands)
    else:
        choices = [(_label(play, plays), play.match.id) for play in plays]
        desk.send(guide.which_game(choices, verb, desk.t))


async def control(desk: Desk, play: Play, verb: str, argument: str = "") -> None:
    if seated := play.seat_of(desk.user_id):
        play.match.members[seated].missed_ms = None
    match verb:
        case "join" if desk.place and desk.place.chat_id == play.match.chat_id:
            await seats.join(desk, play)
        case "leave":
            await seats.leave(desk, play)
        case "back":
            seats.show_presence(play, require_seat(desk, play))
            desk.reply(Reply.WELCOME_BACK)
        case "skip":
            _skip(desk, play)
        case "pause" | "resume":
            _pause(desk, play, verb == "pause")
        case "kick" | "kicked":
            _kick(desk, play, argument, confirmed=verb == "kicked")
        case "closed" if play.playing:
            raise Refused(Reply.ALREADY_STARTED)
        case "end" | "ended" | "closed":
            _end(desk, play, confirmed=verb != "end")
        case "unkick" | "unend":
            require_host(desk, play, or_old_lobby=verb == "unend")
            desk.show(Message(Reply.CANCELLED.say(desk.chat_t)))
        case "wait" | "quit" | "quitted" if play.match.stalled_ms is not None:
            _too_few(desk, play, verb)
        case "unquit":
            _too_few(desk, play, verb)
        case _:
            raise Refused(Reply.STALE_BUTTON)


def _label(play: Play, plays: list[Play]) -> str:
    """A deleted topic's game moves to General, which may have one of the same kind."""
    scene, host = play.scene(None), play.match.host
    twin = sum(other.game is play.game for other in plays) > 1
    return f"{scene.title} · {scene.name(host)}" if twin and host else scene.title


def _could_mean(desk: Desk, play: Play, verb: str) -> bool:
    if verb in ("join", "leave"):
        return (play.seat_of(desk.user_id) is None) == (verb == "join")
    return not (play.game.timed and verb in LONG_GAMES_ONLY)


def _require_long_game(play: Play) -> None:
    if play.game.timed:
        raise Refused(Reply.CANNOT_PAUSE)
    if not play.playing:
        raise Refused(Reply.NOT_STARTED)


def _skip(desk: Desk, play: Play) -> None:
    _require_long_game(play)
    moves.require_running(play)
    match, player = play.match, require_seat(desk, play)
    overdue = [
        move_id
        for move_id, due in match.dues.items()
        if due.reminded or due.remind_ms <= desk.now_ms
    ]
    if not match.dues:
        raise Refused(Reply.NOBODY_TO_SKIP)
    if not overdue:
        raise Refused(Reply.NOTHING_TO_SKIP, time=_skippable_from(desk, play))
    asked = match.asked
    if asked and asked.verb == "skip" and asked.until_ms > desk.now_ms:
        # The second player agrees to skip those who were named, and nobody who is late since.
        agreed = {match.dues[each].player for each in overdue if each in (asked.moves or overdue)}
        if agreed and asked.player == player:
            raise Refused(Reply.SKIP_NEEDS_ANOTHER)
        if agreed:
            match.asked = None
            desk.show(hosting.skipped(sorted(agreed), play.scene(None)))
            # The newest goes first, so that whoever it makes away is not dealt into the next turn.
            for move_id, due in reversed(list(match.dues.items())):
                if due.player in agreed and move_id in match.dues:
                    deadlines.time_out(play, move_id)
            desk.acknowledge(Reply.DONE)
            return
    match.asked = Asked("skip", player, desk.now_ms + SECOND_WITHIN_MS, tuple(overdue))
    late = sorted({match.dues[move_id].player for move_id in overdue})
    desk.show(hosting.confirm_skip(player, late, play.scene(None)))


def _skippable_from(desk: Desk, play: Play) -> str:
    """The first reminder, rounded up, since the group should not learn anybody's exact hours."""
    step_ms = MINUTE_MS // 4 if play.match.pace is Pace.LIVE else HOUR_MS
    at_ms = min(due.remind_ms for due in play.match.dues.values())
    detail = Detail.SECONDS if play.match.pace is Pace.LIVE else Detail.WEEKDAY
    return moment(at_ms + -at_ms % step_ms, desk.t.language, detail=detail)


def _pause(desk: Desk, play: Play, pausing: bool) -> None:
    _require_long_game(play)
    require_host(desk, play)
    if pausing:
        moves.require_running(play)
        play.match.paused_ms = desk.now_ms
        play.tell(None, hosting.paused)
    elif play.match.paused_ms is None:
        raise Refused(Reply.NOT_PAUSED)
    elif play.match.bot_removed:
        raise Refused(Reply.PAUSED_BY_REMOVAL)
    else:
        deadlines.resume(play)
    desk.acknowledge(Reply.DONE)


def _kick(desk: Desk, play: Play, argument: str, *, confirmed: bool) -> None:
    require_host(desk, play)
    scene, players = play.scene(None), play.match.players(Seat.TAKEN, Seat.HELD)
    player = _named(desk, play, players, argument.strip())
    replied = isinstance(desk.request, Command) and desk.request.about_user_id and not argument
    if not players or (player not in players and (player or replied or confirmed)):
        raise Refused(Reply.NOBODY_TO_KICK)
    if player is None and desk.person is None:
        raise Refused(Reply.NAME_TO_KICK, names=scene.listing(players))
    if player is None:
        desk.show(hosting.choose_to_kick(players, scene))
    elif confirmed or _repeated(desk, play, "kick", player):
        play.tell(player, hosting.kicked)
        play.match.members[player].kicked = True
        seats.unseat(desk, play, player)
        desk.acknowledge(Reply.DONE)
        # A running game announces it by itself.
        news = hosting.left(player, None, scene, kicked=True)
        desk.show(Message(Reply.DONE.say(desk.chat_t)) if play.playing else news)
    elif desk.person:
        desk.show(hosting.confirm_kick(player, scene))


def _named(desk: Desk, play: Play, players: list[Player], argument: str) -> Player | None:
    """Whom a button's number, a reply or a typed name points at."""
    request = desk.request
    if not isinstance(request, Command):
        return int(argument) if argument.isdecimal() else None
    if request.about_user_id and not argument:
        return play.match.player_of(request.about_user_id)
    names = {player: play.match.members[player].name for player in players}
    labels = {player: plain(play.scene(None).name(player)) for player in players}
    # An anonymous admin cannot press a list, so of two namesakes they get the one labelled so.
    found = (desk.person and called(argument, names)) or called(argument, labels)
    return found[0] if len(found) == 1 else None


def _end(desk: Desk, play: Play, *, confirmed: bool) -> None:
    require_host(desk, play, or_old_lobby=True)
    if not (confirmed or _repeated(desk, play, "end", None)):
        if desk.person:
            desk.show(hosting.confirm_end(play.playing, play.scene(None)))
    elif play.playing:
        _stop(desk, play)
    else:
        desk.acknowledge(Reply.DONE)
        desk.show(lobby.closed(play.scene(None)))
        lobbies.close(play)


def _too_few(desk: Desk, play: Play, verb: str) -> None:
    """The buttons of a game that waits for players, which any of them may press."""
    seated = play.seat_of(desk.user_id)
    if not seated:
        require_host(desk, play)
    if verb == "wait":
        play.match.will_wait = True
        desk.reply(Reply.WILL_WAIT)
    elif verb == "quit":
        desk.send(hosting.confirm_quit(play.scene(None if desk.place else seated)))
    elif verb == "quitted":
        _stop(desk, play)
    else:
        desk.show(Message(Reply.CANCELLED.say(desk.chat_t)))


def _stop(desk: Desk, play: Play) -> None:
    """End with the present scores, and tell every chat who did it."""
    name = desk.person.name if desk.person else None
    news = partial(hosting.ended_early, play.match.player_of(desk.user_id or 0), name)
    desk.acknowledge(Reply.DONE)
    here = None if desk.place else play.seat_of(desk.user_id)
    for viewer in (None, *play.match.players(Seat.TAKEN)):
        if viewer == here:
            desk.show(news(play.scene(viewer)))
        else:
            play.tell(viewer, news)
    play.take(play.game.stop(play.state, play.game_ms))


def _repeated(desk: Desk, play: Play, verb: str, player: Player | None) -> bool:
    """A tap would not show that its sender is the anonymous admin, so they say it twice."""
    if not desk.anonymous_admin:
        return False
    asked = play.match.asked
    if asked and (asked.verb, asked.player) == (verb, player) and asked.until_ms > desk.now_ms:
        play.match.asked = None
        return True
    play.match.asked = Asked(verb, player, desk.now_ms + REPEAT_WITHIN_MS)
    if player is None:
        desk.reply(Reply.REPEAT_TO_CONFIRM)
    else:
        desk.reply(Reply.REPEAT_TO_KICK, name=play.scene(None).name(player))
    return False
