"""What one person would do next. It keeps no time, so tests and simulations can drive it."""

from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import filterfalse
from random import Random

from tgbot.playground.habits import competition, seating, sprint, yeahnope
from tgbot.playground.habits.move import Habit, Move, Seat
from tgbot.playground.telegram import Chat, Message, NotPossibleError, Person

HABITS: Sequence[Habit] = (*seating.HABITS, *competition.HABITS, *sprint.HABITS, *yeahnope.HABITS)
RECENT_MESSAGES = 200
"""How far back a stand-in scrolls."""


class Routine:
    def __init__(
        self, person: Person, group: Chat, dice: Random, habits: Sequence[Habit] = HABITS
    ) -> None:
        self._seat = Seat(person, dice)
        self._group = group
        self._habits = habits
        self._made: dict[Hashable, Move] = {}

    def moves(self) -> Iterator[Move]:
        """The moves that messages call for: the private chat's first, oldest first."""
        for chat in (self._seat.person.chat, self._group):
            for message in chat.messages[-RECENT_MESSAGES:]:
                if message.sender.is_bot:
                    yield from filterfalse(self.has_made, self._moves_for(message))

    def next_move(self) -> Move | None:
        return next(self.moves(), None)

    def has_made(self, move: Move) -> bool:
        return _occasion(move) in self._made

    async def make(self, move: Move) -> None:
        """Raises TimeoutError while the bot is down, and the move is then offered again."""
        person, occasion = self._seat.person, _occasion(move)
        with suppress(NotPossibleError):
            for button in move.taps:
                if link := (await person.press(move.message, button)).url:
                    await person.open_link(link)
            if move.text:
                await person.say(move.text, reply_to=None if move.subject else move.message)
        self._made[occasion] = move

    def reconsider(self) -> None:
        """Offer again the taps that changed nothing: the bot may have refused them."""
        self._made = {
            occasion: move
            for occasion, move in self._made.items()
            if move.text or move.occasion is not None
        }

    def _moves_for(self, message: Message) -> Iterator[Move]:
        for habit in self._habits:
            if move := habit(message, self._seat):
                yield replace(move, edits=message.edits)


def _occasion(move: Move) -> Hashable:
    return move.message, move.subject, move.edits if move.occasion is None else move.occasion
