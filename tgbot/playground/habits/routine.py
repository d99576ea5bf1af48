"""What one person would do next. It keeps no time, so tests and simulations can drive it."""

from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from random import Random

from tgbot.playground.habits import seating, yeahnope, yesss
from tgbot.playground.habits.move import Habit, Move, Seat
from tgbot.playground.telegram import Chat, Message, NotPossibleError, Person

HABITS: Sequence[Habit] = (*seating.HABITS, *yesss.HABITS, *yeahnope.HABITS)
RECENT_MESSAGES = 200
"""How far back a stand-in scrolls."""


class Routine:
    def __init__(
        self, person: Person, group: Chat, dice: Random, habits: Sequence[Habit] = HABITS
    ) -> None:
        self._seat = Seat(person, dice)
        self._group = group
        self._habits = habits
        self._made: dict[tuple[Message, Hashable], Move] = {}

    def moves(self) -> Iterator[Move]:
        """A move for each message that calls for one: the private chat's first, oldest first."""
        for chat in (self._seat.person.chat, self._group):
            for message in chat.messages[-RECENT_MESSAGES:]:
                move = self._move_for(message) if message.sender.is_bot else None
                if move and not self.has_made(move):
                    yield move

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
                await person.say(move.text, reply_to=move.message)
        self._made[occasion] = move

    def reconsider(self) -> None:
        """Offer again the taps that changed nothing: the bot may have refused them."""
        self._made = {
            occasion: move
            for occasion, move in self._made.items()
            if move.text or move.occasion is not None
        }

    def _move_for(self, message: Message) -> Move | None:
        move = next(filter(None, (habit(message, self._seat) for habit in self._habits)), None)
        return move and replace(move, edits=message.edits)


def _occasion(move: Move) -> tuple[Message, Hashable]:
    return move.message, move.edits if move.occasion is None else move.occasion
