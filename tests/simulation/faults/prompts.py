"""Finds the message from which a player can make an owed move."""

from engine.game import Refusal
from engine.yeahnope.actions import Skip
from engine.yesss.competition.actions import Point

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
