"""A load in which each tap edits one message: the baseline's, and the product's nearest match."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from itertools import cycle
from pathlib import Path
from random import Random
from statistics import mean
from typing import Self

from bench.processes import PATIENCE_S, TOKEN, running_bot
from bench.rig import POLL_S, Rig
from bench.table import Table, refusals, timed_tap
from tgbot.playground.telegram import LocalTelegram, Message, Person

PLAYERS = 5
# A button that tells the hand, and the one to press on it: a card, More, a page, and its offer.
TO_THE_SHEET = (
    ("Draw again", "1"),
    ("More…", "More…"),
    ("Answer ahead", "Answer ahead"),
    ("Answer ahead", "Answer ahead"),
)


class Tappers:
    """People take turns to tap their one message. Each first waits for their last tap's edit, so
    no edit is merged, and the backlog is at most one for each."""

    def __init__(self, telegram: LocalTelegram, messages: dict[Person, Message]) -> None:
        self.taps = 0
        self._telegram = telegram
        self._turns = cycle(messages.items())
        self._edits_owed = {message: message.edits for message in messages.values()}

    async def one_tap(self) -> float:
        async with asyncio.timeout(PATIENCE_S):
            toast_s = await self._tap()
            await self.drain()
        return toast_s

    async def rush(self, taps: int, connections: int) -> int:
        last = self.taps + taps

        async def connection() -> None:
            while self.taps < last:
                await self._tap()

        async with asyncio.timeout(PATIENCE_S):
            await asyncio.gather(*(connection() for _ in range(connections)))
            await self.drain()
        return taps

    async def _tap(self) -> float:
        person, message = next(self._turns)
        self.taps += 1
        await self._edited(message)
        self._edits_owed[message] += 1
        toast_s, toast = await timed_tap(person, message, message.buttons[0])
        if toast in refusals():
            raise RuntimeError(f"A tap was refused: {toast}")
        return toast_s

    async def _edited(self, message: Message) -> None:
        while message.edits < self._edits_owed[message]:
            await asyncio.sleep(POLL_S)

    async def drain(self) -> None:
        for message in self._edits_owed:
            await self._edited(message)
        await self._rest()

    async def _rest(self) -> None:
        self._telegram.log.clear()


class Markers(Tappers):
    """YeahNOPE's storytellers, who answer ahead: each tap marks a tile, or takes the mark off."""

    def __init__(self, rig: Rig, sheets: dict[Person, Message]) -> None:
        super().__init__(rig.telegram, sheets)
        self._rig = rig
        self._posts = self._other_moves = 0
        self.message_size = (
            round(mean(len(sheet.html) for sheet in sheets.values())),
            round(mean(len(sheet.buttons) for sheet in sheets.values())),
        )

    @classmethod
    async def gather(cls, rig: Rig, people: int) -> Self:
        sheets: dict[Person, Message] = {}
        for _ in range(people // PLAYERS):
            table = await Table.open(rig, "yeahnope", PLAYERS, Random(1))
            for prompt, label in TO_THE_SHEET:
                for person in table.people:
                    await person.press(_with_button(person, prompt), label)
                await rig.settle()
            sheets |= {person: _with_button(person, "Seal") for person in table.people}
        await rig.drain()
        rig.take_posts()
        markers = cls(rig, sheets)
        markers._other_moves = await rig.moves_stored()
        await markers.rush(len(sheets), connections=2)
        return markers

    async def refresh(self) -> None:
        if (stored := await self._rig.moves_stored() - self._other_moves) != self.taps:
            raise RuntimeError(f"{self.taps} moves were counted, and {stored} stored.")

    def describe(self) -> str:
        return (
            f"{len(self._edits_owed)} storytellers in YeahNOPE games of {PLAYERS} marked tiles to "
            f"answer ahead. Each tap was a stored move, and made {self._posts / self.taps:.2f} "
            "posts. Nobody tapped again before their last edit had arrived."
        )

    async def _rest(self) -> None:
        await self._rig.settle()
        self._posts += len(self._rig.take_posts())


def _with_button(person: Person, label: str) -> Message:
    message = person.chat.with_button(label)
    assert message, f"{person.name} sees no button {label!r}."
    return message


@asynccontextmanager
async def baseline(folder: Path, people: int, size: tuple[int, int]) -> AsyncIterator[Tappers]:
    """`size` is the characters and the buttons of the message that it edits."""

    async def now_ms() -> int:
        return time.time_ns() // 1_000_000

    async with (
        LocalTelegram(TOKEN, now_ms, flood_limits=False, patience_s=PATIENCE_S).serve() as telegram,
        running_bot(["bench.baseline_bot", *map(str, size)], folder, telegram),
    ):

        async def arrive() -> tuple[Person, Message]:
            person = telegram.user("Amelia")
            await person.say("/start")
            return person, await telegram.until(lambda: person.chat.with_button("🎻"), PATIENCE_S)

        tappers = Tappers(telegram, dict([await arrive() for _ in range(people)]))
        await tappers.rush(people, connections=2)
        yield tappers
