"""A tap on a button in the group that is a move for some players, and a guess for anybody else."""

from dataclasses import replace

from tgbot.chat import moves
from tgbot.chat.buttons import Move, OpenTap
from tgbot.chat.exchange import Exchange
from tgbot.screens.callbacks import unpack_action
from tgbot.screens.replies import Reply
from tgbot.service.crowd.guessing import GuessAlong
from tgbot.service.match.seats import ComeBack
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
        # Its sender may have no seat, so the scene is the group's.
        x.session.undo()
        text = screens.refusal(refused.reason, replace(x.scene(table), t=x.t))
        # A player who is away and cannot guess was trying to play, which brings them back.
        if player in table.away and await x.do(ComeBack(table.id)):
            text = f"{Reply.WELCOME_BACK.say(x.t)} {text}"
        x.answer(text)
    else:
        x.answer(screens.guess_toast(action, guess, table.view(None), x.t))
