"""Finds the message from which a player can make an owed move."""

from engine.game import Refusal
from engine.yeahnope.actions import Skip
from engine.yesss.competition.actions import Point
from engine.yesss.pairs import NUMBERS
from engine.yesss.sprint import actions as sprint

ASKS_FOR_A_WORD = "Reply with one word"


def find_prompt(position, move, chat):
    """The newest such message, and those of its buttons that make the move. Or None."""
    for message in reversed(chat.messages):
        if not message.sender.is_bot:
            continue
        if move.kind == "word":
            asked = ASKS_FOR_A_WORD in message.text and position.proposition_in(message.text)
            if asked and move.id == f"word.{asked.turn}.{asked.index}.{move.player}":
                return message, message.buttons
        elif buttons := [b for b in message.buttons if _makes(position, move, b)]:
            return message, buttons
    return None


def sprint_taps(state, player):
    """A sprint waits for nobody. Yet a player must be offered Ready, and then each ruler dealt."""
    if player not in state.ready:
        return [sprint.Ready()]
    ruler = state.hands[player].ruler if player in state.hands else None
    return [sprint.Point(ruler.clue, number) for number in NUMBERS] if ruler else []


def find_taps(position, actions, chat):
    """Like `find_prompt`, for the buttons of these actions."""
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
