"""A move that is made in a chat."""

from engine.game import Action
from tgbot.chat.buttons import Move
from tgbot.chat.exchange import Exchange
from tgbot.screens.callbacks import unpack_action
from tgbot.service.match.moves import MakeMove, require_mover
from tgbot.service.match.open_match import OpenMatch
from tgbot.service.refusals import Refused, Why


async def tap(x: Exchange, move: Move) -> None:
    table = await x.session.open(move.match_id)
    if table is None:
        raise Refused(Why.GAME_OVER)
    require_mover(x.session, table, move.owner)
    action = unpack_action(move.callback, x.screens(table).taps)
    if action is None:
        raise Refused(Why.STALE_BUTTON)
    x.answer(await make(x, table, action))


async def make(x: Exchange, table: OpenMatch, action: Action) -> str:
    """Returns the words that confirm it."""
    x.subject = table.id
    player = (await x.do(MakeMove(table.id, action))).player
    return x.screens(table).toast(action, table.view(player), x.scene(table, player))
