"""Finds what a player's chat offers them to do."""

from engine.game import Refusal
from engine.yeahnope.actions import Skip
from engine.yesss.competition.actions import Point
from engine.yesss.pairs import NUMBERS
from engine.yesss.sprint import actions as sprint
from tests.support.hands import hand_button


def offered(position, player, hand):
    """The owed move that a hand shows, and those of its buttons that make it. Or None."""
    for move in position.game.owed(position.state) if hand else ():
        if move.player != player:
            continue
        if move.kind == "word":
            asked = position.asked_in(hand.text)
            if asked and move.id == f"word.{asked.turn}.{asked.index}.{player}":
                return move, [b for b in hand.buttons if position.action_on(b.callback_data)]
        elif buttons := [b for b in hand.buttons if _makes(position, move, b)]:
            return move, buttons
    return None


def way_back(hand):
    """The button that leaves a page which its player has opened, or the story that Later shows."""
    if hand and (later := hand_button(hand, "later")) and ":later:tell." in later.callback_data:
        return later
    return hand and hand_button(hand, "page:idle")


def sprint_taps(state, player):
    """A sprint waits for nobody. Yet a player must be offered Ready, and then each ruler dealt."""
    if player not in state.ready:
        return [sprint.Ready()]
    ruler = state.hands[player].ruler if player in state.hands else None
    return [sprint.Point(ruler.clue, number) for number in NUMBERS] if ruler else []


def find_taps(position, actions, chat):
    """The newest message with buttons for these actions, and those buttons. Or None."""
    for message in reversed(chat.messages):
        if buttons := [
            b for b in message.buttons if position.action_on(b.callback_data) in actions
        ]:
            return message, buttons
    return None


def _makes(position, move, button):
    action = position.action_on(button.callback_data)
    if action is None:
        return False
    if isinstance(action, Point):  # a vote takes two of these
        return move.id == f"vote.{action.turn}.{action.index}.{move.player}"
    step = position.game.apply(position.state, move.player, action, 0)
    if isinstance(step, Refusal):
        return False
    # A tie-break asks for several stories as one move.
    return move not in position.game.owed(step.state) or (
        move.kind == "story" and isinstance(action, Skip)
    )
