"""`Change seat` and `Foul` each ask a second question, which a player opens when they want it."""

from msgspec.structs import replace

from engine.table import Player
from engine.yesss.competition.actions import Refused
from engine.yesss.competition.fouls import why_not_call
from engine.yesss.competition.seats import why_not_ask
from engine.yesss.competition.state import Menu, State, Topic

# After this, an open question may lie far up the chat, so asking for it sends it again.
DOUBLE_TAP_MS = 10_000


def open_menu(state: State, player: Player, topic: Topic, now_ms: int) -> State | Refused:
    if topic is Topic.SEAT and (refused := why_not_ask(state, player)):
        return refused
    # A call of one's own is listed too, to be withdrawn.
    reasons = {why_not_call(state, p, player) for p in state.propositions}
    if topic is Topic.FOUL and not reasons & {None, Refused.ALREADY_CALLED}:
        return Refused.NO_WORD_TO_CALL
    last = state.turn.menus.get(player)
    if (
        last
        and last.topic is topic
        and not last.answered
        and now_ms < last.opened_ms + DOUBLE_TAP_MS
    ):
        return state
    serial = last.serial + 1 if last else 1
    return _with_menu(state, player, Menu(topic, serial, opened_ms=now_ms))


def answer_menu(state: State, player: Player, topic: Topic) -> State:
    menu = state.turn.menus.get(player)
    if menu is None or menu.topic is not topic:
        return state
    return _with_menu(state, player, replace(menu, answered=True))


def _with_menu(state: State, player: Player, menu: Menu) -> State:
    return state.with_turn(replace(state.turn, menus={**state.turn.menus, player: menu}))
