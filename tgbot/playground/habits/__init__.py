"""How stand-ins play, with no claim to be clever.

    routine = Routine(person, group, Random(seed))
    while move := routine.next_move():
        await routine.make(move)

A routine sees one person's private chat and the group, and acts by buttons and text. A habit goes
by what reads the same in every language: numbers, emoji, a deadline, a button's colour or its data.
"""

from tgbot.playground.habits.move import Habit, Move
from tgbot.playground.habits.routine import HABITS, Routine

__all__ = ["HABITS", "Habit", "Move", "Routine"]
