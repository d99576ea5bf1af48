"""A computer that gives and guesses the clues of Yesss!, offline. docs/computer.md has the method.

`competition.choose` and `sprint.choose` turn a private view into a move. No data is read until the
first move.
"""

from engine.yesss.computer.listener import guess
from engine.yesss.computer.speaker import give_clue

__all__ = ["give_clue", "guess"]
