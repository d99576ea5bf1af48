"""A seat that plays by itself: a routine, at about a person's speed."""

import asyncio
import time
from collections.abc import Sequence
from contextlib import suppress
from random import Random

from tgbot.playground.habits import Habit, Move, Routine
from tgbot.playground.habits.move import is_owed
from tgbot.playground.telegram import Chat, LocalTelegram, Message, Person

GLANCE_S = 0.1
"""The least time between two looks at the chats."""
RECONSIDER_S = 8


class StandIn:
    def __init__(
        self, person: Person, group: Chat, habits: Sequence[Habit], slowness: float
    ) -> None:
        """`slowness` multiplies every pause for thought."""
        self.playing = False
        self._dice = Random()
        self._routine = Routine(person, group, self._dice, habits)
        self._slowness = slowness
        self._hand = asyncio.Lock()
        self._due_s: dict[Message, float] = {}
        """When it will have made up its mind about each message that calls for a move."""

    async def play(self, telegram: LocalTelegram) -> None:
        while True:
            seen = telegram.revision
            move, wait_s = self._look()
            if move and wait_s <= 0:
                del self._due_s[move.message]
                await self._make(move)
            else:
                try:
                    async with asyncio.timeout(wait_s):
                        await telegram.changed(seen)
                except TimeoutError:
                    if not move:
                        self._routine.reconsider()
            await asyncio.sleep(GLANCE_S)

    async def hurry(self) -> None:
        """Make at once the moves that have a deadline."""
        for move in list(self._routine.moves()) if self.playing else ():
            if is_owed(move.message):
                await self._make(move)

    async def _make(self, move: Move) -> None:
        # Two moves at once would mix their taps.
        async with self._hand:
            if not self._routine.has_made(move):
                with suppress(TimeoutError):
                    await self._routine.make(move)

    def _look(self) -> tuple[Move | None, float]:
        """The move that is due first, and how long until then."""
        moves, now_s = list(self._routine.moves()) if self.playing else [], time.monotonic()
        self._due_s = {
            move.message: self._due_s.get(move.message)
            or now_s + self._dice.uniform(*move.think_s) * self._slowness
            for move in moves
        }
        move = min(moves, key=lambda move: self._due_s[move.message], default=None)
        return move, self._due_s[move.message] - now_s if move else RECONSIDER_S
