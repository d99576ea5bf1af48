"""What a player does to their hand, apart from the game's own moves."""

from engine.table import Player
from tgbot.chat import history, slash
from tgbot.chat.buttons import UseHand
from tgbot.chat.entries import Acted, Postponed
from tgbot.chat.exchange import Exchange
from tgbot.screens.hand import RULES
from tgbot.screens.replies import Reply
from tgbot.service.match.open_match import OpenMatch
from tgbot.service.match.seats import show_presence
from tgbot.service.refusals import Refused, Why
from tgbot.store.boxes import Priority


async def tap(x: Exchange, use: UseHand) -> None:
    table = await x.session.open(use.match_id)
    if table is None or table.state is None:
        raise Refused(Why.GAME_OVER)
    player = table.roster.seat_of(x.user_id)
    if player is None or x.box is None:
        raise Refused(Why.NOT_SEATED)
    if player not in table.away:
        show_presence(table, player)
    if use.key == RULES:
        x.subject = table.id
        slash.send_rules(x, table.match.game)
        x.tell_hand(table, Acted(again=True))
        return
    if use.postpones and _is_only(x, table, player, use.key):
        x.reply(Reply.NO_OTHER_MOVE)
        return
    if use.postpones:
        entry = Postponed(use.key)
        x.session.unit.file(x.box, table.id, entry, Priority.ANSWER, key=f"later {use.key}")
    tapped = x.tapped_id
    # The tapped hand may be far above the one that answers.
    is_current = (await history.read(x)).is_hand(table.id, tapped)
    x.tell_hand(table, Acted(tapped, None if use.postpones else use.key))
    if not is_current:
        x.reply(Reply.SEE_BELOW)


def _is_only(x: Exchange, table: OpenMatch, player: Player, key: str) -> bool:
    hand = x.screens(table).hand(table.view(player), x.scene(table, player))
    return hand is not None and [prompt.key for prompt in hand.prompts] == [key]
