"""Who is in the playground: one group, its players, and the clock that they share."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from tgbot.playground.habits import HABITS, Habit
from tgbot.playground.standins import StandIn
from tgbot.playground.telegram import Chat, LocalTelegram, NotPossibleError, Person

MAX_PLAYERS = 8
MAX_NAME = 64
VISITOR = "Alex"
STAND_INS = ("Mina", "Tom", "Zoé")
HOUR_MS = 3_600_000


class Clock(Protocol):
    async def now_ms(self) -> int: ...

    async def advance(self, ms: int, /) -> object: ...

    async def next_deadline_ms(self) -> int | None: ...


@dataclass(eq=False)
class Player:
    person: Person
    stand_in: StandIn
    read_up_to: dict[Chat, int] = field(default_factory=dict)
    """The id of the last message read in each chat."""


class Party:
    def __init__(
        self,
        telegram: LocalTelegram,
        clock: Clock,
        habits: Sequence[Habit] = HABITS,
        slowness: float = 1,
        zone_of: Callable[[int], Awaitable[str | None]] | None = None,
    ) -> None:
        """`zone_of` tells which zone a user id gave the bot, and so which their phone is set to."""
        self.zone_of = zone_of
        self.telegram = telegram
        self.clock = clock
        self.players: list[Player] = []
        self._habits = habits
        self._slowness = slowness
        self._arrivals: asyncio.Queue[StandIn] = asyncio.Queue()
        visitor = telegram.user(VISITOR)
        others = [telegram.user(name) for name in STAND_INS]
        self.group = telegram.group("Game night", visitor, *others)
        for person in (visitor, *others):
            self._seat(person, stand_in=person is not visitor)

    async def run(self) -> None:
        """Add the bot to the group once it is listening, and play the stand-ins' moves."""
        await self.telegram.until(lambda: self.telegram.webhook_url, timeout_s=None)
        await self.group.add_bot(wait=False)
        async with asyncio.TaskGroup() as tasks:
            while True:
                tasks.create_task((await self._arrivals.get()).play(self.telegram))

    def player(self, user_id: int) -> Player | None:
        return next((player for player in self.players if player.person.id == user_id), None)

    async def add_player(self, name: str, language_code: str, *, stand_in: bool) -> Player:
        if len(self.players) >= MAX_PLAYERS:
            raise NotPossibleError(f"The playground has room for {MAX_PLAYERS} players.")
        if not 1 <= len(name.strip()) <= MAX_NAME:
            raise NotPossibleError(f"A name needs 1 to {MAX_NAME} characters.")
        person = self.telegram.user(name.strip(), language_code=language_code)
        player = self._seat(person, stand_in=stand_in)
        await self.group.join(person, wait=False)
        return player

    async def skip_hour(self) -> int:
        await self._hurry_stand_ins()
        await self.clock.advance(HOUR_MS)
        return HOUR_MS

    async def skip_to_deadline(self) -> int:
        """Move the clock to whatever is next due, and return by how many ms."""
        await self._hurry_stand_ins()
        if (deadline_ms := await self.clock.next_deadline_ms()) is None:
            raise NotPossibleError("Nothing is due. Start a game first.")
        skipped_ms = max(deadline_ms - await self.clock.now_ms(), 0)
        await self.clock.advance(skipped_ms)
        return skipped_ms

    async def _hurry_stand_ins(self) -> None:
        """They think in real time, so a skip would catch them in mid-thought."""
        await asyncio.gather(*(player.stand_in.hurry(self.telegram) for player in self.players))

    def _seat(self, person: Person, *, stand_in: bool) -> Player:
        player = Player(person, StandIn(person, self.group, self._habits, self._slowness))
        player.stand_in.playing = stand_in
        self.players.append(player)
        self._arrivals.put_nowait(player.stand_in)
        return player
