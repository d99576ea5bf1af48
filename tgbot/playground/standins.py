"""A seat that plays by itself: a routine, at about a person's speed."""

import asyncio
import time
from collections.abc import Hashable, Sequence
from contextlib import suppress
from functools import partial
from random import Random

from tgbot.playground.habits import Habit, Move, Routine
from tgbot.playground.habits.move import is_owed
from tgbot.playground.telegram import Chat, LocalTelegram, Person

GLANCE_S = 0.1
"""The least time between two looks at the chats."""
RECONSIDER_S = 8
# Before the clock skips: how many moves it makes at most, and how long it waits for the next.
HURRIED_MOVES = 8
NEXT_MOVE_S = 3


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
        self._due_s: dict[Hashable, float] = {}
        """When it will have made up its mind about each move."""

    async def play(self, telegram: LocalTelegram) -> None:
        while True:
            seen = telegram.revision
            move, wait_s = self._look()
            if move and wait_s <= 0:
                del self._due_s[_thought(move)]
                await self._make(move)
            else:
                try:
                    async with asyncio.timeout(wait_s):
                        await telegram.changed(seen)
                except TimeoutError:
                    if not move:
                        self._routine.reconsider()
            await asyncio.sleep(GLANCE_S)

    async def hurry(self, telegram: LocalTelegram) -> None:
        """Make at once the moves that have a deadline. A hand shows them one after another."""
        for _ in range(HURRIED_MOVES if self.playing else 0):
            move = next((each for each in self._routine.moves() if is_owed(each.message)), None)
            if move is None:
                return
            await self._make(move)
            with suppress(TimeoutError):
                await telegram.until(partial(_has_changed, move), NEXT_MOVE_S)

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
            _thought(move): self._due_s.get(_thought(move))
            or now_s + self._dice.uniform(*move.think_s) * self._slowness
            for move in moves
        }
        move = min(moves, key=lambda move: self._due_s[_thought(move)], default=None)
        return move, self._due_s[_thought(move)] - now_s if move else RECONSIDER_S


def _thought(move: Move) -> Hashable:
    return move.subject or move.message


def _has_changed(move: Move) -> bool:
    return move.message.deleted or move.message.edits != move.edits
