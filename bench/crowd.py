"""A load of whole games: many tables, at every stage of all three."""

import asyncio
from collections import Counter, deque
from dataclasses import dataclass, field
from itertools import cycle
from random import Random
from statistics import mean
from typing import Self

from bench.processes import PATIENCE_S
from bench.rig import Rig
from bench.table import TITLES, Step, Table
from tgbot.playground.telegram import Edited

# Of every nine tables. Their sizes go round in fours, so each game meets each size.
MIX = ("yesss", "yeahnope") * 4 + ("sprint",)
SIZES = (3, 4, 5, 6)
# Taps are held back while more chats than this wait for a post.
MOST_BACKLOG = 100
BACKLOG_POLL_S = 0.02


@dataclass
class Tally:
    """What the product was sent, and what it posted."""

    taps: Counter[str] = field(default_factory=Counter)
    typed: int = 0
    refused: int = 0
    sends: int = 0
    edits: int = 0
    deletions: int = 0
    peak_backlog: int = 0
    # The characters of HTML and the buttons of each send or edit.
    sizes: list[tuple[int, int]] = field(default_factory=list)
    # From each tap to its toast, refused ones included.
    waits_s: list[float] = field(default_factory=list)

    def count(self, step: Step) -> None:
        if step.toast_s is not None:
            self.waits_s.append(step.toast_s)
        if step.refused:
            self.refused += 1
        elif step.toast_s is None:
            self.typed += 1
        else:
            self.taps[step.kind] += 1

    @property
    def mean_size(self) -> tuple[int, int]:
        characters, buttons = zip(*self.sizes, strict=True)
        return round(mean(characters)), max(1, round(mean(buttons)))


class Crowd:
    """Tables take turns, each with one update under way at most."""

    message_size: tuple[int, int]
    """The mean characters and buttons of a post, while the tables gathered."""

    def __init__(self, rig: Rig) -> None:
        self.rig = rig
        self.tables: deque[Table] = deque()
        self.tally = Tally()
        self._chance = Random(1)
        self._kinds = zip(cycle(MIX), cycle(SIZES))
        self._moves_made = self._under_way = self._sprints = 0

    @classmethod
    async def gather(cls, rig: Rig, size: int) -> Self:
        """Tables arrive in waves, with play between them, so games are at all their stages."""
        crowd = cls(rig)
        while len(crowd.tables) < size:
            for _ in MIX:
                await crowd._open(*next(crowd._kinds))
            await crowd.rush(20 * len(MIX), connections=8)
        await crowd.drain()
        await crowd.refresh()
        crowd.message_size, crowd.tally = crowd.tally.mean_size, Tally()
        return crowd

    async def refresh(self) -> None:
        """Between measurements: check what was counted, and replace the games that have ended."""
        await self.rig.reveal()
        deletions, posts = self.rig.deletions, self.rig.take_posts()
        self.tally.deletions += self.rig.deletions - deletions
        for post in posts:
            self.tally.edits += isinstance(post, Edited)
            self.tally.sends += not isinstance(post, Edited)
            self.tally.sizes.append((len(post.message.html), len(post.message.buttons)))
        # Typed text gets no toast, so nothing tells whether a sprint's last clue came in time.
        if not 0 <= self._moves_made - (stored := await self.rig.moves_stored()) <= self._sprints:
            raise RuntimeError(f"{self._moves_made} moves were counted, and {stored} stored.")
        for ended in [table for table in self.tables if not table.has_move() and table.over]:
            self.tables.remove(ended)
            await self._open(ended.game, len(ended.people))
        self.rig.take_posts()

    async def one_tap(self) -> float:
        """The seconds to the toast of the next accepted tap, with all at rest before and after."""
        async with asyncio.timeout(PATIENCE_S):
            while True:
                if not (table := self._next_table()):
                    await self.refresh()
                    continue
                step = await self._step(table)
                await self.rig.settle()
                if step.toast_s is not None and not step.refused:
                    return step.toast_s

    async def rush(self, taps: int, connections: int) -> int:
        """About this many accepted taps, as fast as they go, and all that follows from them."""
        before = self.tally.taps.total()
        may_tap, idle = asyncio.Event(), asyncio.Lock()

        async def watch_backlog() -> None:
            while True:
                backlog = await self.rig.overdue()
                self.tally.peak_backlog = max(self.tally.peak_backlog, backlog)
                (may_tap.clear if backlog > MOST_BACKLOG else may_tap.set)()
                await asyncio.sleep(BACKLOG_POLL_S)

        async def connection() -> None:
            while self.tally.taps.total() < before + taps and not self._all_over:
                await may_tap.wait()
                if not idle.locked() and (table := self._next_table()):
                    await self._step(table)
                elif idle.locked() or self._under_way or await self.rig.overdue():
                    await asyncio.sleep(BACKLOG_POLL_S)
                else:
                    async with idle:
                        # Time is skipped only while nobody can move, or a toast would be too old.
                        await self.rig.settle()
                        if not any(table.has_move() for table in self.tables):
                            await self.rig.reveal()

        async with asyncio.timeout(PATIENCE_S), asyncio.TaskGroup() as group:
            watch = group.create_task(watch_backlog())
            await asyncio.wait([group.create_task(connection()) for _ in range(connections)])
            watch.cancel()
        await self.rig.reveal()
        return self.tally.taps.total() - before

    async def drain(self) -> None:
        await self.rig.drain()

    def describe(self) -> str:
        tally, taps = self.tally, self.tally.taps.total()
        games = ", ".join(f"{count} {TITLES[game]}" for game, count in Counter(MIX).items())
        kinds = ", ".join(f"{kind} {count / taps:.0%}" for kind, count in tally.taps.most_common())
        held = (
            f" Taps were held back while over {MOST_BACKLOG} chats waited for a post; "
            f"the peak was {tally.peak_backlog}."
        )
        return (
            f"The product played {len(self.tables)} games of {min(SIZES)} to {max(SIZES)} players "
            f"(of every {len(MIX)}: {games}). Its {taps:,} accepted taps were: {kinds}. For each "
            f"it made {tally.edits / taps:.2f} edits, {tally.sends / taps:.2f} sends and "
            f"{tally.deletions / taps:.2f} deletions. It also "
            f"took {tally.typed:,} typed texts, and refused {tally.refused} taps on prompts that "
            f"were out of date; neither count as taps.{held if tally.peak_backlog else ''}"
        )

    @property
    def _all_over(self) -> bool:
        return not self._under_way and all(table.over for table in self.tables)

    async def _open(self, game: str, players: int) -> None:
        self.tables.append(await Table.open(self.rig, game, players, self._chance))
        self._sprints += game == "sprint"

    def _next_table(self) -> Table | None:
        for _ in range(len(self.tables)):
            if self.tables[0].has_move():
                return self.tables.popleft()
            self.tables.rotate(-1)
        return None

    async def _step(self, table: Table) -> Step:
        self._under_way += 1
        step = await table.step()
        self._under_way -= 1
        self.tables.append(table)
        self.tally.count(step)
        self._moves_made += not step.refused
        return step
