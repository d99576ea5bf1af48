"""Opening a lobby, its choices, and the start of the game."""

from engine.game import Setup
from engine.pacing import MINUTE_MS, Pace, is_quiet
from tgbot.screens import lobby
from tgbot.screens.callbacks import Callback
from tgbot.screens.language import translator
from tgbot.screens.names import labels, mention
from tgbot.screens.replies import Reply
from tgbot.service import appointments, dealing, questions, seats
from tgbot.service.authority import require_host, require_seat
from tgbot.service.desk import Desk, Refused, new_id
from tgbot.service.play import Play
from tgbot.service.requests import Tap, Toast
from tgbot.store.documents import Asked, Group, Match, Phase, Profile, Room, Seat

MOST_ROOMS = 30
START_AGAIN_WITHIN_MS = 5 * MINUTE_MS


async def open_lobby(desk: Desk, group: Group, key: str, topic: int | None) -> Play:
    """A new lobby, if the group has room for it and the asker for another game."""
    timed = desk.catalogue[key].game.timed
    for other in await desk.plays_here(group, topic):
        if other.game.timed == timed:
            raise Refused(Reply.ROOM_TAKEN, game=other.screens.title(desk.t))
    if len(group.rooms) >= MOST_ROOMS and len(await desk.plays_in(group)) >= MOST_ROOMS:
        raise Refused(Reply.TOO_MANY_ROOMS, limit=MOST_ROOMS)
    if desk.person:
        await seats.require_room_for_a_game(desk, await desk.profile())
    return new_lobby(desk, group, key, topic, desk.bot_link)


def new_lobby(desk: Desk, group: Group, key: str, topic: int | None, bot_link: str) -> Play:
    timed = desk.catalogue[key].game.timed
    match = Match(
        id=new_id(),
        game=key,
        group_id=group.id,
        chat_id=group.chat_id,
        topic=topic,
        group_title=group.title,
        language=group.language,
        bot_link=bot_link,
        phase=Phase.LOBBY,
        since_ms=desk.now_ms,
        used_ms=desk.now_ms,
        credited_ms=desk.now_ms,
        pace=Pace.LIVE if timed else group.pace,
    )
    desk.unit.add(match)
    if group.removed_ms is None:
        group.wake_ms = desk.idle_until_ms()
    group.rooms.append(Room(match.id, topic, timed))
    return desk.open(match)


async def host_game(desk: Desk, group: Group, key: str) -> None:
    if key not in desk.catalogue or desk.place is None:
        raise Refused(Reply.STALE_BUTTON)
    if isinstance(desk.request, Tap) and await _join_waiting(desk, group, key, desk.place.topic):
        return
    play = await open_lobby(desk, group, key, desk.place.topic)
    if desk.person:
        await seats.join(desk, play)


async def play_again(desk: Desk, callback: Callback) -> None:
    group = await desk.unit.get(Group, callback.id)
    last = group.rematches.get(callback.verb) if group else None
    if group is None or last is None or last.game not in desk.catalogue:
        raise Refused(Reply.GAME_OVER)
    in_group = desk.place is not None and desk.place.chat_id in group.chat_ids
    if not in_group and desk.user_id not in last.user_ids:
        raise Refused(Reply.BORROWED)
    if group.removed_ms is not None:
        raise Refused(Reply.BOT_REMOVED)
    if await _join_waiting(desk, group, last.game, last.topic):
        return
    play = await open_lobby(desk, group, last.game, last.topic)
    play.match.pace, play.match.choices = last.pace, dict(last.choices)
    await seats.join(desk, play)
    if not in_group:
        desk.reply(Reply.LOBBY_OPENED)

    found = [await desk.unit.get(Profile, user_id) for user_id in last.user_ids]
    others = dict(enumerate((p for p in found if p and p.user_id != desk.user_id), 1))
    t = translator(group.language)
    names = [
        name if is_quiet(desk.now_ms, others[n].hours) else mention(name, others[n].user_id)
        for n, name in labels({n: other.full_name for n, other in others.items()}, t).items()
    ]
    if names:
        play.tell(None, lambda _: lobby.invitation(names, t))


async def _join_waiting(desk: Desk, group: Group, key: str, topic: int | None) -> bool:
    """Whoever presses a game's button second wants to play too."""
    for play in await desk.plays_here(group, topic):
        if play.match.game == key and not play.playing:
            await seats.join(desk, play)
            return True
    return False


def choose(desk: Desk, play: Play, callback: Callback) -> None:
    """A tap on a pace, a game's own choice, or the claim to go first."""
    match = play.match
    match callback.verb, callback.arguments:
        case "first", ():
            match.first = require_seat(desk, play)
        case "pace", (pace,) if pace in list(Pace) and not play.game.timed:
            require_host(desk, play)
            match.pace = Pace(pace)
        case "set", (key, value) if value in play.game.choices.get(key, ()):
            require_host(desk, play)
            match.choices[key] = value
        case _:
            raise Refused(Reply.STALE_BUTTON)
    match.used_ms = desk.now_ms
    desk.reply(Reply.GOES_FIRST if callback.verb == "first" else Reply.CHOSEN)


async def press_start(desk: Desk, play: Play) -> None:
    require_host(desk, play, or_old_lobby=True)
    seated = len(play.match.players(Seat.TAKEN))
    if seated < play.game.min_players:
        raise Refused(Reply.TOO_FEW, seated=seated, least=play.game.min_players)
    if not _warned_of_sleepers(desk, play):
        await start(desk, play)
        desk.reply(Reply.STARTED)


def _warned_of_sleepers(desk: Desk, play: Play) -> bool:
    """Live play does not wait for anybody to wake, so it then takes a second press of Start."""
    match, presser = play.match, play.seat_of(desk.user_id)
    asleep = sum(play.is_asleep(p) for p in match.players(Seat.TAKEN) if p != presser)
    asked, match.asked = match.asked, None
    again = asked and (asked.verb, asked.player) == ("start", presser)
    if (
        match.pace is not Pace.LIVE
        or not asleep
        or (again and asked and asked.until_ms > desk.now_ms)
    ):
        return False
    match.asked = Asked("start", presser, desk.now_ms + START_AGAIN_WITHIN_MS)
    desk.toast = Toast(Reply.START_ASLEEP.say(desk.t, count=asleep), alert=True)
    return True


async def start(desk: Desk, play: Play) -> None:
    match = play.match
    group = await desk.unit.get(Group, match.group_id)
    if group is None:
        close(play)
        return
    players = tuple(match.players(Seat.TAKEN))
    for player in players if match.pace is not Pace.LIVE else ():
        if profile := await desk.unit.get(Profile, match.members[player].user_id):
            questions.ask_zone_once(desk, profile)
    setup = Setup(
        players=players,
        pace=match.pace,
        choices=dict(match.choices),
        first=match.first,
        deck=await dealing.shuffled_deck(play, group),
        seed=dealing.new_seed(),
    )
    play.last_lobby = lobby.started(players, play.game.timed, play.scene(None))
    if match.scheduled_ms is not None and desk.now_ms < match.scheduled_ms:
        appointments.change(play, None)
    match.phase, match.since_ms, match.scheduled_ms = Phase.PLAYING, desk.now_ms, None
    match.record = tally.best if (tally := group.tallies.get(match.game)) else None
    play.take(play.game.start(setup, play.game_ms))


def close(play: Play) -> None:
    play.last_lobby = lobby.closed(play.scene(None))
    if play.match.scheduled_ms is not None and not play.match.bot_removed:
        play.tell_players(lobby.called_off)
    appointments.change(play, None)
    play.discarded = True
