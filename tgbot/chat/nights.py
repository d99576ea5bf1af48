"""Making a scheduled game weekly, showing a group's game nights, and stopping one."""

from tgbot.chat.buttons import StopWeekly
from tgbot.chat.exchange import Exchange
from tgbot.screens import nights
from tgbot.screens.message import Message
from tgbot.screens.replies import Reply
from tgbot.service.groups.group import Group
from tgbot.service.groups.nights import MakeWeekly


async def make_weekly(x: Exchange, command: MakeWeekly) -> None:
    await x.do(command)
    text = Reply.WEEKLY.say(x.t)
    if (await x.session.profile()).hours.zone is None:
        text += " " + Reply.WEEKLY_NEEDS_ZONE.say(x.t)
    if x.place:
        x.answer(text)
    else:
        x.acknowledge(Reply.CHOSEN)
        x.show(Message(text))


async def stop(x: Exchange, pressed: StopWeekly) -> None:
    await x.do(pressed.command)
    x.acknowledge(Reply.DONE)
    message = nights.stopped(x.catalogue[pressed.command.game], x.chat_t)
    if pressed.on_lobby:
        x.send(message)
    else:
        x.show(message)


async def show(x: Exchange, group: Group) -> bool:
    """Those of this topic that no lobby is showing. Returns whether there were any."""
    tables = await x.session.matches_here(group, x.topic)
    shown = {table.match.game for table in tables if table.in_lobby and table.lobby.next_night_ms}
    coming = [night for night in group.nights if night.topic == x.topic and night.game not in shown]
    for night in coming:
        x.send(nights.coming(x.catalogue[night.game], night.next_ms, x.chat_t))
    return bool(coming)
