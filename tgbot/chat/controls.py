"""The commands and buttons that run a match: which match is meant, and what is said of each."""

from dataclasses import replace

from engine.table import Player
from tgbot.chat import invitations, lobbies, nights, scheduling
from tgbot.chat.buttons import Control, read_control
from tgbot.chat.exchange import Exchange
from tgbot.requests import Command, Toast
from tgbot.screens import guide, hosting, lobby
from tgbot.screens.message import Message, plain
from tgbot.screens.names import called
from tgbot.screens.replies import Reply
from tgbot.service.commands import MatchCommand
from tgbot.service.groups.group import Group
from tgbot.service.groups.nights import MakeWeekly
from tgbot.service.match import controls, opening, seats
from tgbot.service.match.open_match import OpenMatch
from tgbot.service.match.roster import Seat
from tgbot.service.match.scheduling import Accept, Schedule, Unschedule, WeighTimes
from tgbot.service.match.waiting import LeaveLine, NextGame
from tgbot.service.refusals import Refused, Why

COMMANDS = ("join", "leave", "skip", "kick", "pause", "resume", "end")
NOT_AGAINST_THE_CLOCK = ("skip", "pause", "resume")


async def command(x: Exchange, group: Group, request: Command) -> None:
    """With a long game and a sprint on, the first word may say which is meant."""
    verb, argument = request.name, request.argument
    tables = await x.session.matches_here(group, x.topic)
    if not tables and verb == "end" and await nights.show(x, group):
        return
    if not tables and verb == "leave" and await x.do(LeaveLine()):
        x.reply(Reply.OUT_OF_LINE)
        return
    if not tables:
        raise Refused(Why.NO_GAME)
    first, _, rest = argument.partition(" ")
    if named := [table for table in tables if table.match.game == first.lower()]:
        tables, argument = named, rest
    tables = [table for table in tables if _could_mean(x, table, verb)] or tables[:1]
    if len(tables) > 1:
        _ask_which(x, tables, verb)
        return
    [table] = tables
    control = read_control(verb, table.id)
    assert control is not None
    if isinstance(control, controls.Kick):
        control = replace(control, player=_named(x, table, request, argument.strip()))
    await _carry_out(x, table, control)
    if verb in ("join", "leave") and table.in_lobby:
        table.send_again(None)  # An edit of a lobby far above would go unseen.


async def tap(x: Exchange, control: Control) -> None:
    table = await x.session.open(control.match_id)
    if table is None or not table.open:
        raise Refused(Why.GAME_OVER)
    # What a match answers must not reach a chat that is neither its group nor a player's own.
    if x.place and x.place.chat_id != table.venue.chat_id:
        raise Refused(Why.STALE_BUTTON)
    if not x.place and not table.roster.place_of(x.user_id):
        if not isinstance(control.command, seats.Join | NextGame):
            raise Refused(Why.NOT_SEATED)
        invitations.require_invitation(x, table)
    if control.cancels:
        await x.do(control.command)
        x.show(Message(Reply.CANCELLED.say(x.chat_t)))
        return
    await _carry_out(x, table, control.command)
    if control.answers_question:
        left = not x.place and isinstance(control.command, seats.Leave)
        x.show(Message((Reply.LEFT if left else Reply.DONE).say(x.chat_t)))


async def _carry_out(x: Exchange, table: OpenMatch, command: MatchCommand[object]) -> None:
    x.subject = table.id
    match command:
        case seats.Join():
            lobbies.tell_seating(x, await x.do(command))
        case seats.Leave():
            if await x.do(command):
                x.acknowledge(Reply.LEFT)
            else:
                x.reply(Reply.OUT_OF_LINE)
        case NextGame():
            await invitations.next_game(x, table, command)
        case MakeWeekly():
            await nights.make_weekly(x, command)
        case opening.Start():
            if doubts := await x.do(command):
                text = lobby.start_doubted(
                    doubts.held, doubts.kept, doubts.asleep, x.scene(table), x.t
                )
                x.toast = Toast(plain(text), alert=True)
            else:
                x.reply(Reply.STARTED)
        case WeighTimes():
            await scheduling.offer(x, table, command)
        case Schedule():
            await scheduling.schedule(x, table, command)
        case Unschedule():
            await scheduling.unschedule(x, command)
        case controls.Skip():
            _tell_skipping(x, table, await x.do(command))
        case controls.Kick():
            await _kick(x, table, command)
        case controls.End() | controls.GiveUp():
            await _end(x, table, command)
        case _:
            await x.do(command)
            x.acknowledge(_TOASTS.get(type(command), Reply.DONE))


