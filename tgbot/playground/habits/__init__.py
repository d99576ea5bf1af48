"""How stand-ins play.

    routine = Routine(person, group, Random(seed))
    while move := routine.next_move():
        await routine.make(move)

A routine sees one person's private chat and the group, and acts by buttons and text. A habit
tells which move a message asks for by its buttons' data, which is the same in every language.
"""

from tgbot.playground.habits.move import Habit, Move
from tgbot.playground.habits.routine import HABITS, Routine

__all__ = ["HABITS", "Habit", "Move", "Routine"]
