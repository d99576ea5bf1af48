"""A move that is made in a chat."""

from msgspec.structs import replace

from engine.game import Action
from tgbot.chat.buttons import Move
from tgbot.chat.entries import Acted, Rebutton
from tgbot.chat.exchange import Exchange
from tgbot.requests import Tap
from tgbot.screens import applause
from tgbot.screens.callbacks import unpack_action
from tgbot.screens.hand import UNCHANGED
from tgbot.screens.replies import Reply
from tgbot.service.match.applause import Applaud
from tgbot.service.match.moves import MakeMove, require_mover
from tgbot.service.match.open_match import OpenMatch
from tgbot.service.refusals import Refused, Why
from tgbot.store import keys
from tgbot.store.boxes import Priority

# The counts on the buttons of a story follow this much later, so that a burst is one edit.
APPLAUSE_MS = 3000


async def tap(x: Exchange, move: Move) -> None:
    table = await x.session.open(move.match_id)
    if table is None:
        raise Refused(Why.GAME_OVER)
    require_mover(x.session, table, move.owner)
    action = unpack_action(move.callback, x.screens(table).taps)
    if action is None:
        raise Refused(Why.STALE_BUTTON)
    x.answer(await make(x, table, action, Acted(x.tapped_id)))


async def make(x: Exchange, table: OpenMatch, action: Action, acted: Acted) -> str:
    """Returns the words that confirm it. A hand shows them itself, if the move was typed."""
    x.subject = table.id
    player = (await x.do(MakeMove(table.id, action))).player
    screens, view = x.screens(table), table.view(player)
    text = screens.toast(action, view, x.scene(table, player))
    if screens.has_hand and (page := screens.page_after(action, view)) != UNCHANGED:
        is_written = acted.typed or acted.becomes_hand
        x.tell_hand(table, replace(acted, page=page, note=text if is_written else None))
    return text


async def applaud(x: Exchange, command: Applaud) -> None:
    await x.do(command)
    x.reply(Reply.APPLAUDED)
    if isinstance(x.request, Tap) and x.request.message_id and x.box:
        scene = x.scene(x.session.tables[command.match_id])
        counted = Rebutton(x.request.message_id, applause.buttons(command.item, scene))
        key = f"buttons {counted.message_id}"
        due_ms = x.now_ms + APPLAUSE_MS
        x.session.unit.file(x.box, keys.REPLIES, counted, Priority.LATER, key=key, due_ms=due_ms)