_TOASTS: dict[type, Reply] = {
    Accept: Reply.JOINED,
    seats.ComeBack: Reply.WELCOME_BACK,
    opening.ClaimFirstMove: Reply.GOES_FIRST,
    opening.ChoosePace: Reply.CHOSEN,
    opening.Choose: Reply.CHOSEN,
    controls.WaitForMore: Reply.WILL_WAIT,
}


def _tell_skipping(x: Exchange, table: OpenMatch, skipping: controls.Skipping) -> None:
    if skipping.done:
        x.show(hosting.skipped(skipping.late, x.scene(table)))
        x.acknowledge(Reply.DONE)
    else:
        x.show(hosting.confirm_skip(skipping.asker, skipping.late, x.scene(table)))


async def _kick(x: Exchange, table: OpenMatch, kick: controls.Kick) -> None:
    scene, seated = x.scene(table), table.roster.players(Seat.TAKEN, Seat.HELD)
    was_playing, player = table.playing, kick.player
    done = await x.do(kick)
    if player is None and x.person is None:
        x.reply(Reply.NAME_TO_KICK, names=scene.listing(seated))
    elif player is None:
        x.show(hosting.choose_to_kick(seated, scene))
    elif done:
        x.acknowledge(Reply.DONE)
        # A running game announces it by itself.
        news = hosting.left(player, None, scene, kicked=True)
        x.show(Message(Reply.DONE.say(x.chat_t)) if was_playing else news)
    elif x.person:
        x.show(hosting.confirm_kick(player, scene))
    else:
        x.reply(Reply.REPEAT_TO_KICK, name=scene.name(player))


async def _end(x: Exchange, table: OpenMatch, command: controls.End | controls.GiveUp) -> None:
    ended = await x.do(command)
    scene = x.scene(table, None if x.place else table.roster.seat_of(x.user_id))
    if ended:
        x.acknowledge(Reply.DONE)
        news = ended.news
        x.show(hosting.ended_early(news.player, news.name, scene) if news else lobby.closed(scene))
        if not news and table.lobby.next_night_ms and (group := await x.session.group_of(table)):
            await nights.show(x, group)  # Closing one week's lobby does not stop the rest.
    elif isinstance(command, controls.GiveUp):
        x.send(hosting.confirm_quit(scene))
    elif x.person:
        x.show(hosting.confirm_end(table.playing, scene))
    else:
        x.reply(Reply.REPEAT_TO_CONFIRM)


def _named(x: Exchange, table: OpenMatch, request: Command, argument: str) -> Player | None:
    """Whom a reply or a typed name points at. 0 is somebody who is not in the match."""
    if request.about_user_id and not argument:
        return table.roster.player_of(request.about_user_id) or 0
    players, scene = table.roster.players(Seat.TAKEN, Seat.HELD), x.scene(table)
    names = {player: table.roster.members[player].name for player in players}
    labels = {player: plain(scene.name(player)) for player in players}
    # An anonymous admin cannot press a list, so of two namesakes they get the one labelled so.
    found = (x.person and called(argument, names)) or called(argument, labels)
    return found[0] if len(found) == 1 else None


def _ask_which(x: Exchange, tables: list[OpenMatch], verb: str) -> None:
    if x.person is None:
        commands = ", ".join(f"/{verb} {table.match.game}" for table in tables)
        x.reply(Reply.NAME_THE_GAME, commands=commands)
    else:
        x.send(guide.which_game([(_label(x, t, tables), t.id) for t in tables], verb, x.t))


def _label(x: Exchange, table: OpenMatch, tables: list[OpenMatch]) -> str:
    """A deleted topic's game moves to General, which may have one of the same kind."""
    scene, host = x.scene(table), table.roster.host
    twin = sum(other.game is table.game for other in tables) > 1
    return f"{scene.title} · {scene.name(host)}" if twin and host else scene.title


def _could_mean(x: Exchange, table: OpenMatch, verb: str) -> bool:
    if verb in ("join", "leave"):
        return (table.roster.seat_of(x.user_id) is None) == (verb == "join")
    return not (table.policies.one_clock and verb in NOT_AGAINST_THE_CLOCK)
