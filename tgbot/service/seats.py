"""Taking a seat and giving it up, in a lobby or in mid-game."""

import hmac
import secrets
from functools import partial

from engine.pacing import Pace
from engine.table import Player, Presence
from tgbot.screens import guide, hosting
from tgbot.screens.replies import Reply
from tgbot.service import appointments, questions
from tgbot.service.desk import Desk, Refused
from tgbot.service.play import Play
from tgbot.service.requests import Tap, Toast
from tgbot.store.documents import Match, Member, Profile, Seat

JOIN = "join"  # the payload of the link that opens the private chat; it grants nothing
MOST_GAMES = 20
# Those who left stay on the scoreboard, so coming and going has to end somewhere.
MOST_MEMBERS = 30


async def join(desk: Desk, play: Play) -> None:
    match = play.match
    profile = await desk.profile()
    player = match.player_of(profile.user_id)
    if player and match.members[player].seat is Seat.TAKEN:
        desk.reply(Reply.WELCOME_BACK if show_presence(play, player) else Reply.ALREADY_SEATED)
        return
    if (player and match.members[player].kicked) or _mark(match, profile.user_id) in match.barred:
        raise Refused(Reply.BARRED)
    if not player or match.members[player].seat is Seat.LEFT:
        full = len(match.players(Seat.TAKEN, Seat.HELD)) >= play.game.max_players
        if full or (not player and len(match.members) >= MOST_MEMBERS):
            raise Refused(Reply.TABLE_FULL, limit=play.game.max_players)
        await require_room_for_a_game(desk, profile)
        player = hold_seat(play, profile)
        match.members[player].accepted_ms = match.scheduled_ms
    match.used_ms = desk.now_ms
    if profile.reachable:
        take_seat(desk, play, player, profile)
        desk.acknowledge(Reply.JOINED_LATE if play.playing else Reply.JOINED)
        return
    url = f"{match.bot_link}?start={JOIN}"
    if isinstance(desk.request, Tap):
        desk.toast = Toast(url=url)
    else:
        text = Reply.SEAT_HELD.say(desk.t)
        desk.send(guide.private_link(f"{play.scene(None).mention(player)}: {text}", url, desk.t))


def bar(match: Match, user_id: int) -> None:
    """Keep a kicked person out of this match without storing who they are."""
    match.bar_key = match.bar_key or secrets.token_hex(16)
    match.barred.append(_mark(match, user_id))


def _mark(match: Match, user_id: int) -> str:
    return hmac.new(match.bar_key.encode(), str(user_id).encode(), "sha256").hexdigest()


async def require_room_for_a_game(desk: Desk, profile: Profile) -> None:
    if len(profile.match_ids) >= MOST_GAMES:
        plays = await desk.plays_of(profile)
        profile.match_ids = [play.match.id for play in plays]
        if sum(play.open and holds_seat(play, profile.user_id) for play in plays) >= MOST_GAMES:
            raise Refused(Reply.TOO_MANY_GAMES, limit=MOST_GAMES)


def holds_seat(play: Play, user_id: int | None) -> bool:
    player = play.match.player_of(user_id) if user_id else None
    return player is not None and play.match.members[player].seat is not Seat.LEFT


def hold_seat(play: Play, profile: Profile) -> Player:
    match = play.match
    player = match.player_of(profile.user_id) or match.last_player + 1
    match.last_player = max(match.last_player, player)
    match.members[player] = Member(
        user_id=profile.user_id,
        name=profile.full_name,
        language=profile.language,
        hours=profile.hours,
        seat=Seat.HELD,
        reachable=profile.reachable,
    )
    match.host = match.host or player
    if match.id not in profile.match_ids:
        profile.match_ids.append(match.id)
    return player


def take_seat(desk: Desk, play: Play, player: Player, profile: Profile) -> None:
    play.match.members[player].seat = Seat.TAKEN
    if play.playing:
        play.tell(None, partial(hosting.joined, player))
        play.set_presence(player, Presence.HERE)
    if play.match.pace is not Pace.LIVE:
        questions.ask_zone_once(desk, profile)


async def leave(desk: Desk, play: Play) -> None:
    player = play.match.player_of(desk.user_id) if desk.user_id else None
    if player is None or not holds_seat(play, desk.user_id):
        raise Refused(Reply.NOTHING_TO_LEAVE if desk.person else Reply.NAMELESS)
    unseat(desk, play, player)
    desk.acknowledge(Reply.LEFT)


def unseat(desk: Desk, play: Play, player: Player) -> None:
    match, member = play.match, play.match.members[player]
    was_seated, was_host = member.seat is Seat.TAKEN, match.host == player
    member.seat, member.missed_ms = Seat.LEFT, None
    appointments.void(play, player)
    match.used_ms = desk.now_ms
    if match.first == player:
        match.first = None
    if was_host:
        heirs = sorted(match.players(Seat.TAKEN), key=play.is_away) or match.players(Seat.HELD)
        match.host = heirs[0] if heirs else None
    if was_seated and play.playing:
        heir = match.host if was_host else None
        play.tell(None, partial(hosting.left, player, heir, kicked=member.kicked))
        play.set_presence(player, Presence.GONE)


def show_presence(play: Play, player: Player) -> bool:
    """Note a sign of life. True if it brought the player back."""
    play.match.members[player].missed_ms = None
    if not play.is_away(player):
        return False
    play.tell(None, partial(hosting.came_back, player))
    play.set_presence(player, Presence.HERE)
    return True
