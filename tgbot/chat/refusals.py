"""Puts a refusal into words for whoever asked."""

from engine.pacing import Pace
from tgbot.chat.entries import Acted
from tgbot.chat.exchange import Exchange
from tgbot.chat.invitations import is_full_for_asker, tell_full
from tgbot.requests import Said
from tgbot.screens import hosting
from tgbot.screens.moments import Detail, moment
from tgbot.screens.replies import Reply
from tgbot.service.match.seats import ComeBack
from tgbot.service.people.profile import Question
from tgbot.service.refusals import Refused, Why


async def refuse(x: Exchange, refused: Refused) -> None:
    reason = refused.reason
    if isinstance(x.request, Said) and x.place:
        return  # The bot never talks back to a reply in a group.
    table = await x.session.open(refused.match_id) if refused.match_id else None
    if not isinstance(reason, Why):
        assert table is not None
        # The rules refused a move, which is a sign of life all the same.
        came_back = table.open and await x.do(ComeBack(table.id))
        text = x.screens(table).refusal(reason, x.scene(table, refused.player))
        text = f"{Reply.WELCOME_BACK.say(x.t)} {text}" if came_back else text
        if x.screens(table).has_hand and table.playing and not x.is_tap:
            x.tell_hand(table, Acted(typed=True, note=hosting.objection(text)))
        else:
            x.hint(table, text)
        return
    sends_to_join = reason in (Why.ROOM_TAKEN, Why.NOT_SEATED)
    if table and (reason is Why.TABLE_FULL or (sends_to_join and is_full_for_asker(x, table))):
        tell_full(x, table)
        return
    if reason is Why.DECK_IN_GROUP:
        (await x.session.profile()).stop_asking(Question.CARDS)
    values: dict[str, object] = {"count": refused.count, "limit": refused.limit}
    if table:
        values["game"] = x.screens(table).title(x.t)
        values["host"] = refused.player and x.scene(table).name(refused.player)
        detail = Detail.SECONDS if table.lobby.pace is Pace.LIVE else Detail.WEEKDAY
        values["time"] = refused.at_ms and moment(refused.at_ms, x.t.language, detail=detail)
    x.reply(Reply[reason.name], **values)
