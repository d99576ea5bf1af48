"""A tap on a button in the group that is a move for some players, and a guess for anybody else."""

from dataclasses import replace

from tgbot.chat import moves
from tgbot.chat.buttons import Move, OpenTap
from tgbot.chat.exchange import Exchange
from tgbot.screens.callbacks import unpack_action
from tgbot.service.crowd.guessing import GuessAlong
from tgbot.service.refusals import Refused, Why


async def tap(x: Exchange, tapped: OpenTap) -> None:
    table = await x.session.look_at(tapped.match_id)
    if table is None or not table.playing:
        raise Refused(Why.GAME_OVER)
    screens, rules = x.screens(table), table.game.crowd()
    action = unpack_action(tapped.callback, screens.taps)
    if action is None or rules is None:
        raise Refused(Why.STALE_BUTTON)
    player = table.roster.seat_of(x.user_id)
    if player and rules.is_move(table.state, player, action):
        await moves.tap(x, Move(table.id, None, tapped.callback))
        return
    try:
        guess = await x.do(GuessAlong(table.id, action))
    except Refused as refused:
        if isinstance(refused.reason, Why):
            raise
        # Unlike a refused move it is no sign of life, and its sender may have no scene.
        x.session.undo()
        x.answer(screens.refusal(refused.reason, replace(x.scene(table), t=x.t)))
    else:
        x.answer(screens.guess_toast(action, guess, table.view(None), x.t))
