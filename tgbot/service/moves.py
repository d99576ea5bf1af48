"""A move in a game, however it was made."""

from engine.game import Action, Refusal
from engine.table import Player
from tgbot.screens.callbacks import ANYBODY, Callback, unpack_action
from tgbot.screens.language import translator
from tgbot.screens.replies import Reply
from tgbot.service.authority import require_seat
from tgbot.service.desk import Desk, Refused
from tgbot.service.play import Play
from tgbot.service.seats import show_presence
from tgbot.store.documents import Phase


def tap(desk: Desk, play: Play, callback: Callback) -> None:
    player = play.seat_of(desk.user_id)
    if player:
        desk.t = translator(play.match.members[player].language)
    if play.match.phase is Phase.LOBBY:
        raise Refused(Reply.STALE_BUTTON)
    if not play.playing and not (player and play.game.lingers(play.state)):
        raise Refused(Reply.GAME_OVER)
    if callback.verb not in (ANYBODY, str(player or play.match.player_of(desk.user_id or 0))):
        raise Refused(Reply.BORROWED)
    player = require_seat(desk, play)
    action = unpack_action(callback, play.screens.taps)
    if action is None:
        raise Refused(Reply.STALE_BUTTON)
    desk.answer(make(play, player, action)[1])


def make(play: Play, player: Player, action: Action) -> tuple[bool, str]:
    """Whether the move was made, and what to tell the player."""
    require_running(play)
    came_back = show_presence(play, player)
    step = play.game.apply(play.state, player, action, play.game_ms)
    if isinstance(step, Refusal):
        scene = play.scene(player)
        reason = play.screens.refusal(step, scene)
        return False, f"{Reply.WELCOME_BACK.say(scene.t)} {reason}" if came_back else reason
    play.take(step)
    play.moved = True
    return True, play.screens.toast(action, play.view(player), play.scene(player))


def require_running(play: Play) -> None:
    if play.match.paused_ms is not None:
        raise Refused(Reply.PAUSED_BY_REMOVAL if play.match.bot_removed else Reply.PAUSED)
